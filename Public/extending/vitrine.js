/**
 * Everything that the views of a program's own widgets and tabs need. No stock screen loads it.
 *
 *     import { defineFigure, h, setFigure } from "../extending/vitrine.js";
 *
 *     defineFigure("plain", () => {
 *       const element = h("div.figure");
 *       return { element, update: ({ value, format }) => setFigure(element, value, format) };
 *     });
 */
import { defineWidget } from "../dashboard/board/frame.js";
import { oneOrEach } from "../figures/one-or-each.js";

export { setFigure } from "../dashboard/board/figure.js";
export { formatNumber } from "../dashboard/format.js";
export * from "../runtime/vitrine.js";
export { defineWidget };

/**
 * Registers a widget of figures. Where it has one for each series, `makeFigure` is called for each.
 * @param {string} type
 * @param {(scene: Scene) => import("../figures/one-or-each.js").Figure} makeFigure
 */
export function defineFigure(type, makeFigure) {
  defineWidget(type, (scene) => oneOrEach(scene, () => makeFigure(scene)));
}
