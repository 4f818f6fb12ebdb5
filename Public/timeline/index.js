import { rowLabels } from "../chart-extras/labels.js";
import { markLevel } from "../chart-extras/levels.js";
import { frameOf, heights, margin } from "../charts/frame.js";
import { Plot } from "../charts/plot.js";
import { defineWidget } from "../dashboard/board/frame.js";
import { alarming, setLevelMark } from "../dashboard/board/health.js";
import { formatClock, formatDate, formatNumber } from "../dashboard/format.js";
import { setColor } from "../dashboard/mappings.js";
import { h, setText, t, updateList } from "../runtime/kit.js";
import { stripsOf } from "./strips.js";

/** @typedef {import("./strips.js").State} State */
/** @typedef {ReturnType<typeof stripsOf>} Strips */

defineWidget("timeline", (scene) => {
  /** @type {Strips} */
  let shown = { strips: [], states: [], end: 0 };
  const plot = new Plot(scene, (subject) => compose(subject, shown), annotate);
  const [legend, caption] = [h("ul.timeline-states"), h("p.caption")];
  function annotate() {
    const { data, rows } = plot;
    if (!data) return;
    shown = stripsOf(data, rows, scene);
    updateList(legend, shown.states, ({ text, level }) => text + level, stateKey);
    const { timezone } = scene.get("state");
    const lines = shown.strips.map((spans, index) => {
      const last = spans[spans.length - 1];
      if (!last) return t("{0}: no values.", data.series[index]);
      const since = `${formatDate(last.from, timezone)}, ${formatClock(last.from, timezone)}`;
      return t(
        "{0}: last {1} since {2}, after {3} changes.",
        data.series[index],
        last.state.text,
        since,
        spans.length - 1,
      );
    });
    plot.describe(lines.join(" "));
  }
  return {
    element: h("div.chart", plot.element, legend, caption),
    update(data) {
      setText(caption, data.caption);
      plot.show(data);
    },
  };
});

/** @param {State} first */
function stateKey({ text }) {
  const [swatch, mark] = [h("i"), h("span.level-mark")];
  return {
    element: h("li", swatch, mark, h("span.one-line", text)),
    /** @param {State} state */
    update({ color, level }) {
      setColor(swatch, color);
      setLevelMark(mark, alarming(/** @type {any} */ (level)));
      swatch.hidden = !mark.hidden;
    },
  };
}

/**
 * @param {Charts.Subject} subject
 * @param {Strips} shown
 * @returns {Charts.Picture}
 */
function compose(subject, { strips, end }) {
  const { data, rows, width, em, resolve } = subject;
  const { top, bottom } = heights(subject);
  const names = data.series.length > 1 || data.series[0] !== "value" ? data.series : [];
  const window = subject.window || (data.span || rows.length === 0 ? null : [rows[0][0], end]);
  const frame = frameOf({ ...subject, window }, names.length > 0 ? margin(names, subject) : 0, width, false);
  const pitch = Math.min((bottom - top) / strips.length, 10 * em);
  const height = pitch * 0.82;
  const topOf = (/** @type {number} */ index) =>
    (top + bottom) / 2 + pitch * (index - strips.length / 2) + (pitch - height) / 2;

  return {
    frame,
    holds: true,
    shapes: rowLabels(names, (index) => topOf(index) + height / 2, frame, em),
    paint(context) {
      context.font = `600 ${0.9 * em}px system-ui, sans-serif`;
      context.textBaseline = "middle";
      strips.forEach((spans, index) => {
        // A brief fault is widened so that it can be seen, and so must come last.
        for (const level of ["ok", "unknown", "warning", "critical"])
          for (const { from, to, state } of spans) {
            if (state.level !== level || to < frame.first || from > frame.last) continue;
            const least = level === "ok" ? 1 : 2;
            const left = Math.min(Math.max(frame.x(from), frame.left), frame.right - least);
            const cell = {
              left,
              top: topOf(index),
              width: Math.max(Math.min(frame.x(to), frame.right) - left, least),
              height,
            };
            context.fillStyle = resolve(state.color);
            context.globalAlpha = level === "ok" ? 0.45 : 1;
            context.fillRect(cell.left, cell.top, cell.width, cell.height);
            context.globalAlpha = 1;
            markLevel(context, level, cell, subject);
            const length = context.measureText(state.text).width;
            if (height < em || length + em > cell.width) continue;
            if (level !== "ok") context.fillRect(left, cell.top, length + em, height);
            context.fillStyle = resolve(level === "ok" ? "text" : "surface");
            context.fillText(state.text, left + em / 2, cell.top + height / 2 + 0.05 * em);
          }
      });
    },
    read(row) {
      const [time, ...values] = rows[row];
      /** @type {Charts.Reading[]} */
      const readings = [];
      strips.forEach((spans, index) => {
        const span = spans.find(({ from, to }) => time >= from && time < to);
        if (!span) return;
        const length = formatNumber(span.to - span.from, { unit: "milliseconds" });
        const text = `${formatNumber(values[index], data.format)} · ${length}`;
        readings.push({
          name: names[index] || "",
          text,
          color: span.state.color,
          y: topOf(index) + height / 2,
        });
      });
      return readings;
    },
  };
}
