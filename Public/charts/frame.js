import { extent } from "../dashboard/board/geometry.js";
import { timeTicks } from "./scales.js";

/** The width of an average character of a label, in em. */
export const CHARACTER = 0.6;

/**
 * A low box gives up the labels along its bottom, so that the series keep some height.
 * @param {Charts.Subject} subject
 */
export function heights({ height, em }) {
  const top = Math.min(0.6 * em, height / 4);
  return { top, bottom: height - (height < 4 * em ? top : 1.7 * em) };
}

/**
 * The width that labels need beside a plot.
 * @param {string[]} labels
 * @param {Charts.Subject} subject
 */
export function margin(labels, { em, width }) {
  return Math.min((Math.max(2, ...labels.map(({ length }) => length)) * CHARACTER + 0.9) * em, width / 3);
}

/**
 * Lays the rows out between two edges.
 * @param {Charts.Subject} subject
 * @param {number} left
 * @param {number} right
 * @param {boolean} isBanded Whether each row needs some width.
 * @returns {Charts.Frame}
 */
export function frameOf(subject, left, right, isBanded) {
  const { data, rows, now, ratio, window, extras } = subject;
  /** @type {number[]} */
  const places = rows.map((row, index) => (data.axis === "category" ? index : row[0]));
  const end = data.until || Math.max(now, places[places.length - 1] || 0);
  const [first, last] = window || (data.span ? [(data.until || now) - data.span, end] : extent(places));
  const band =
    isBanded || data.axis === "category" ? (right - left) / extras.bandCount(places, last - first, data) : 0;
  const pace = last > first ? (right - left - band) / (last - first) : 0;
  // Time moves by whole pixels, so that what is painted can be shifted.
  const start = data.span && pace ? Math.ceil(first * pace * ratio) / ratio / pace : first;
  const x = (/** @type {number} */ place) =>
    pace ? left + band / 2 + (place - start) * pace : (left + right) / 2;
  return { ...heights(subject), left, right, first, last, band, x, xs: places.map(x) };
}

/** @param {Charts.Drawn} picture */
function bottomTicks(picture) {
  const { data, frame, em, zone, extras } = picture;
  const count = Math.max((frame.right - frame.left) / (7 * em), 2);
  if (data.axis !== "time" || data.isDaily) return extras.otherTicks(picture, count);
  const ticks = timeTicks(frame.first, frame.last, count, zone);
  // Such as "11:51:20 AM".
  return ticks.some(({ label }) => label.length > 8)
    ? timeTicks(frame.first, frame.last, count * 0.75, zone)
    : ticks;
}

/** @param {Charts.Drawn} picture */
export function bottomLabels(picture) {
  const { frame, width, height, em } = picture;
  const { x, bottom, first, last } = frame;
  /** @type {Charts.Shape[]} */
  const shapes = [];
  let taken = -Infinity;
  for (const { value, label } of height - bottom > em ? bottomTicks(picture) : []) {
    const half = (label.length * CHARACTER * em) / 2;
    const middle = Math.round(Math.min(x(value), width - half));
    if (middle - half < taken || value < first || value > last) continue;
    taken = middle + half + em / 3;
    shapes.push(["text.chart-x", { x: middle, y: bottom + 1.45 * em }, label]);
  }
  return shapes;
}
