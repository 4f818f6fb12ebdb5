import { projection } from "../dashboard/board/geometry.js";
import { h, updateList } from "../runtime/kit.js";

/** @typedef {{ min: number, max: number, marks?: { value: number, level: string }[] }} BarScale */

/**
 * The room in em that keeps a figure of so many characters whole, short of crowding its bar out.
 * @param {number} length
 */
export function roomForFigure(length) {
  return Math.min(length, 20) * 0.68;
}

/** A bar on its track. It grows from zero, or from the end of the scale that is nearest to that. */
export function bar() {
  const [fill, ticks] = [h("i.bar-fill"), h("span")];
  return {
    element: h("div.bar", { "aria-hidden": "true" }, fill, ticks),
    /**
     * @param {unknown} value
     * @param {BarScale} scale
     */
    draw(value, { min, max, marks = [] }) {
      const share = max > min ? projection(min, max, 0, 100) : () => 0;
      const [zero, end] = [share(0), share(typeof value === "number" ? value : 0)];
      fill.style.left = `${Math.min(zero, end)}%`;
      fill.style.width = `${Math.abs(end - zero)}%`;
      updateList(
        ticks,
        marks.filter((mark) => mark.value > min && mark.value < max),
        (mark) => mark.level + share(mark.value),
        (mark) => {
          const element = h("i.bar-mark", { "data-level": mark.level });
          element.style.left = `${share(mark.value)}%`;
          return { element };
        },
      );
    },
  };
}
