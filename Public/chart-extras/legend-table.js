import { h, said, setAttributes, setText, t, updateList } from "../runtime/kit.js";

/** @type {WeakMap<Element, { row: HTMLElement, figures: HTMLElement }>} By legend. */
const headings = new WeakMap();

/**
 * Makes a legend a table, for the eye and for a screen reader, if that is what its chart asks for.
 * @param {import("../charts/legend.js").Legend} legend
 * @param {Charts.ChartData} data
 */
export function tabulate({ element, list }, { legend, legendFigures = [] }) {
  const isTable = legend === "table";
  if (!isTable && !headings.has(element)) return;
  const { row, figures } = headings.get(element) || addHeading(element);
  updateList(figures, legendFigures, String, () => {
    const cell = h("strong", { role: "columnheader" });
    return { element: cell, update: (name) => setText(cell, said(name)) };
  });
  element.classList.toggle("tabular", isTable);
  setAttributes(row, { hidden: !isTable });
  setAttributes(element, { role: isTable && "table", "aria-label": isTable && t("Series") });
  place(element, isTable, list.children.length);
  const roles = { div: "row", "div > :first-child": "rowheader", strong: "cell" };
  for (const [selector, role] of Object.entries(roles))
    for (const part of list.querySelectorAll(`:scope ${selector}`))
      setAttributes(part, { role: isTable && role });
  makeRoomForNames(element, isTable ? legendFigures.length : 0);
}

/**
 * Leaves the last columns to screen readers until the names are whole or have half the width. The first stays.
 * @param {HTMLElement} legend
 * @param {number} columns
 */
function makeRoomForNames(legend, columns) {
  for (const cell of legend.querySelectorAll(".unseen")) cell.classList.remove("unseen");
  const names = [...legend.querySelectorAll("button > .one-line")];
  const isCramped = (/** @type {Element} */ { scrollWidth, clientWidth }) =>
    scrollWidth > clientWidth && clientWidth < legend.clientWidth / 2;
  for (let column = columns; column > 1 && names.some(isCramped); column--)
    for (const cell of legend.querySelectorAll(`.chart-figures > :nth-child(${column})`))
      cell.classList.add("unseen");
}

/**
 * Puts it beside a wide plot or else beneath, with whole rows only. Old TVs have no container queries to do that.
 * @param {HTMLElement} legend
 * @param {boolean} isTable
 * @param {number} count Of its series.
 */
function place(legend, isTable, count) {
  const chart = /** @type {HTMLElement} */ (legend.parentElement);
  const { clientWidth: width, clientHeight: height } = chart;
  const row = Number.parseFloat(getComputedStyle(legend).lineHeight);
  const isBeside = isTable && width > 3 * height && width > 24 * row;
  // One is for the heading, and one for saying how many more there are.
  const rows = Math.max(Math.floor((isBeside ? height : height * 0.5) / row + 0.1), Math.min(count + 1, 3));
  chart.classList.toggle("beside", isBeside);
  legend.style.maxHeight = isTable ? `${rows * row}px` : "";
}

/** @param {HTMLElement} legend */
function addHeading(legend) {
  const figures = h("span.chart-figures");
  const heading = {
    figures,
    row: h("div.chart-heading", { role: "row" }, h("span", { role: "columnheader" }), figures),
  };
  legend.prepend(heading.row);
  headings.set(legend, heading);
  return heading;
}
