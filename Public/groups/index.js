import { setLevelMark } from "../dashboard/board/health.js";
import { setRouteLink } from "../links/route-link.js";
import { h, setText, updateList } from "../runtime/kit.js";
import { rowIcon } from "./row-icon.js";
import { wholeRows } from "./whole-rows.js";

/** @typedef {{ name: string, value: unknown, level: import("../dashboard/board/health.js").Level, route?: string }} Entry */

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
  const rows = wholeRows(scene, grid, { makeRoom: () => shrink(grid) });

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

/**
 * Its figures get smaller before any goes out of sight, and more so on a fine grid, whose cards are small.
 * @param {HTMLElement} grid
 */
function shrink(grid) {
  grid.style.fontSize = "";
  for (const size of grid.closest(".fine") ? [0.85, 0.7, 0.6] : [0.85]) {
    if (grid.scrollHeight > grid.clientHeight + 1) grid.style.fontSize = `${size}em`;
  }
}
