import { setLevelMark } from "../dashboard/board/health.js";
import { sizeOf } from "../dashboard/board/resize.js";
import { setRouteLink } from "../links/route-link.js";
import { h, setText, updateList } from "../runtime/kit.js";
import { rowIcon } from "./row-icon.js";
import { wholeRows } from "./whole-rows.js";

/** @typedef {{ name: string, value: unknown, level: import("../dashboard/board/health.js").Level, route?: string }} Entry */

/** How much wider than high a figure is when it fills its room. */
const ASPECT = 1.5;
/** In em: between columns, of a name with the gap between rows, and of a figure that needs no shrinking. */
const [GAP, NAME_HEIGHT, LEAST_WIDTH] = [1, 1.8, 5];

/**
 * The name of one of several figures, with a mark if it is not well.
 * @param {Scene} scene
 */
export function entryName(scene) {
  const picture = rowIcon(scene);
  const [mark, link] = [h("span.level-mark"), h("a.route.one-line", { dir: "auto" })];
  return {
    element: h("div.entry-name", picture.element, mark, link),
    /** @param {Entry} entry */
    update({ name, level, route }) {
      setLevelMark(mark, level === "ok" ? null : level);
      setText(link, name);
      picture.update(name);
      link.title = name;
      setRouteLink(link, route);
    },
  };
}

/**
 * A number or a gauge for each series.
 * @param {Scene} scene
 * @param {() => import("../figures/one-or-each.js").Figure} makeFigure
 */
export function figureGrid(scene, makeFigure) {
  const grid = h("ul.each.scrolls");
  const rows = wholeRows(scene, grid, { makeRoom: () => fit(grid) });

  function cell() {
    const [name, figure] = [entryName(scene), makeFigure()];
    const element = h("li.judged", name.element, h("div.widget-body", figure.element));
    return {
      element,
      /** @param {Entry & { index: number, data: object }} entry */
      update(entry) {
        element.dataset.level = entry.level;
        name.update(entry);
        figure.update({ ...entry.data, ...entry, caption: null }, entry.index);
      },
    };
  }

  return {
    element: h("div.column", grid, rows.footer),
    /** @param {{ figures: Entry[], caption: string | null }} data */
    update(data) {
      const entries = data.figures.map((entry, index) => ({ ...entry, index, data }));
      updateList(grid, entries, ({ name }) => name, cell);
      rows.update(data.caption);
    },
  };
}

/** @param {HTMLElement} grid */
function fit(grid) {
  grid.style.fontSize = grid.style.gridTemplateColumns = "";
  grid.style.removeProperty("--tallest");
  spread(grid);
  shrink(grid);
}

/**
 * In a tall card, takes fewer columns if that makes the figures clearly larger.
 * @param {HTMLElement} grid
 */
function spread(grid) {
  const [[width, height], cells] = [sizeOf(grid), /** @type {HTMLElement[]} */ ([...grid.children])];
  const most = cells.filter(({ offsetTop }) => offsetTop === cells[0].offsetTop).length;
  /** @param {number} columns */
  const sizeIn = (columns) =>
    Math.min(width / columns - GAP, ASPECT * (height / Math.ceil(cells.length / columns) - NAME_HEIGHT));
  let best = most;
  for (let rows = 2; rows <= cells.length; rows++) {
    const columns = Math.ceil(cells.length / rows);
    if (columns < best && sizeIn(columns) > 1.1 * sizeIn(best)) best = columns;
  }
  if (best < most && sizeIn(best) >= LEAST_WIDTH)
    grid.style.gridTemplateColumns = `repeat(${best}, minmax(0, 1fr))`;
  if (most > 0) grid.style.setProperty("--tallest", `${Math.ceil(cells[0].offsetWidth / ASPECT)}px`);
}

/**
 * Its figures get smaller before any goes out of sight, and more so on a fine grid, whose cards are small.
 * @param {HTMLElement} grid
 */
function shrink(grid) {
  for (const size of grid.closest(".fine") ? [0.85, 0.7, 0.6] : [0.85]) {
    if (grid.scrollHeight > grid.clientHeight + 1) grid.style.fontSize = `${size}em`;
  }
}
