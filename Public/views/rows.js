import { h, setAttributes, setText, t, updateList } from "../runtime/kit.js";
import { drawNodes } from "./tree.js";

/** @typedef {[key: string, layout: number, ...cells: unknown[]]} Row */

/**
 * @param {HTMLElement} named The list or the table.
 * @param {HTMLElement} frame What is hidden while there are no rows.
 * @param {HTMLElement} body What holds the rows.
 * @param {string} selector Of each row.
 * @returns {Views.Drawn}
 */
function rowsIn(named, frame, body, selector) {
  const notice = h("p.notice");
  /** @type {unknown[]} */
  let drawn = [];
  return {
    element: h("div.v-rows", frame, notice),
    update({ rows, layouts, isLoading, empty, spoken }, scope) {
      setAttributes(named, { "aria-label": spoken });
      setAttributes(frame, { hidden: rows.length === 0 });
      setText(notice, rows.length > 0 ? "" : isLoading ? t("Loading…") : empty);
      const state = [rows, layouts, scope.isDisabled];
      if (state.every((part, index) => part === drawn[index])) return;
      // Layouts come first, and those of the rows that are about to be replaced may have gone.
      if (!rows.every((/** @type {Row} */ row) => row[1] in layouts)) return;
      drawn = state;
      updateList(
        body,
        rows.map((/** @type {Row} */ row) => ({ row, layouts, scope })),
        (/** @type {Item} */ { row }) => row[0],
        () => keptRow(selector),
      );
    },
  };
}

/** @typedef {{ row: Row, layouts: Record<number, Views.Node[]>, scope: Views.Scope }} Item */

/** @param {string} selector */
function keptRow(selector) {
  const element = h(selector);
  let drawn = "";
  return {
    element,
    /** @param {Item} item */
    update({ row, layouts, scope }) {
      const [key, layout, ...cells] = row;
      // A new session numbers its layouts afresh.
      const state = JSON.stringify([layouts[layout], cells, scope.isDisabled]);
      if (state !== drawn) drawNodes(element, layouts[layout], { ...scope, row: { key, cells } });
      drawn = state;
    },
  };
}

export function list() {
  // Safari takes a list without markers for no list.
  const items = h("ul.card.v-list", { role: "list" });
  return rowsIn(items, items, items, "li.v-hstack");
}

/** @type {Views.Draw} */
export function table({ options }) {
  const headings = options.columns.map((/** @type {{ title: string, alignment: string }} */ column) =>
    h(
      `${column.title ? "th" : "td"}.v-${column.alignment}`,
      { scope: column.title ? "col" : null },
      column.title,
    ),
  );
  const body = h("tbody");
  const whole = h("table", h("thead", h("tr", headings)), body);
  return rowsIn(whole, h("div.card.v-table", whole), body, "tr");
}
