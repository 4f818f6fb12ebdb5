import { seriesColors } from "../charts/colors.js";
import { setFigure } from "../dashboard/board/figure.js";
import { defineWidget } from "../dashboard/board/frame.js";
import { onResize } from "../dashboard/board/resize.js";
import { formatNumber } from "../dashboard/format.js";
import { mapped, setColor } from "../dashboard/mappings.js";
import { entryName } from "../groups/index.js";
import { wholeRows } from "../groups/whole-rows.js";
import { h, setAttributes, setText, svg, t, updateList } from "../runtime/kit.js";

/** @typedef {import("../groups/index.js").Entry} Entry */
/** @typedef {Entry & { key: string, color: string, start: number, share: number, format: object, hole: number }} Slice */

/** In the drawing's units, in which the pie's radius is 50. */
const RING_HOLE = 33;

defineWidget("pie", (scene) => {
  const slices = svg("svg", { viewBox: "-51 -51 102 102", "aria-hidden": "true" });
  const [total, legend] = [h("div.figure"), h("ul.pie-legend.scrolls")];
  const rows = wholeRows(scene, legend);
  const disc = h("div.pie-disc", slices, total);
  const pie = h("div.pie", disc, legend);
  const element = h("div.column", pie, rows.footer);
  onResize(scene, element, () =>
    pie.classList.toggle("upright", element.clientWidth <= 1.25 * element.clientHeight),
  );
  onResize(scene, disc, () =>
    disc.style.setProperty("--disc", `${Math.min(disc.clientWidth, disc.clientHeight)}px`),
  );

  /** @param {Event} event Picks a slice and its line out together. */
  const highlight = ({ target, type }) => {
    const part = /** @type {Element} */ (target).closest("[data-key]");
    const key = part && !/leave|out/.test(type) ? part.getAttribute("data-key") : null;
    for (const each of pie.querySelectorAll("[data-key]"))
      each.classList.toggle("faded", key !== null && each.getAttribute("data-key") !== key);
  };
  for (const type of ["pointerover", "pointerleave", "focusin", "focusout"])
    pie.addEventListener(type, highlight);

  return {
    element,
    update(data) {
      const all = cut(data, scene);
      const keyOf = (/** @type {Slice} */ { key }) => key;
      updateList(
        slices,
        all.filter(({ share }) => share > 0),
        keyOf,
        slice,
      );
      updateList(legend, all, keyOf, (first) => legendLine(scene, first));
      slices.classList.toggle("empty", !data.total);
      total.hidden = data.style !== "ring";
      setFigure(total, data.total, { ...data.format, mappings: [] }, 1e5);
      total.style.setProperty(
        "--room",
        String(Math.max(Number(total.style.getPropertyValue("--length")), 4.5)),
      );
      rows.update(data.caption);
    },
  };
});

/**
 * @param {any} data
 * @param {Scene} scene
 * @returns {Slice[]}
 */
function cut({ figures, others, total, looks, format, style }, scene) {
  /** @type {Entry[]} */
  const entries = figures;
  const given = entries.map(({ value }, n) => (looks && looks[n].color) || mapped(value, format, "color"));
  const colors = seriesColors(
    scene,
    entries.map(({ name }) => name),
    given,
  );
  const parts = entries.map((entry, n) => ({ ...entry, key: `=${entry.name}`, color: colors[n].color }));
  if (others) {
    const name = others.count === 1 ? t("1 other") : t("{0} others", formatNumber(others.count));
    parts.push({ key: "others", name, value: others.value, level: "ok", color: "edge" });
  }
  let end = 0;
  return parts.map((part) => {
    const share = typeof part.value === "number" && part.value > 0 && total ? part.value / total : 0;
    end += share;
    return { format, ...part, start: end - share, share, hole: style === "ring" ? RING_HOLE : 0 };
  });
}

/** @param {Slice} first */
function slice({ key }) {
  const element = /** @type {SVGElement} */ (svg("path", { "data-key": key }));
  return {
    element,
    /** @param {Slice} slice */
    update({ start, share, hole, color }) {
      /** @type {(radius: number, turn: number) => number[]} */
      const at = (radius, turn) => [
        radius * Math.sin(turn * 2 * Math.PI),
        -radius * Math.cos(turn * 2 * Math.PI),
      ];
      // Two arcs each way, since one cannot make a whole circle.
      const [middle, end] = [start + share / 2, start + share];
      const outer = [middle, end].map((turn) => `A50 50 0 0 1 ${at(50, turn)}`).join("");
      const inner = [middle, start].map((turn) => `A${hole} ${hole} 0 0 0 ${at(hole, turn)}`).join("");
      setAttributes(element, {
        d: `M${at(50, start)}${outer}L${at(hole, end)}${inner}Z`,
        "data-whole": share === 1,
      });
      setColor(element, color);
    },
  };
}

/**
 * @param {Scene} scene
 * @param {Slice} first
 */
function legendLine(scene, { key }) {
  const [swatch, name, figure, portion] = [h("i"), entryName(scene), h("strong"), h("span.caption")];
  const element = h("li.judged", { "data-key": key, tabindex: 0 }, swatch, name.element, figure, portion);
  return {
    element,
    /** @param {Slice} slice */
    update(slice) {
      element.dataset.level = slice.level;
      setColor(swatch, slice.color);
      name.update(slice);
      setText(figure, formatNumber(slice.value, slice.format, 1e9));
      setText(
        portion,
        slice.share > 0 || slice.value === 0 ? formatNumber(slice.share, { unit: "percentunit" }) : "",
      );
    },
  };
}
