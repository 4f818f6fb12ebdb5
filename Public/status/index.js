import { ownRunReports } from "../actions/parts.js";
import { defineWidget } from "../dashboard/board/frame.js";
import { setLevelMark } from "../dashboard/board/health.js";
import { onResize } from "../dashboard/board/resize.js";
import { h, setText, updateList } from "../runtime/vitrine.js";
import { formatLength } from "./spans.js";
import { aged, checkTile } from "./tile.js";

/** @typedef {import("./types").Check} Check */
/** @typedef {{ key: string, make: () => import("../runtime/dom.js").Row<any>, item: unknown }} Entry */

/** The sizes that a kiosk tries first, so that large tiles read from afar. */
const ENLARGEMENTS = ["1.8em", "1.5em", "1.25em"];
/** Steps taken in turn until all checks fit: shorter causes, none, names alone, and at last the worst first. */
const ECONOMIES = ["terse", "terser", "crowded", "packed", "overflowing"];

defineWidget("status", (scene) => {
  const list = h("ul.checks.scrolls");
  const isFull = () => list.scrollHeight > list.clientHeight + 1;
  /** @param {string} size */
  const fitsAt = (size) => {
    list.style.fontSize = size;
    const lines = [list, ...list.querySelectorAll("strong")];
    return !isFull() && lines.every((line) => line.scrollWidth <= line.clientWidth);
  };
  const fit = () => {
    // A check that has been opened stays where it is while it is read.
    if (list.querySelector(":focus")) return;
    const { scrollTop } = list;
    list.classList.remove(...ECONOMIES);
    if (!(list.closest(".kiosk") && ENLARGEMENTS.some(fitsAt))) list.style.fontSize = "";
    // A status page scrolls, and keeps its order.
    for (const economy of ECONOMIES) list.classList.toggle(economy, !list.matches(".in-rows") && isFull());
    list.scrollTop = scrollTop;
  };
  onResize(scene, list, fit);
  const tile = () => checkTile(() => scene.get("state").rowsAt);
  const element = document.createDocumentFragment();
  element.append(list, ownRunReports(scene));
  return {
    element,
    /** @param {{ checks: Check[], style?: "rows", span?: number | null }} data */
    update({ checks, style, span }, { health }) {
      const shown = aged(checks, health);
      /** @type {Entry[]} */
      const entries = style === "rows" ? [{ key: "total", make: total, item: { checks: shown, span } }] : [];
      // Those without a group come first, or they would seem to be in the last.
      for (const group of new Set([undefined, ...shown.map((check) => check.group)])) {
        if (group) entries.push({ key: `group ${group}`, make: heading, item: group });
        for (const item of shown)
          if (item.group === group) entries.push({ key: `check ${item.key}`, make: tile, item });
      }
      list.classList.toggle("in-rows", style === "rows");
      list.classList.toggle("headed", entries.length > shown.length);
      updateList(list, entries, ({ key }) => key, row);
      fit();
    },
  };
});

/** @param {Entry} entry */
function row({ make }) {
  const { element, update } = make();
  return { element, update: (/** @type {Entry} */ { item }) => update && update(item) };
}

function heading() {
  const element = h("li.check-heading");
  return { element, update: (/** @type {string} */ group) => setText(element, group) };
}

/** All checks in one line. */
function total() {
  const [mark, text, period] = [h("span.level-mark"), h("strong"), h("span.caption")];
  /** @type {[level: Check["level"], words: string][]} */
  const faults = [
    ["critical", "down"],
    ["warning", "degraded"],
    ["unknown", "not known"],
  ];
  /** @param {{ checks: Check[], span?: number | null }} data */
  const update = ({ checks, span }) => {
    setText(period, span ? `Uptime over ${formatLength(span)}` : "");
    const found = faults
      .map(([level, words]) => ({
        level,
        words,
        count: checks.filter((check) => check.level === level).length,
      }))
      .filter(({ count }) => count > 0);
    setLevelMark(mark, found.length > 0 ? found[0].level : "ok");
    setText(text, found.map(({ count, words }) => `${count} ${words}`).join(", ") || "Everything is up");
  };
  return { element: h("li.check-total", mark, text, period), update };
}
