/**
 * Of a chart that has only moved on, shifts what is painted and paints just the ends, which is many times cheaper.
 * @param {import("../charts/surface.js").Surface} surface
 * @param {Charts.Drawn} old
 * @param {Charts.Drawn} picture Of the same size.
 * @returns {boolean} Whether it could.
 */
export function shift(surface, old, picture) {
  const { canvas, context } = surface;
  const { rows, frame, ratio, em } = picture;
  const start = old.rows.indexOf(rows[0]);
  const distance = Math.round((old.frame.xs[start] - frame.xs[0]) * ratio);
  if (!(distance >= 0) || !canShift(picture) || lookOf(old) !== lookOf(picture)) return false;

  let kept = 0;
  while (kept < rows.length && rows[kept] === old.rows[start + kept]) kept += 1;
  context.globalCompositeOperation = "copy";
  context.drawImage(canvas, -distance, 0);
  context.globalCompositeOperation = "source-over";
  const reach = frame.band + em;
  surface.paint(picture, 0, Math.max(frame.left, frame.xs[0]) + reach);
  surface.paint(picture, Math.min(frame.xs[kept - 1], frame.right - distance / ratio) - reach, Infinity);
  return true;
}

/**
 * Dashes count from where a line begins, and a line across a gap depends on rows that are far away.
 * @param {Charts.Drawn} picture
 */
function canShift({ data, lines }) {
  return data.span && !data.joinsGaps && lines && !lines.some(({ isDashed }) => isDashed);
}

/**
 * All but its rows and its place in time.
 * @param {Charts.Drawn} picture
 */
function lookOf({
  data: { stack, gap, joinsGaps },
  lines = [],
  frame: { left, right, band, first, last },
  em,
}) {
  const looks = lines.map(({ index, paintColor, style, isBelow, isApart, isDashed, ends }) => [
    index,
    paintColor,
    style,
    isBelow,
    isApart,
    isDashed,
    ends,
  ]);
  return JSON.stringify([stack, gap, joinsGaps, looks, left, right, band, last - first, em]);
}
