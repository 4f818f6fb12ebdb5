import { setFigure } from "../dashboard/board/figure.js";
import { sparkline } from "../dashboard/board/sparkline.js";
import { formatClock, formatNumber, formatTime } from "../dashboard/format.js";
import { h, setText } from "../runtime/vitrine.js";

/**
 * @param {Scene} scene
 * @returns {import("./index.js").Figure}
 */
export function number(scene) {
  const trend = sparkline();
  const figure = h("div.figure");
  const change = h("strong.number-change");
  const caption = h("span");
  const element = h("div.number", figure, h("p.caption", change, caption), trend.element);
  return {
    element,
    update(data, series) {
      const { timezone } = scene.get("state");
      /** @type {number[][]} */
      const rows = scene.get("points") || [];
      const [times, values] = [0, series + 1].map((column) => rows.map((row) => row[column]));
      element.classList.toggle("trending", trend.draw(times, values));
      setFigure(figure, data.value, data.format);
      setText(caption, data.caption);
      caption.title = data.caption || "";
      const isAbsolute = data.difference != null;
      const size = isAbsolute ? data.difference : data.change * 100;
      const format = /^(%|percent)$/.test(data.format.unit)
        ? { unit: "pt" }
        : { ...data.format, mappings: [] };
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
}
