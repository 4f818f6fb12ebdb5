import { h, setText, svg } from "../../runtime/vitrine.js";
import { setFigure } from "../board/figure.js";
import { defineWidget } from "../board/frame.js";
import { extent, linePaths, projection } from "../charts/shapes.js";
import { formatClock, formatNumber, formatTime } from "../format.js";

defineWidget("number", (scene) => {
  const figure = h("div.figure");
  const change = h("strong.number-change");
  const caption = h("span");
  const element = h("div.number", figure, h("p.caption", change, caption));
  addSparkline(element, scene);
  return {
    element,
    isCompact: true,
    update(data, { timezone }) {
      setFigure(figure, data.value, data.format);
      setText(caption, data.caption);
      caption.title = data.caption || "";
      const isAbsolute = data.difference != null;
      const size = isAbsolute ? data.difference : data.change * 100;
      const format = /^(%|percent)$/.test(data.format.unit) ? { unit: "pt" } : data.format;
      const from = data.changeSince;
      const isRecent = scene.now() - from < 864e5;
      const start = isRecent
        ? formatClock(from, timezone)
        : formatTime(from, { day: "numeric", month: "short" }, timezone);
      const since = from ? ` since ${start}` : "";
      change.hidden = !isAbsolute && data.change == null;
      change.dataset.direction = size > 0 ? "up" : size < 0 ? "down" : "none";
      setText(
        change,
        (size > 0 ? "+" : "") + formatNumber(size, isAbsolute ? format : { unit: "%" }, 1e4) + since,
      );
    },
  };
});

/**
 * @param {HTMLElement} number
 * @param {import("../../runtime/vitrine.js").Scene} scene
 */
function addSparkline(number, scene) {
  const [area, line] = [svg("path.chart-area"), svg("path.chart-line")];
  const box = { viewBox: "0 0 1000 100", preserveAspectRatio: "none", "aria-hidden": "true" };
  number.append(h("div.sparkline", svg("svg", box, area, line)));
  scene.on("points", (/** @type {[number, number | null][]} */ rows) => {
    const [first, last] = extent(rows.map(([time]) => time));
    const [low, high] = extent(rows.map(([, value]) => value).filter((value) => value != null));
    const [x, y] = [projection(first, last, 0, 1000), projection(low, high, 80, 4)];
    const paths = linePaths(
      rows.map(([time, value]) => (value == null ? null : [x(time), y(value)])),
      100,
    );
    area.setAttribute("d", paths.area);
    line.setAttribute("d", paths.line);
    number.classList.toggle("trending", paths.line !== "");
  });
}
