/** @typedef {[x: number, y: number]} Point */

/** @param {number} pixels */
const rounded = (pixels) => Math.round(pixels * 10) / 10;

/**
 * The paths of a line that breaks at each null, of the area beneath it, and of its lone points.
 * @param {(Point | null)[]} points
 * @param {number} baseline
 */
export function linePaths(points, baseline) {
  /** @type {Point[][]} */
  const runs = [[]];
  for (const point of points) {
    if (point) runs[runs.length - 1].push([rounded(point[0]), rounded(point[1])]);
    else runs.push([]);
  }
  const paths = { line: "", area: "", dots: "" };
  for (const run of runs) {
    if (run.length === 1) paths.dots += `M${run[0]}h0`;
    if (run.length < 2) continue;
    const line = `M${run.join("L")}`;
    paths.line += line;
    paths.area += `${line}V${baseline}H${run[0][0]}Z`;
  }
  return paths;
}

/**
 * Bars of one width, each centred on its point and rounded at that end.
 * @param {(Point | null)[]} points
 * @param {number} baseline
 * @param {number} width
 */
export function barPath(points, baseline, width) {
  const bars = points.map((point) => {
    if (!point) return "";
    const [x, y] = point;
    const radius = Math.min(width / 8, Math.abs(baseline - y));
    const shoulder = y + Math.sign(baseline - y) * radius;
    const [left, right] = [x - width / 2, x + width / 2];
    return `M${left},${baseline}V${shoulder}Q${left},${y} ${left + radius},${y}H${right - radius}Q${right},${y} ${right},${shoulder}V${baseline}Z`;
  });
  return bars.join("");
}

/** @param {number[]} values */
export function extent(values) {
  return [
    values.reduce((a, b) => Math.min(a, b), Infinity),
    values.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
}

/**
 * Maps `from`…`to` onto `start`…`end`, and a span of nothing onto the middle.
 * @param {number} from
 * @param {number} to
 * @param {number} start
 * @param {number} end
 * @returns {(value: number) => number}
 */
export function projection(from, to, start, end) {
  return (value) => {
    const fraction = (value / 2 - from / 2) / (to / 2 - from / 2);
    return start + (end - start) * (Number.isFinite(fraction) ? Math.min(Math.max(fraction, 0), 1) : 0.5);
  };
}
