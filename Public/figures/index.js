import { defineWidget } from "../dashboard/board/frame.js";
import { load } from "../runtime/stage/deferred.js";
import { gauge } from "./gauge.js";
import { number } from "./number.js";

defineWidget("gauge", (scene) => oneOrEach(scene, gauge));

defineWidget("number", (scene) => {
  const content = oneOrEach(scene, () => number(scene));
  scene.on("points", () => {
    const state = scene.get("state");
    if (state && state.data) content.update(state.data);
  });
  return content;
});

/** @typedef {{ element: HTMLElement, update: (data: any, series: number) => void }} Figure */

/**
 * One figure, which gives way to a grid if its data has one for each series.
 * @param {Scene} scene
 * @param {() => Figure} makeFigure
 */
function oneOrEach(scene, makeFigure) {
  const lone = makeFigure();
  /** @type {Promise<Figure> | undefined} */
  let grid;
  return {
    element: lone.element,
    isCompact: true,
    /** @param {any} data */
    update(data) {
      lone.element.hidden = Boolean(data.figures);
      if (!data.figures) lone.update(data, 0);
      else grid = grid || load("groups").then(({ figureGrid }) => figureGrid(scene, makeFigure));
      if (grid)
        grid.then(({ element, update }) => {
          if (!element.parentNode) lone.element.after(element);
          element.hidden = !data.figures;
          if (data.figures) update(data, 0);
        });
    },
  };
}
