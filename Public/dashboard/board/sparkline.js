import { h, svg } from "../../runtime/kit.js";
import { extent, projection } from "./geometry.js";

/** A small line without axes, which breaks at each null. */
export function sparkline() {
  const [area, line] = [svg("path.sparkline-area"), svg("path.sparkline-line")];
  const box = { viewBox: "0 0 1000 100", preserveAspectRatio: "none", "aria-hidden": "true" };
  return {
    element: h("div.sparkline", svg("svg", box, area, line)),
    /**
     * @param {number[]} places
     * @param {(number | null)[]} values
     * @returns {boolean} Whether there is a line.
     */
    draw(places, values) {
      const [[first, last], [low, high]] = [extent(places), extent(values)];
      const [x, y] = [projection(first, last, 0, 1000), projection(low, high, 80, 4)];
      /** @type {number[][][]} */
      const runs = [[]];
      values.forEach((value, n) => {
        if (value == null) runs.push([]);
        else runs[runs.length - 1].push([Math.round(x(places[n])), Math.round(y(value) * 10) / 10]);
      });
      const drawn = runs.filter((run) => run.length > 1);
      line.setAttribute("d", drawn.map((run) => `M${run.join("L")}`).join(""));
      area.setAttribute("d", drawn.map((run) => `M${run.join("L")}V100H${run[0][0]}Z`).join(""));
      return drawn.length > 0;
    },
  };
}
