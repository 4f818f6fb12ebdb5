import { bar, roomForFigure } from "../bars/bar.js";
import { setLevelMark } from "../dashboard/board/health.js";
import { sparkline } from "../dashboard/board/sparkline.js";
import { formatNumber } from "../dashboard/format.js";
import { mapped, setColor } from "../dashboard/mappings.js";
import { rowIcon } from "../groups/row-icon.js";
import { setRouteLink } from "../links/route-link.js";
import { arrange, h, said, setAttributes, setOutsideLink, setText, t } from "../runtime/kit.js";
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
 * @property {string} [figureWidth]
 * @property {string} [total] What its foot is, such as "Sum".
 */
/** @typedef {{ level?: import("../dashboard/board/health.js").Level, link?: string, trend?: (number | null)[] }} Extras */
/** @typedef {Column & Extras & { value: unknown, isMarked: boolean, isFirst: boolean, route?: string }} Cell */

/**
 * @param {unknown} value
 * @param {Pick<Column, "numeric" | "format">} column
 */
function cellText(value, { numeric, format }) {
  return formatField(value, typeof value === "number" || !numeric ? format : { mappings: format.mappings });
}

/**
 * One width for the figures of a column with drawings, which keeps those in line and the longest figure whole.
 * @param {Column} column
 * @param {(Extras & { value: unknown })[]} cells
 */
export function figureWidth(column, cells) {
  const widths = cells.map(
    (cell) => roomForFigure(cellText(cell.value, { ...column, ...cell }).length) + (cell.level ? 1.4 : 0),
  );
  return `${Math.max(5.6, ...widths)}em`;
}

/**
 * @param {HTMLElement} element
 * @param {Column} column
 */
export function setFigureWidth(element, column) {
  if (column.figureWidth) element.style.setProperty("--figure-width", column.figureWidth);
}

/**
 * @param {Scene} scene
 * @param {Cell} first
 */
export function tableCell(scene, { cell, isFirst }) {
  const picture = isFirst && (scene.get("state") || {}).look ? rowIcon(scene) : null;
  const [mark, text, anchor] = [
    h("span.level-mark"),
    h("span.one-line", { dir: "auto" }),
    h("a.one-line", { dir: "auto" }),
  ];
  const [meter, trend] = [cell === "bar" ? bar() : null, cell === "sparkline" ? sparkline() : null];
  const drawing = meter || trend;
  const [content, figure] = [h("div"), h("span.drawn-figure")];
  const element = h(drawing ? "td.judged.mapped.drawn" : "td.judged.mapped", content);
  return {
    element,
    /** @param {Cell} shown */
    update(shown) {
      const {
        value,
        numeric,
        format,
        isMarked,
        route,
        level,
        link,
        min = 0,
        max = 0,
        trend: figures = [],
      } = shown;
      setFigureWidth(element, shown);
      const label = link || route ? anchor : text;
      if (picture) picture.update(String(value));
      const words = level ? [mark, label] : [label];
      if (drawing) arrange(figure, words);
      arrange(content, [
        ...(picture ? [picture.element] : []),
        ...(drawing ? [figure, drawing.element] : words),
      ]);
      if (link) setOutsideLink(anchor, link);
      else if (route) setRouteLink(anchor, route);
      // A row takes the focus itself. Its link is for opening the board in another tab.
      setAttributes(anchor, { tabindex: link ? null : -1, class: link ? "one-line" : "route one-line" });
      setText(label, cellText(value, shown));
      setLevelMark(mark, level || null);
      setColor(element, mapped(value, format, "color"));
      setAttributes(element, {
        title: isMarked && (numeric ? t("Not a number") : t("Not a date")),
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
  const element = h("td.one-line", h("span", name, " ", figure));
  return {
    element,
    /** @param {Column & { value: number | null }} column */
    update(column) {
      const { total, value, format, numeric, cell } = column;
      setFigureWidth(element, column);
      setText(name, said(total));
      setText(
        figure,
        total ? formatNumber(value, total === "Count" ? null : { ...format, mappings: [] }) : "",
      );
      element.classList.toggle("numeric", numeric);
      element.classList.toggle("drawn", Boolean(cell));
    },
  };
}
