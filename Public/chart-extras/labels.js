import { CHARACTER } from "../charts/frame.js";
import { decimalStep, multiples, timeLabel, timeTicks } from "../charts/scales.js";

/**
 * @param {string} text
 * @param {number} width In em.
 */
export function shortened(text, width) {
  const [letters, room] = [[...text], Math.floor(width / CHARACTER) - 1];
  return letters.length > room ? `${letters.slice(0, Math.max(room - 1, 1)).join("")}…` : text;
}

/**
 * The ticks of an axis of days, numbers or categories.
 * @param {Charts.Drawn} picture
 * @param {number} count About how many there is room for.
 * @returns {import("../charts/scales.js").Tick[]}
 */
export function otherTicks({ data: { axis, isDaily, span }, rows, frame: { first, last, band }, em }, count) {
  if (isDaily) {
    const days = (last - first) / 864e5;
    if (span || days > 365 || rows.length > count * 2)
      return timeTicks(first, last, Math.min(count, days || 1), "UTC");
    return rows.map(([value]) => ({ value, label: timeLabel(value, 1) }));
  }
  if (axis === "number") {
    const values = last > first ? multiples(first, last, decimalStep((last - first) / count)) : [first];
    return values.map((value) => ({ value, label: String(value) }));
  }
  const stride = Math.ceil((3.5 * em) / band);
  const ticks = rows.map((row, value) => ({ value, label: shortened(String(row[0]), (band * stride) / em) }));
  return ticks.filter(({ value }) => value % stride === 0);
}

/**
 * Names the day of a series' last figure if others have a later one, beside which it would pass for that day's.
 * @param {Charts.Row[]} rows Of days.
 * @param {number} place The series' place in a row.
 * @param {number} now
 */
export function earlierDay(rows, place, now) {
  const filled = rows.filter((row) => row[0] <= now && row.slice(1).some((cell) => cell != null));
  const own = filled.filter((row) => row[place] != null).pop();
  return own && own[0] < filled[filled.length - 1][0] ? ` (${timeLabel(own[0], 1)})` : "";
}

/**
 * The names beside rows of cells, as many as there is room for.
 * @param {string[]} names
 * @param {(index: number) => number} middleOf
 * @param {Charts.Frame} frame
 * @param {number} em
 */
export function rowLabels(names, middleOf, { left }, em) {
  const stride = Math.ceil((1.1 * em) / Math.abs(middleOf(1) - middleOf(0)));
  /** @type {Charts.Shape[]} */
  const labels = names.map((name, index) => [
    "text.chart-y",
    { x: left - 0.6 * em, y: middleOf(index) + 0.35 * em },
    shortened(name, left / em),
  ]);
  return labels.filter((_, index) => index % stride === 0);
}
