import { ownRunReports } from "../actions/parts.js";
import { defineWidget } from "../dashboard/board/frame.js";
import { setLevelMark } from "../dashboard/board/health.js";
import { wholeRows } from "../groups/whole-rows.js";
import { h, setText, t, updateList } from "../runtime/kit.js";
import { formatLength } from "./spans.js";
import { aged, checkTile } from "./tile.js";

/** @typedef {import("./types").Check} Check */
/** @typedef {{ key: string, make: () => import("../runtime/dom.js").Row<any>, item: unknown }} Entry */

/** The sizes that a kiosk tries first, so that large tiles read from afar. */
const ENLARGEMENTS = ["1.8em", "1.5em", "1.25em"];
/** Steps taken in turn until all checks fit: shorter causes, none, and names alone. */
const ECONOMIES = ["terse", "terser", "crowded", "packed"];

defineWidget("status", (scene) => {
  const list = h("ul.checks.scrolls");
  const isFull = () => list.scrollHeight > list.clientHeight + 1;
  /** @param {string} size */
  const fitsAt = (size) => {
    list.style.fontSize = size;
    const lines = [list, ...list.querySelectorAll("strong")];
    return !isFull() && lines.every((line) => line.scrollWidth <= line.clientWidth);
  };
  const makeRoom = () => {
    // A check that has been opened stays where it is while it is read.
    if (list.querySelector(":focus")) return;
    list.classList.remove(...ECONOMIES, "overflowing");
    if (!(list.closest(".kiosk") && ENLARGEMENTS.some(fitsAt))) list.style.fontSize = "";
    // A status page scrolls, and keeps its order.
    for (const economy of ECONOMIES) list.classList.toggle(economy, !list.matches(".in-rows") && isFull());
  };
  const rows = wholeRows(scene, list, { makeRoom });
  const tile = () => checkTile(scene);
  return {
    element: h("div.column.fluid", list, ownRunReports(scene), rows.footer),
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
      rows.update();
    },
  };
});

/** @param {Entry} entry */
function row({ make }) {
  const { element, update } = make();
  return { element, update: (/** @type {Entry} */ { item }) => update && update(item) };
}

function heading() {
  const element = h("li.check-heading.aside");
  return { element, update: (/** @type {string} */ group) => setText(element, group) };
}

/** All checks in one line. */
function total() {
  const [mark, text, period] = [h("span.level-mark"), h("strong"), h("span.caption")];
  /** @type {[level: Check["level"], words: (count: number) => string][]} */
  const faults = [
    ["critical", (count) => t("{0} down", count)],
    ["warning", (count) => t("{0} degraded", count)],
    ["unknown", (count) => t("{0} not known", count)],
  ];
  /** @param {{ checks: Check[], span?: number | null }} data */
  const update = ({ checks, span }) => {
    setText(period, span ? t("Uptime over {0}", formatLength(span)) : "");
    const found = faults
      .map(([level, words]) => ({
        level,
        words,
        count: checks.filter((check) => check.level === level).length,
      }))
      .filter(({ count }) => count > 0);
    setLevelMark(mark, found.length > 0 ? found[0].level : "ok");
    setText(text, found.map(({ count, words }) => words(count)).join(", ") || t("Everything is up"));
  };
  return { element: h("li.check-total.aside", mark, text, period), update };
}
