import { ownRunReports } from "../actions/parts.js";
import { defineWidget } from "../dashboard/board/frame.js";
import { setLevelMark } from "../dashboard/board/health.js";
import { wholeRows } from "../groups/whole-rows.js";
import { h, setText, t, updateList } from "../runtime/kit.js";
import { fitChecks } from "./fit.js";
import { formatLength } from "./spans.js";
import { aged, checkTile } from "./tile.js";

/** @typedef {import("./types").Check} Check */
/** @typedef {{ key: string, make: () => import("../runtime/dom.js").Row<any>, item: unknown }} Entry */

defineWidget("status", (scene) => {
  const list = h("ul.checks.scrolls");
  const rows = wholeRows(scene, list, { makeRoom: () => fitChecks(list) });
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
        const members = shown.filter((check) => check.group === group);
        if (group) entries.push({ key: `group ${group}`, make: heading, item: { group, members } });
        for (const item of members) entries.push({ key: `check ${item.key}`, make: tile, item });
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
  /** @param {{ group: string, members: Check[] }} data */
  const update = ({ group, members }) => {
    setText(element, group);
    element.classList.toggle("none-well", !members.some(({ level }) => level === "ok"));
  };
  return { element, update };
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
