import { svg } from "../../runtime/vitrine.js";
import { numberTicks, timeLabel, timeTicks, valueScale } from "./scales.js";
import { barPath, extent, linePaths, projection } from "./shapes.js";

/**
 * @typedef {object} ChartData
 * @property {"line" | "area" | "bar"} style
 * @property {"time" | "number" | "category"} axis
 * @property {string[]} series
 * @property {import("../format.js").Format} format
 * @property {number | null} min
 * @property {number | null} max
 * @property {{ value: number, level: string }[]} marks
 * @property {(number | null)[]} [current] Each series' figure for now, if not its last point.
 * @property {boolean} [isDaily] Whether its times are days, at their midnights in UTC.
 * @property {boolean} [joinsGaps]
 * @property {number | null} [span] The milliseconds up to now that it covers, however few its points.
 * @property {number} [until] Where that span ends, if not now.
 * @property {(string | null)[]} [routes] The board that each series opens.
 */
/** @typedef {any[]} Row Its place along the bottom, then a number or null for each series. */
/** @typedef {{ width: number, height: number, em: number }} Box */

/** The width of an average character of a label, in em. */
const CHARACTER = 0.6;
const COLOURS = 10;

/** @param {number} index After ten series the colours repeat, dashed. */
export function seriesLook(index) {
  return { "data-series": index % COLOURS, "data-dashed": index >= COLOURS };
}

/**
 * Lays a chart out in pixels.
 * @param {ChartData} data
 * @param {Row[]} rows
 * @param {number[]} shown The indexes of the series to draw.
 * @param {Box} box
 * @param {number} now
 */
export function layOut(data, rows, shown, { width, height, em }, now) {
  /** @type {number[]} */
  const values = [];
  for (const row of rows) for (const index of shown) if (row[index + 1] != null) values.push(row[index + 1]);
  let [low, high] = values.length > 0 ? extent(values) : [0, 0];
  // A filled shape starts at zero, unless that would flatten an area's line.
  const reachesZero = data.style === "area" && (high - low) * 2 >= Math.max(high, -low);
  if (data.style === "bar" || reachesZero) [low, high] = [Math.min(low, 0), Math.max(high, 0)];
  // A low box gives up the labels along its bottom, so that the series keep some height.
  const isLow = height < 4 * em;
  const top = Math.min(0.6 * em, height / 4);
  const bottom = height - (isLow ? top : 1.7 * em);
  const scale = valueScale(low, high, Math.min(Math.max((bottom - top) / (2.2 * em), 2), 6), data);
  const longest = Math.max(2, ...scale.ticks.map(({ label }) => label.length));
  const left = Math.min((longest * CHARACTER + 0.9) * em, width / 2);

  const places = rows.map((row, index) => (data.axis === "category" ? index : row[0]));
  const end = data.until || now;
  const [first, last] = extent(data.span ? [end - data.span, ...places, end] : places);
  const gaps = places.slice(1).map((place, index) => Math.abs(place - places[index]));
  const spacing = Math.min(extent(gaps.filter(Boolean))[0], data.span ? data.span / 100 : Infinity);
  const isBanded = data.style === "bar" || data.axis === "category";
  const band = isBanded ? (width - left) / ((last - first) / spacing + 1) : 0;
  const x = projection(first, last, left + band / 2, width - band / 2);
  const y = projection(scale.from, scale.to, bottom, top);
  return { scale, first, last, band, x, y, xs: places.map(x), left, top, bottom, width, em, isLow };
}

/** @typedef {ReturnType<typeof layOut>} Layout */

/**
 * @param {ChartData} data
 * @param {Row[]} rows
 * @param {Layout} layout
 * @param {string | null} zone
 */
function bottomTicks({ axis, isDaily, span }, rows, { first, last, band, left, width, em }, zone) {
  const count = Math.max((width - left) / (7 * em), 2);
  if (isDaily) {
    const days = (last - first) / 864e5;
    if (span || days > 365 || rows.length > count * 2)
      return timeTicks(first, last, Math.min(count, days || 1), "UTC");
    return rows.map(([value]) => ({ value, label: timeLabel(value, 1) }));
  }
  if (axis === "time") {
    const ticks = timeTicks(first, last, count, zone);
    // Such as "11:51:20 AM".
    return ticks.some(({ label }) => label.length > 8) ? timeTicks(first, last, count * 0.75, zone) : ticks;
  }
  if (axis === "number") return numberTicks(first, last, count);
  const stride = Math.ceil((3.5 * em) / band);
  const room = Math.floor((band * stride) / (CHARACTER * em)) - 1;
  const ticks = rows.map((row, value) => {
    const letters = [...String(row[0])];
    return {
      value,
      label: letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : letters.join(""),
    };
  });
  return ticks.filter(({ value }) => value % stride === 0);
}

/**
 * The grid, its labels and the thresholds.
 * @param {ChartData} data
 * @param {Row[]} rows
 * @param {Layout} layout
 * @param {string | null} zone
 */
export function drawAxes(data, rows, layout, zone) {
  const { scale, x, y, left, bottom, width, em } = layout;
  /** @type {(value: number) => string} */
  const across = (value) => `M${left},${Math.round(y(value)) + 0.5}H${width}`;
  const [lowest, next] = scale.ticks;
  const stride = next ? Math.ceil((1.3 * em) / (y(lowest.value) - y(next.value))) : 1;
  const ticks = scale.ticks.filter((_, index) => index % stride === 0);
  const grid = svg("path.chart-grid", { d: ticks.map(({ value }) => across(value)).join("") });
  const side = ticks.map(({ value, label }) =>
    svg("text.chart-y", { x: left - 0.6 * em, y: y(value) + 0.35 * em }, label),
  );
  const along = [];
  let taken = -Infinity;
  for (const { value, label } of layout.isLow ? [] : bottomTicks(data, rows, layout, zone)) {
    const half = (label.length * CHARACTER * em) / 2;
    const middle = Math.min(x(value), width - half);
    if (middle - half < taken) continue;
    taken = middle + half + em / 3;
    along.push(svg("text.chart-x", { x: middle, y: bottom + 1.45 * em }, label));
  }
  const marks = data.marks
    .filter(({ value }) => value >= scale.from && value <= scale.to)
    .map(({ value, level }) => svg("path.chart-mark", { d: across(value), "data-level": level }));
  return [grid, ...side, ...along, ...marks];
}

/**
 * @param {ChartData} data
 * @param {Row[]} rows
 * @param {number[]} shown
 * @param {Layout} layout
 */
export function drawSeries({ style, joinsGaps }, rows, shown, { xs, y, band, em }) {
  const slot = Math.min((band * 0.76) / shown.length, 6 * em);
  return shown.map((index, position) => {
    const shift = style === "bar" ? slot * (position - (shown.length - 1) / 2) : 0;
    /** @type {(import("./shapes.js").Point | null)[]} */
    const points = rows.map((row, n) => (row[index + 1] == null ? null : [xs[n] + shift, y(row[index + 1])]));
    const group = svg("g", seriesLook(index));
    if (style === "bar") {
      group.append(svg("path.chart-bars", { d: barPath(points, y(0), Math.max(slot * 0.92, 1)) }));
    } else {
      const { line, area, dots } = linePaths(joinsGaps ? points.filter(Boolean) : points, y(0));
      if (style === "area")
        group.append(svg("path.chart-area", { d: area, opacity: 0.34 / Math.sqrt(shown.length) }));
      group.append(svg("path.chart-line", { d: line }), svg("path.chart-dots", { d: dots }));
    }
    return group;
  });
}
