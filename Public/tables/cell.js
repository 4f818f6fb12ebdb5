import { bar } from "../bars/bar.js";
import { setLevelMark } from "../dashboard/board/health.js";
import { sparkline } from "../dashboard/board/sparkline.js";
import { formatNumber } from "../dashboard/format.js";
import { mapped, setColor } from "../dashboard/mappings.js";
import { setRouteLink } from "../links/route-link.js";
import { arrange } from "../runtime/dom.js";
import { h, setAttributes, setOutsideLink, setText } from "../runtime/vitrine.js";
import { formatField } from "./field.js";

/**
 * @typedef {object} Column
 * @property {string} key
 * @property {string} title
 * @property {boolean} numeric
 * @property {Format} format
 * @property {"bar" | "sparkline"} [cell]
 * @property {number} [min]
 * @property {number} [max]
 * @property {string} [total] What its foot is, such as "Sum".
 */
/** @typedef {{ level?: import("../dashboard/board/health.js").Level, link?: string, trend?: (number | null)[] }} Extras */
/** @typedef {Column & Extras & { value: unknown, isMarked: boolean, route?: string }} Cell */

/** @param {Cell} first */
export function tableCell({ cell }) {
  const [mark, text, anchor] = [h("span.level-mark"), h("span.one-line"), h("a.one-line")];
  const [meter, trend] = [cell === "bar" ? bar() : null, cell === "sparkline" ? sparkline() : null];
  const drawing = meter || trend;
  const content = h("div");
  const element = h(drawing ? "td.judged.mapped.drawn" : "td.judged.mapped", content);
  return {
    element,
    /** @param {Cell} cell */
    update({ value, numeric, format, isMarked, route, level, link, min = 0, max = 0, trend: figures = [] }) {
      const label = link || route ? anchor : text;
      arrange(content, [...(drawing ? [drawing.element] : []), ...(level ? [mark] : []), label]);
      if (link) setOutsideLink(anchor, link);
      else if (route) setRouteLink(anchor, route);
      // A row takes the focus itself. Its link is for opening the board in another tab.
      setAttributes(anchor, { tabindex: link ? null : -1, class: link ? "one-line" : "route one-line" });
      const own = typeof value === "number" || !numeric ? format : { mappings: format.mappings };
      setText(label, formatField(value, own));
      setLevelMark(mark, level || null);
      setColor(element, mapped(value, format, "color"));
      setAttributes(element, {
        title: isMarked && `Not a ${numeric ? "number" : "date"}`,
        "data-level": level || "ok",
      });
      element.classList.toggle("numeric", numeric);
      element.classList.toggle(
        "tinted",
        Boolean(format.isTinted && !level && mapped(value, format, "color")),
      );
      if (meter) meter.draw(value, { min, max });
      if (trend) trend.draw([...figures.keys()], figures);
    },
  };
}

export function totalCell() {
  const [name, figure] = [h("span.caption"), h("span")];
  const element = h("td.one-line", name, " ", figure);
  return {
    element,
    /** @param {Column & { value: number | null }} column */
    update({ total, value, format, numeric }) {
      setText(name, total);
      setText(
        figure,
        total ? formatNumber(value, total === "Count" ? null : { ...format, mappings: [] }) : "",
      );
      element.classList.toggle("numeric", numeric);
    },
  };
}
