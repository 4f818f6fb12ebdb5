import { rowLabels } from "../chart-extras/labels.js";
import { LEVEL_COLORS, levelOf, markLevel } from "../chart-extras/levels.js";
import { frameOf, heights, margin } from "../charts/frame.js";
import { Plot } from "../charts/plot.js";
import { defineWidget } from "../dashboard/board/frame.js";
import { extent, projection } from "../dashboard/board/geometry.js";
import { formatNumber } from "../dashboard/format.js";
import { mapped, setColor } from "../dashboard/mappings.js";
import { h, setText, t } from "../runtime/kit.js";

/** The palest cell still differs from one without a value. */
const PALEST = 0.08;

defineWidget("heatmap", (scene) => {
  const plot = new Plot(scene, compose, annotate);
  const [low, ramp, high, caption] = [h("span"), h("i"), h("span"), h("span.one-line")];
  const key = h("p.caption.heatmap-key", caption, low, ramp, high);
  function annotate() {
    const { data, rows } = plot;
    if (!data) return;
    const ends = shadesOf(data, rows).ends.map((end) =>
      formatNumber(Number.isFinite(end) ? end : null, { ...data.format, mappings: [] }, 1e4),
    );
    setText(low, ends[0]);
    setText(high, ends[1]);
    const last = rows[rows.length - 1] || [];
    const latest = namesOf(data).map(
      (name, index) => `${name}: ${formatNumber(last[index + 1], data.format)}`,
    );
    plot.describe(t("The scale is {0}–{1}. The last column has {2}.", ...ends, latest.join("; ")));
  }
  return {
    element: h("div.chart", plot.element, key),
    update(data) {
      setText(caption, data.caption);
      setColor(ramp, data.color || "data");
      plot.show(data);
    },
  };
});

/** @param {Charts.ChartData} data */
function namesOf({ series, bucketFormat }) {
  if (!bucketFormat) return series;
  const bounds = series.map((bound) =>
    formatNumber(bound.endsWith("Inf") ? bound : Number(bound), bucketFormat),
  );
  return series.map((bound, n) =>
    bound === "+Inf" ? (n > 0 ? `> ${bounds[n - 1]}` : t("All")) : `≤ ${bounds[n]}`,
  );
}

/**
 * @param {Charts.ChartData} data
 * @param {Charts.Row[]} rows
 */
function shadesOf({ min, max, isLog, bucketFormat }, rows) {
  /** @type {(number | null)[]} */
  const none = [];
  const [least, most] = extent(
    none.concat(...rows.map((row) => row.slice(1).filter((value) => !isLog || value > 0))),
  );
  const ends = [min == null ? (bucketFormat && !isLog ? 0 : least) : min, max == null ? most : max];
  const spread = (/** @type {number} */ value) => (isLog ? Math.log(Math.max(value, least)) : value);
  const strength = projection(spread(ends[0]), spread(ends[1]), PALEST, 1);
  // An empty bucket is the background against which the others stand out.
  return {
    ends,
    shade: (/** @type {number} */ value) =>
      value === 0 && (bucketFormat || isLog) ? 0.03 : strength(spread(value)),
  };
}

/**
 * @param {Charts.Subject} subject
 * @returns {Charts.Picture}
 */
function compose(subject) {
  const { data, rows, width, em, ratio, resolve } = subject;
  const names = namesOf(data);
  const { top, bottom } = heights(subject);
  const frame = frameOf(subject, margin(names, subject), width, true);
  const height = (bottom - top) / names.length;
  // Buckets rise from the bottom, whereas names are read from the top.
  const topOf = (/** @type {number} */ index) =>
    top + height * (data.bucketFormat ? names.length - 1 - index : index);
  const { shade } = shadesOf(data, rows);
  const snap = (/** @type {number} */ length) => Math.round(length * ratio) / ratio;
  const seam = frame.band > 0.6 * em && height > 0.6 * em ? snap(0.08 * em) : 0;
  const colorOf = (/** @type {number} */ value) =>
    LEVEL_COLORS[levelOf(value, data)] || mapped(value, data.format, "color") || data.color || "data";
  // Thinned points are unevenly spaced, and each reaches to the next unless that is after a silence.
  const steps = frame.xs
    .slice(1)
    .map((x, n) => x - frame.xs[n])
    .sort((a, b) => a - b);
  const longest = Math.max(frame.band, 2 * (steps[Math.floor(steps.length * 0.9)] || 0));

  return {
    frame,
    shapes: rowLabels(names, (index) => topOf(index) + height / 2, frame, em),
    paint(context, from, to) {
      for (let n = from; n < to; n += 1) {
        const step = frame.xs[n + 1] - frame.xs[n];
        const isNear = rows.length > 400 ? step <= longest : step <= frame.band * 1.5;
        const left = snap(Math.max(frame.xs[n] - frame.band / 2, frame.left));
        const across = Math.max(
          snap(frame.xs[n] - frame.band / 2 + (isNear ? step : frame.band)) - left - seam,
          1 / ratio,
        );
        names.forEach((_, index) => {
          const value = rows[n][index + 1];
          if (value === null) return;
          const y = snap(topOf(index));
          const cell = { left, top: y, width: across, height: snap(topOf(index) + height) - y - seam };
          const level = levelOf(value, data);
          context.fillStyle = resolve(colorOf(value));
          context.globalAlpha = level === "ok" ? shade(value) : 1;
          context.fillRect(cell.left, cell.top, cell.width, cell.height);
          markLevel(context, level, cell, subject);
        });
      }
    },
    read: (row) =>
      names
        .map((name, index) => ({ name, value: rows[row][index + 1], y: topOf(index) + height / 2 }))
        .filter(({ value }) => value !== null)
        .map(({ value, ...reading }) => ({
          ...reading,
          text: formatNumber(value, data.format),
          color: colorOf(value),
        }))
        .sort((one, other) => one.y - other.y),
  };
}
