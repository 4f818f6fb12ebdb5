import { h, setAttributes, setText, updateList } from "../runtime/vitrine.js";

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
    return { element: cell, update: (name) => setText(cell, name) };
  });
  element.classList.toggle("tabular", isTable);
  setAttributes(row, { hidden: !isTable });
  setAttributes(element, { role: isTable && "table", "aria-label": isTable && "Series" });
  const roles = { div: "row", "div > :first-child": "rowheader", strong: "cell" };
  for (const [selector, role] of Object.entries(roles))
    for (const part of list.querySelectorAll(`:scope ${selector}`))
      setAttributes(part, { role: isTable && role });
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
