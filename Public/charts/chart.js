import { extent } from "../dashboard/board/geometry.js";
import { formatNumber } from "../dashboard/format.js";
import { h } from "../runtime/vitrine.js";
import { seriesColors } from "./colors.js";
import { frameOf, margin } from "./frame.js";
import { Legend } from "./legend.js";
import { paintBars, paintLine, runsOf } from "./paint.js";
import { Plot } from "./plot.js";
import { sideAxis, sideShapes } from "./side-axis.js";
import { stack } from "./stacking.js";

/** @typedef {import("./types").Line} Line */
/** @typedef {import("./legend.js").Series} Series */

/**
 * Lines, areas and bars, with their legend.
 * @param {import("../runtime/vitrine.js").Scene} scene
 */
export function chart(scene) {
  /** @type {Series[]} */
  let series = [];
  const plot = new Plot(scene, (subject) => compose(subject, legend.chosen(series)), annotate);
  const legend = new Legend(scene, () => plot.drawSoon());
  function annotate() {
    if (!plot.data) return;
    legend.show(plot.data, series, plot.rows);
    plot.describe(series.map((one) => inWords(one, plot.rows)).join(" "));
  }
  return {
    element: h("div.chart", plot.element, legend.element),
    /** @param {import("./types").ChartData | null} data */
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
      plot.show(data);
    },
  };
}

/**
 * @param {Series} series
 * @param {import("./types").Row[]} rows
 */
function inWords({ name, index, format }, rows) {
  const values = rows.map((row) => row[index + 1]);
  const [low, high] = extent(values);
  if (low > high) return `${name}: no values.`;
  const [least, most, last] = [low, high, values[values.length - 1]].map((value) =>
    formatNumber(value, format),
  );
  return `${name}: from ${least} to ${most}, last ${last}.`;
}

/**
 * @param {import("./types").Subject} subject
 * @param {Series[]} shown
 * @returns {import("./types").Picture}
 */
function compose(subject, shown) {
  const { data, rows, width, resolve } = subject;
  /** @type {(Series & Line)[]} */
  const lines = shown.map((series) => {
    const { index, isBelow, isRight } = series;
    const { isLog } = (isRight && data.right) || data;
    const values = rows.map((row) => (isBelow && row[index + 1] ? -row[index + 1] : row[index + 1]));
    return {
      ...series,
      tops: isLog && !data.stack ? values.map((value) => (value > 0 ? value : null)) : values,
    };
  });
  if (data.stack) stack(lines, subject);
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
  const bars = lines.filter(({ style }) => style === "bar");
  const frame = frameOf(subject, before, width - after, bars.length > 0);
  const yOf = (/** @type {Line} */ { isRight }) =>
    /** @type {NonNullable<typeof left>} */ (isRight ? right : left).y;
  // The bars of one stack share their place.
  const placeOf = (/** @type {Line} */ { bases, isRight, index }) => (bases ? `${!isRight}` : index);
  const places = [...new Set(bars.map(placeOf))];
  const canShift = data.span && !data.joinsGaps && !lines.some(({ isDashed }) => isDashed);
  const looks = shown.map(({ color, ...look }) => [resolve(color), look]);
  const ends = [left, right].map((axis) => axis && [axis.from, axis.to, axis.scale.isLog]);

  return {
    frame,
    key: canShift
      ? JSON.stringify([
          looks,
          ends,
          before,
          after,
          frame.band,
          frame.last - frame.first,
          subject.em,
          data.stack,
          data.gap,
        ])
      : "",
    shapes: [
      ...(left ? sideShapes(left, frame, subject, { isRight: false, hasGrid: true }) : []),
      ...(right ? sideShapes(right, frame, subject, { isRight: true, hasGrid: !left }) : []),
    ],
    paint(context, from, to) {
      for (const line of [...bars, ...lines.filter((line) => !bars.includes(line))]) {
        const brush = { context, subject, frame, y: yOf(line), runs: runsOf(line, subject, from, to) };
        context.strokeStyle = context.fillStyle = resolve(line.color);
        if (line.style === "bar") paintBars(line, brush, places.indexOf(placeOf(line)), places.length);
        else paintLine(line, brush, lines.length);
      }
    },
    read: (row) =>
      lines
        .filter(({ index }) => rows[row][index + 1] !== null)
        .map((line) => {
          const [top, base] = [Number(line.tops[row]), line.bases ? line.bases[row] : 0];
          const share =
            line.bases && data.stack === "percent"
              ? ` · ${formatNumber(Math.abs(top - base), { unit: "%" })}`
              : "";
          const text = formatNumber(rows[row][line.index + 1], line.format) + share;
          return {
            ...line,
            name: data.series.length > 1 ? line.name : "",
            text,
            y: yOf(line)(top),
            hasDot: line.style !== "bar",
          };
        })
        .sort((one, other) => one.y - other.y),
  };
}
