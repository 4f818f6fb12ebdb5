import { load } from "../runtime/stage/deferred.js";

/** @typedef {{ element: HTMLElement, update: (data: any, series: number) => void }} Figure */

/**
 * One figure, which gives way to a grid if its data has one for each series.
 * @param {Scene} scene
 * @param {() => Figure} makeFigure
 */
export function oneOrEach(scene, makeFigure) {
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
