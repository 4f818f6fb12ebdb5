import { extent } from "../dashboard/board/geometry.js";
import { formatNumber } from "../dashboard/format.js";
import { h, t } from "../runtime/kit.js";
import { seriesColors } from "./colors.js";
import { frameOf, margin } from "./frame.js";
import { Legend } from "./legend.js";
import { paintLine, runsOf } from "./paint.js";
import { extras, Plot } from "./plot.js";
import { sideAxis, sideShapes } from "./side-axis.js";

/** @typedef {import("./legend.js").Series} Series */

const NOT_PLAIN = "isDaily span stack isLog looks guides marking legend routes".split(" ");

/**
 * Lines, areas and bars, with their legend.
 * @param {Scene} scene
 */
export function chart(scene) {
  /** @type {Series[]} */
  let series = [];
  const plot = new Plot(scene, (subject) => compose(subject, legend.chosen(series)), annotate);
  const legend = new Legend(scene, () => plot.drawSoon());
  function annotate() {
    if (!plot.data) return;
    legend.show(plot.data, series, plot.rows);
    if (extras) extras.tabulate(legend, plot.data);
    plot.describe(series.map((one) => inWords(one, plot.rows)).join(" "));
  }
  return {
    element: h("div.chart", plot.element, legend.element),
    /** @param {Charts.ChartData | null} data */
    update(data) {
      if (!data) return;
      const looks = data.series.map((_, index) => (data.looks ? data.looks[index] : {}));
      const colors = seriesColors(
        scene,
        data.series,
        looks.map(({ color }) => color),
      );
      series = looks.map((look, index) => {
        const { format } = (look.isRight && data.right) || data;
        return { style: data.style, ...colors[index], ...look, name: data.series[index], index, format };
      });
      plot.isPlain = data.axis === "time" && data.style !== "bar" && !NOT_PLAIN.some((key) => key in data);
      plot.show(data);
    },
  };
}

/**
 * @param {Series} series
 * @param {Charts.Row[]} rows
 */
function inWords({ name, index, format }, rows) {
  const values = rows.map((row) => row[index + 1]);
  const [low, high] = extent(values);
  if (low > high) return t("{0}: no values.", name);
  const [least, most, last] = [low, high, values[values.length - 1]].map((value) =>
    formatNumber(value, format),
  );
  return t("{0}: lowest {1}, highest {2}, last {3}.", name, least, most, last);
}

/**
 * @param {Charts.Subject} subject
 * @param {Series[]} shown
 * @returns {Charts.Picture}
 */
function compose(subject, shown) {
  const { data, rows, width, resolve } = subject;
  /** @type {(Series & Charts.Line)[]} */
  const lines = shown.map((series) => {
    const { index, isBelow, isRight } = series;
    const { isLog } = (isRight && data.right) || data;
    const values = rows.map((row) => (isBelow && row[index + 1] ? -row[index + 1] : row[index + 1]));
    return {
      ...series,
      tops: isLog && !data.stack ? values.map((value) => (value > 0 ? value : null)) : values,
    };
  });
  if (data.stack) extras.stack(lines, subject);
  const [left, right] = [data, data.right].map((scale, side) => {
    const own = lines.filter(({ isRight }) => Boolean(isRight) === (side === 1));
    return scale && own.length > 0 ? sideAxis(scale, own, subject) : null;
  });
  const [before, after] = [left, right].map((axis) =>
    axis
      ? margin(
          axis.ticks.map(({ label }) => label),
          subject,
        )
      : subject.em / 3,
  );
  const isBar = (/** @type {Charts.Line} */ { style }) => style === "bar";
  const bars = lines.filter(isBar);
  const frame = frameOf(subject, before, width - after, bars.length > 0);
  const placed = lines.map((line) => {
    const { y, from, to } = /** @type {NonNullable<typeof left>} */ (line.isRight ? right : left);
    return { ...line, y, ends: [from, to], paintColor: resolve(line.color) };
  });
  /** @type {Charts.Shape[]} */
  const shapes = [];
  for (const axis of [left, right]) {
    if (axis)
      shapes.push(
        ...sideShapes(axis, frame, subject, { isRight: axis === right, hasGrid: axis === (left || right) }),
      );
    if (axis && extras) shapes.push(...extras.guideShapes(axis, frame, subject));
  }

  return {
    frame,
    shapes,
    lines: placed,
    paint(context, from, to) {
      // The top of a stack goes behind its foot, where a series of zeros would hide the one beneath.
      const stacked = placed.filter(({ bases }) => bases).reverse();
      for (const line of new Set([...placed.filter(isBar), ...stacked, ...placed])) {
        const brush = { context, subject, frame, y: line.y, runs: runsOf(line, subject, from, to) };
        context.strokeStyle = context.fillStyle = line.paintColor;
        if (isBar(line)) extras.paintBars(line, brush, bars);
        else paintLine(line, brush, lines.length);
      }
    },
  };
}
