import { defineWidget } from "../dashboard/board/frame.js";
import { extent } from "../dashboard/board/geometry.js";
import { formatNumber } from "../dashboard/format.js";
import { mapped, setColor } from "../dashboard/mappings.js";
import { entryName } from "../groups/index.js";
import { wholeRows } from "../groups/whole-rows.js";
import { h, setAttributes, setText, updateList } from "../runtime/kit.js";
import { bar, roomForFigure } from "./bar.js";

/** @typedef {import("../groups/index.js").Entry} Entry */

defineWidget("bars", (scene) => {
  const list = h("ul.bars.scrolls");
  const rows = wholeRows(scene, list);
  return {
    element: h("div.column", list, rows.footer),
    update(data) {
      /** @type {Entry[]} */
      const entries = data.figures;
      const [low, high] = extent(entries.map(({ value }) => (typeof value === "number" ? value : null)));
      const min = data.min || Math.min(low, 0);
      const scale = { min, max: data.max == null ? Math.max(high, min, 0) : data.max, marks: data.marks };
      const figures = entries.map((entry) => {
        const own = { format: data.format, ...entry, scale: { ...scale, ...entry } };
        return { ...own, text: formatNumber(own.value, own.format, 1e9) };
      });
      // One width keeps the bars in line, and the longest figure whole.
      const longest = Math.max(8, ...figures.map(({ text }) => text.length));
      list.style.setProperty("--figure-width", `${roomForFigure(longest)}em`);
      updateList(
        list,
        figures,
        ({ name }) => name,
        () => barRow(scene),
      );
      rows.update(data.caption);
    },
  };
});

/** @param {Scene} scene */
function barRow(scene) {
  const [name, drawing, figure] = [entryName(scene), bar(), h("strong.mapped.one-line")];
  const element = h("li.judged", name.element, drawing.element, figure);
  return {
    element,
    /** @param {Entry & { scale: import("./bar.js").BarScale, format: object, text: string }} entry */
    update(entry) {
      setAttributes(element, { "data-level": entry.level });
      setColor(element, mapped(entry.value, entry.format, "color"));
      name.update(entry);
      drawing.draw(entry.value, entry.scale);
      setText(figure, entry.text);
    },
  };
}
