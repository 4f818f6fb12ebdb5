import { actionButtons, onActions, ownRunReports, runnable } from "../actions/parts.js";
import { defineWidget } from "../dashboard/board/frame.js";
import { formatNumber } from "../dashboard/format.js";
import { wholeRows } from "../groups/whole-rows.js";
import { h, icon, setAttributes, setText, t, updateList } from "../runtime/kit.js";
import { bindText } from "../runtime/text-input.js";
import { figureWidth, setFigureWidth, tableCell, totalCell } from "./cell.js";
import { wholeColumns } from "./whole-columns.js";

/** @typedef {import("./cell.js").Column} Column */
/**
 * @typedef {object} Row
 * @property {string} key
 * @property {unknown[]} cells
 * @property {import("./cell.js").Extras[]} [extras]
 * @property {number[]} [marked]
 * @property {boolean} [isTotal]
 * @property {string} [route]
 */
/**
 * @typedef {object} Page
 * @property {Column[]} columns
 * @property {Row[]} rows
 * @property {{ column: string, descending: boolean } | null} sort
 * @property {string} filter
 * @property {number} page
 * @property {number} pages
 * @property {number} total
 * @property {(number | null)[]} [totals]
 */

/** @type {any} Stands for a last column, whose key no field has. */
const BUTTONS = { key: "\0" };

defineWidget("table", (scene) => {
  const filter = h("input.table-filter", {
    type: "search",
    placeholder: t("Filter"),
    "aria-label": t("Filter rows"),
  });
  const offerFilter = bindText(scene, filter, "filter");
  // The filter matches times as they are drawn, and without a zone of the wall's that is in this browser's.
  filter.onfocus = () => scene.send("zone", Intl.DateTimeFormat().resolvedOptions().timeZone || "");
  const [headings, body, foot] = [h("tr"), h("tbody"), h("tr.total")];
  const nothing = h("p.table-nothing", { hidden: true }, t("No rows match"));
  const scroller = h("div.scrolls", h("table", h("thead", headings), body, h("tfoot", foot)), nothing);
  const [whole, across] = [wholeRows(scene, scroller, { entries: body }), wholeColumns(scene, scroller)];
  let view = "";

  scene.on("state", ({ phase }) => {
    filter.hidden = phase !== "ready" || !scene.accepts("filter");
  });
  const draw = () => {
    /** @type {Page | null} */
    const page = scene.get("page");
    if (!page) return;
    offerFilter(page.filter);
    const columns = page.columns.map((column, n) => ({
      ...column,
      sort: page.sort,
      figureWidth:
        column.cell &&
        figureWidth(
          column,
          page.rows.map(({ cells, extras = [] }) => ({ ...extras[n], value: cells[n] })),
        ),
    }));
    /** @type {any[]} */
    const buttons = runnable(scene).length > 0 ? [BUTTONS] : [];
    updateList(
      headings,
      columns.concat(buttons),
      ({ key }) => key,
      ({ key }) =>
        key === BUTTONS.key
          ? { element: h("th.buttons", { scope: "col", "aria-label": t("Actions") }) }
          : heading(scene, key),
    );
    const rows = page.rows.map((row) => ({ ...row, columns, buttons }));
    updateList(body, rows, keyOf, ({ key }) => tableRow(scene, key));
    const totals = (page.totals || []).map((value, n) => ({ ...columns[n], value }));
    updateList(foot, totals, keyOf, totalCell);
    nothing.hidden = rows.length > 0;
    const nextView = JSON.stringify([page.page, page.sort, page.filter]);
    if (nextView !== view) scroller.scrollTop = 0;
    view = nextView;
    whole.update();
    across.update();
  };
  scene.on("page", draw);
  onActions(scene, draw);
  scroller.addEventListener("lastpage", () => {
    /** @type {Page | undefined} */
    const page = scene.get("page");
    if (page && page.pages > 1) scene.send("showPage", (page.page % page.pages) + 1);
  });
  return {
    element: h(
      "div.table.column",
      scroller,
      ownRunReports(scene),
      pager(scene, across.element, whole.footer),
    ),
    tool: filter,
  };
});

/** @param {{ key: string }} item */
function keyOf({ key }) {
  return key;
}

/**
 * @param {Scene} scene
 * @param {string} key
 */
function heading(scene, key) {
  const button = h("button.quiet", { type: "button", onclick: () => scene.send("sort", key) });
  const element = h("th", { scope: "col" }, button);
  return {
    element,
    /** @param {Column & Pick<Page, "sort">} column */
    update(column) {
      const { title, numeric, cell, sort } = column;
      setFigureWidth(element, column);
      setText(button, title);
      const order = sort && sort.column === key && (sort.descending ? "descending" : "ascending");
      setAttributes(element, { "aria-sort": order, class: cell ? "drawn" : numeric && "numeric" });
    },
  };
}

/**
 * @param {Scene} scene
 * @param {string} key
 */
function tableRow(scene, key) {
  const select = () => scene.send("selectRow", key);
  const element = h("tr", {
    tabindex: 0,
    // Dragging across a cell to copy it is no click on its row.
    onclick: (/** @type {Event} */ { target }) =>
      String(getSelection()) === "" && !(target instanceof HTMLAnchorElement) && select(),
    onkeydown: (/** @type {KeyboardEvent} */ { key, target }) =>
      key === "Enter" && target === element && select(),
  });
  return {
    element,
    /** @param {Row & { columns: Column[], buttons: any[] }} row */
    update({ cells, columns, buttons, extras = [], marked = [], isTotal = false, route }) {
      const shown = columns.map((column, n) => ({
        ...column,
        ...extras[n],
        cell: isTotal ? undefined : column.cell,
        value: cells[n],
        isMarked: marked.includes(n),
        route: n === 0 ? route : undefined,
        isFirst: n === 0 && !isTotal,
      }));
      element.classList.toggle("total", isTotal);
      updateList(
        element,
        [...shown, ...(isTotal ? [] : buttons)],
        ({ key, cell }) => key + cell,
        (column) => (column === BUTTONS ? buttonCell(scene, key) : tableCell(scene, column)),
      );
    },
  };
}

/**
 * @param {Scene} scene
 * @param {string} row
 */
function buttonCell(scene, row) {
  const buttons = actionButtons(scene, () => ({ row }));
  return { element: h("td.buttons", buttons.element), update: () => buttons.update() };
}

/**
 * @param {Scene} scene
 * @param {HTMLElement[]} more They say what of this page is out of sight.
 */
function pager(scene, ...more) {
  const [count, position] = [h("span.table-count"), h("span")];
  /** @type {(step: number, name: string) => HTMLButtonElement} */
  const turn = (step, name) => {
    const onclick = () => scene.send("showPage", scene.get("page").page + step);
    return h(
      "button.quiet",
      { type: "button", "aria-label": name, onclick },
      icon(step < 0 ? "back" : "forward"),
    );
  };
  const [previous, next] = [turn(-1, t("Previous page")), turn(1, t("Next page"))];
  const pages = h("div.actions", previous, position, next);
  scene.on("page", (/** @type {Page | null} */ page) => {
    if (!page) return;
    setText(count, page.total === 1 ? t("1 row") : t("{0} rows", formatNumber(page.total)));
    setText(position, t("{0} of {1}", page.page, page.pages));
    pages.hidden = page.pages < 2;
    previous.disabled = page.page <= 1;
    next.disabled = page.page >= page.pages;
  });
  return h("div.table-pager.caption", count, more, pages);
}
