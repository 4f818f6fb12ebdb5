import { setLevelMark } from "../dashboard/board/health.js";
import { setRouteLink } from "../dashboard/board/route-link.js";
import { h, setText, updateList } from "../runtime/vitrine.js";

/** @typedef {{ name: string, value: unknown, level: import("../dashboard/board/health.js").Level, route?: string }} Entry */
/** @typedef {{ element: HTMLElement, update: (data: any, state: any, series: number) => void }} Figure */

/** The name of one of several figures, with a mark if it is not well. */
export function entryName() {
  const [mark, link] = [h("span.level-mark"), h("a.route.one-line", { dir: "auto" })];
  return {
    element: h("div.entry-name", mark, link),
    /** @param {Entry} entry */
    update({ name, level, route }) {
      setLevelMark(mark, level === "ok" ? null : level);
      setText(link, name);
      link.title = name;
      setRouteLink(link, route);
    },
  };
}

/**
 * One figure, or a grid with one for each series.
 * @param {() => Figure} makeFigure
 * @returns {import("../dashboard/board/frame.js").Content}
 */
export function oneOrEach(makeFigure) {
  const [lone, grid, caption] = [makeFigure(), h("ul.each.scrolls"), h("p.caption")];
  const element = h("div.column", lone.element, grid, caption);
  return {
    element,
    isCompact: true,
    update(data, state) {
      /** @type {Entry[]} */
      const entries = data.figures || [];
      lone.element.hidden = entries.length > 0;
      grid.hidden = !lone.element.hidden;
      caption.hidden = grid.hidden || !data.caption;
      setText(caption, data.caption);
      if (grid.hidden) lone.update(data, state, 0);
      updateList(
        grid,
        entries.map((entry, index) => ({ ...entry, index, data, state })),
        ({ name }) => name,
        () => {
          const [name, figure] = [entryName(), makeFigure()];
          const cell = h("li.judged", name.element, h("div.widget-body", figure.element));
          return {
            element: cell,
            update(entry) {
              cell.dataset.level = entry.level;
              name.update(entry);
              figure.update({ ...entry.data, value: entry.value, caption: null }, entry.state, entry.index);
            },
          };
        },
      );
    },
  };
}
