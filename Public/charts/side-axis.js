import { extent, projection } from "../dashboard/board/geometry.js";
import { heights } from "./frame.js";
import { valueScale } from "./scales.js";

/**
 * Fits a scale to its lines.
 * @param {Charts.Scale} given
 * @param {Charts.Line[]} lines
 * @param {Charts.Subject} subject
 */
export function sideAxis(given, lines, subject) {
  const { data, rows, em, window } = subject;
  const isOfShares = data.stack === "percent" && lines.some(({ bases }) => bases);
  /** @type {Charts.Scale} */
  const scale = isOfShares ? { format: { unit: "%" }, marks: [], softMax: 100 } : given;
  const { softMin = null, softMax = null, isLog } = scale;
  /** @type {(value: number | null, row: number) => boolean} */
  const counts = (value, n) =>
    (!isLog || Number(value) > 0) && (!window || (rows[n][0] >= window[0] && rows[n][0] <= window[1]));
  const ends = lines
    .map(({ tops }) => extent(window || isLog ? tops.filter(counts) : tops))
    .filter(([low, high]) => low <= high);
  let [low, high] = extent([softMin, softMax].concat(...ends).filter((end) => !isLog || Number(end) > 0));
  if (low > high) [low, high] = isLog ? [1, 1] : [0, 0];
  // A filled shape starts at zero, unless that would flatten an area's line.
  const isLively = (high - low) * 2 >= Math.max(high, -low);
  if (!isLog && lines.some(({ style, bases }) => bases || style === "bar" || (style === "area" && isLively)))
    [low, high] = [Math.min(low, 0), Math.max(high, 0)];
  const { top, bottom } = heights(subject);
  const count = Math.min(Math.max((bottom - top) / (2.2 * em), 2), 6);
  const { from, to, ticks } = (isLog ? subject.extras.logScale : valueScale)(low, high, count, scale);
  const linear = isLog
    ? projection(Math.log(from), Math.log(to), bottom, top)
    : projection(from, to, bottom, top);
  const y = isLog ? (/** @type {number} */ value) => (value > 0 ? linear(Math.log(value)) : bottom) : linear;
  const stride = ticks[1] ? Math.ceil((1.3 * em) / (y(ticks[0].value) - y(ticks[1].value))) : 1;
  return { scale, from, to, y, ticks: ticks.filter((_, index) => index % stride === 0) };
}

/**
 * Its labels, its grid and its thresholds.
 * @param {ReturnType<typeof sideAxis>} axis
 * @param {Charts.Frame} frame
 * @param {Charts.Subject} subject
 * @param {{ isRight: boolean, hasGrid: boolean }} place
 */
export function sideShapes({ scale, from, to, y, ticks }, { left, right }, { em }, { isRight, hasGrid }) {
  /** @type {(value: number) => string} */
  const across = (value) => `M${left},${Math.round(y(value)) + 0.5}H${right}`;
  const x = isRight ? right + 0.6 * em : left - 0.6 * em;
  /** @type {Charts.Shape[]} */
  const shapes = ticks.map(({ value, label }) => [
    isRight ? "text.chart-right" : "text.chart-y",
    { x, y: y(value) + 0.35 * em },
    label,
  ]);
  if (hasGrid) shapes.push(["path.chart-grid", { d: ticks.map(({ value }) => across(value)).join("") }]);
  for (const { value, level } of scale.marking === "hidden" ? [] : scale.marks)
    if (value >= from && value <= to)
      shapes.push(["path.chart-mark", { d: across(value), "data-level": level }]);
  return shapes;
}
