import { LEVEL_COLORS, levelOf } from "../chart-extras/levels.js";
import { seriesColors } from "../charts/colors.js";
import { LEVEL_NAMES } from "../dashboard/board/health.js";
import { formatNumber } from "../dashboard/format.js";
import { isWithin, mapped } from "../dashboard/mappings.js";
import { t } from "../runtime/kit.js";

/** @typedef {{ text: string, level: string, color: string }} State */
/** @typedef {{ from: number, to: number, state: State }} Span */

/** Figures that have more values than this are measurements, and only their levels are states. */
const MOST_VALUES = 12;

/**
 * For each series, its stretches in one state. A missing value leaves a gap.
 * @param {Charts.ChartData} data
 * @param {Charts.Row[]} rows
 * @param {Scene} scene
 */
export function stripsOf(data, rows, scene) {
  const stateOf = statesOf(data, rows, scene);
  const steps = rows
    .slice(1)
    .map((row, n) => row[0] - rows[n][0])
    .sort((a, b) => a - b);
  const last = rows.length > 0 ? rows[rows.length - 1][0] : 0;
  const step = steps[Math.floor(steps.length / 2)] || 60000;
  const end = data.holdsLast && data.span ? Math.max(data.until || scene.now(), last + 1) : last + step;
  const strips = data.series.map((_, index) => {
    /** @type {Span[]} */
    const spans = [];
    rows.forEach((row, n) => {
      const [state, before] = [stateOf.get(row[index + 1]), spans[spans.length - 1]];
      const [from, to] = [row[0], n + 1 < rows.length ? rows[n + 1][0] : end];
      if (before && before.state === state && before.to === from) before.to = to;
      else if (state) spans.push({ from, to, state });
    });
    return spans;
  });
  return { strips, states: [...new Set(stateOf.values())], end };
}

/**
 * @param {Charts.ChartData} data
 * @param {Charts.Row[]} rows
 * @param {Scene} scene
 * @returns {Map<number, State>} By value. Values that read the same have one state.
 */
function statesOf(data, rows, scene) {
  /** @type {Set<number>} */
  const found = new Set();
  for (const row of rows) for (const value of row.slice(1)) if (value !== null) found.add(value);
  const values = [...found].sort((a, b) => a - b);
  const areMeasured =
    values.filter((value) => mapped(value, data.format, "text") === undefined).length > MOST_VALUES;
  /** @type {Map<string, State>} */
  const states = new Map();
  const byValue = values.map((value) => {
    const level = levelOf(value, data);
    const usual = data.marks.length > 0 ? Reflect.get(LEVEL_NAMES, level) : stretchOf(value, data.format);
    const text =
      (areMeasured && (mapped(value, data.format, "text") || usual)) || formatNumber(value, data.format);
    const isTheWellOne =
      data.marks.length > 0 &&
      (areMeasured || values.filter((other) => levelOf(other, data) === "ok").length === 1);
    const color = LEVEL_COLORS[level] || mapped(value, data.format, "color") || (isTheWellOne ? "green" : "");
    const key = [text, level, color].join();
    if (!states.has(key)) states.set(key, { text, level, color });
    return /** @type {[number, State]} */ ([value, states.get(key)]);
  });
  const all = [...states.values()];
  const colors = seriesColors(
    scene,
    all.map(({ text }) => text),
    all.map(({ color }) => color),
  );
  all.forEach((state, n) => {
    state.color = colors[n].color;
  });
  return new Map(byValue);
}

/**
 * Names the stretch of figures that gives a value its colour.
 * @param {number} value
 * @param {Format} format
 */
function stretchOf(value, format) {
  const stretches = (format.mappings || [])
    .filter(({ color }) => color)
    .map(({ numbers }) => (numbers || [])[0]);
  const index = stretches.findIndex((stretch) => stretch && isWithin(value, stretch));
  const [own, above] = [stretches[index], stretches[index - 1]].map((stretch) => stretch && stretch.low);
  const plain = { ...format, mappings: [] };
  if (own !== undefined) return t("{0} and more", formatNumber(own, plain));
  return above === undefined ? t("Has a value") : t("Below {0}", formatNumber(above, plain));
}
