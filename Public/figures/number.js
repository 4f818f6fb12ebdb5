import { setFigure } from "../dashboard/board/figure.js";
import { sparkline } from "../dashboard/board/sparkline.js";
import { h, language, setText } from "../runtime/kit.js";
import { load } from "../runtime/stage/deferred.js";
import { keepFitted } from "./fit.js";

/**
 * @param {Scene} scene
 * @returns {import("./one-or-each.js").Figure}
 */
export function number(scene) {
  const trend = sparkline();
  const figure = h("div.figure");
  const change = h("strong.number-change");
  const caption = h("span");
  const element = h("div.number", figure, h("p.caption", change, caption), trend.element);
  return {
    element,
    update(data, series) {
      /** @type {number[][]} */
      const rows = scene.get("points") || [];
      const [times, values] = [0, series + 1].map((column) => rows.map((row) => row[column]));
      element.classList.toggle("trending", trend.draw(times, values));
      setFigure(figure, data.value, data.format);
      caption.title = language.caption(data.caption || "");
      setText(caption, caption.title);
      change.hidden = data.difference == null && data.change == null;
      keepFitted(element, element.className.includes("trending"), change.hidden, !data.caption);
      if (!change.hidden) load("number-change").then(({ setChange }) => setChange(change, data, scene));
    },
  };
}
