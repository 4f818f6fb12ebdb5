import { setFigure } from "../dashboard/board/figure.js";
import { projection } from "../dashboard/board/geometry.js";
import { formatNumber } from "../dashboard/format.js";
import { mapped, setColor } from "../dashboard/mappings.js";
import { h, language, setText, svg, updateList } from "../runtime/kit.js";
import { keepFitted } from "./fit.js";

/** The dial reaches this many degrees to each side of the top. */
const REACH = 110;
const ARC = "M-41.35 15.05A44 44 0 1 1 41.35 15.05";

/** @returns {import("./one-or-each.js").Figure} */
export function gauge() {
  const fill = svg("path.gauge-fill", { d: ARC, pathLength: 100 });
  const marks = svg("g");
  const [low, high] = [h("span"), h("span")];
  const scale = h("p.caption.gauge-scale", low, high);
  const track = svg("path.gauge-track", { d: ARC });
  const drawing = svg("svg", { viewBox: "-54 -51 108 72", "aria-hidden": "true" }, track, fill, marks);
  const figure = h("div.figure");
  const caption = h("p.caption");
  const element = h("div.gauge", h("div.gauge-dial", drawing, figure), scale, caption);
  return {
    element,
    update({ value, min, max, format, ...data }) {
      const share = typeof value === "number" && max > min ? projection(min, max, 0, 100)(value) : 0;
      fill.style.strokeDasharray = `${share} 200`;
      fill.style.opacity = share > 0 ? "1" : "0";
      setColor(fill, mapped(value, format, "color"));
      setFigure(figure, value, format, 1e5);
      scale.hidden = Boolean(data.caption);
      setText(caption, language.caption(data.caption));
      keepFitted(element, !data.caption);
      const ends = {
        unit: /bytes|bits|seconds|ps$|hertz|percentunit|durations/.test(format.unit) ? format.unit : "",
      };
      setText(low, formatNumber(min, ends, 1e4));
      setText(high, formatNumber(max, ends, 1e4));
      /** @type {{ level: string, angle: number }[]} */
      const ticks = [];
      for (const mark of data.marks) {
        const angle = projection(min, max, -REACH, REACH)(mark.value);
        if (mark.value >= min && mark.value <= max) ticks.push({ level: mark.level, angle });
      }
      updateList(
        marks,
        ticks,
        ({ level, angle }) => level + angle,
        ({ level, angle }) => ({
          element: svg("path.gauge-mark", {
            d: "M0-50.3v-2.6",
            transform: `rotate(${angle})`,
            "data-level": level,
          }),
        }),
      );
    },
  };
}
