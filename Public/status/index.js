import { defineWidget } from "../dashboard/board/frame.js";
import { setLevelMark } from "../dashboard/board/health.js";
import { onResize } from "../dashboard/board/resize.js";
import { setRouteLink } from "../dashboard/board/route-link.js";
import { formatNumber } from "../dashboard/format.js";
import { h, setAttributes, setText, updateList } from "../runtime/vitrine.js";

/**
 * @typedef {object} Check
 * @property {string} key
 * @property {string} name
 * @property {import("../dashboard/board/health.js").Level} level
 * @property {number | null} latency
 * @property {string | null} detail
 * @property {number | null} certificateDays
 * @property {boolean} [stale]
 * @property {string} [route]
 * @property {number | null} uptime
 * @property {(number | null)[] | null} strip
 */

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
    for (const economy of ECONOMIES) list.classList.toggle(economy, isFull());
    list.scrollTop = scrollTop;
  };
  onResize(scene, list, fit);
  return {
    element: list,
    /** @param {{ checks: Check[] }} data */
    update({ checks }, { health }) {
      // What was up when last heard of is not known to be up now. Checks that age by themselves say so themselves.
      const isOld = (health.stale && !checks.some(({ stale }) => stale)) || health.error;
      /** @type {Check[]} */
      const shown = checks.map((check) =>
        isOld && check.level === "ok" ? { ...check, level: "unknown" } : check,
      );
      updateList(list, shown, ({ key }) => key, checkTile);
      fit();
    },
  };
});

function checkTile() {
  const mark = h("span.level-mark");
  const name = h("a.route");
  const latency = h("span.caption");
  const facts = h("p.caption");
  const strip = h("div.check-strip", { "aria-hidden": "true" });
  const element = h("li", h("div.check-name", mark, h("strong.one-line", name), latency), facts, strip);
  element.onfocus = () => element.scrollIntoView({ block: "nearest" });
  return {
    element,
    /** @param {Check} check */
    update(check) {
      element.dataset.level = check.level;
      setLevelMark(mark, check.level);
      setText(name, check.name);
      setRouteLink(name, check.route);
      setText(latency, check.latency == null ? "" : formatNumber(check.latency, { unit: "milliseconds" }));
      const cause = check.level !== "ok" && (check.detail || (check.stale && "Stale"));
      // The focus, from a tap or the keyboard, shows the cause whole.
      setAttributes(element, { tabindex: cause ? 0 : null });
      const detail = cause || check.detail;
      const known = [
        detail && detail.replace(/\.$/, ""),
        check.uptime != null && `${formatNumber(Math.floor(check.uptime * 100) / 100)}% up`,
        check.certificateDays != null && `certificate ${formatNumber(Math.floor(check.certificateDays))} d`,
      ];
      setText(facts, known.filter(Boolean).join(" · "));
      element.title = [check.name, facts.textContent].filter(Boolean).join(": ");
      strip.hidden = !check.strip;
      updateList(strip, check.strip || [], (_, index) => index, stripSlot);
    },
  };
}

function stripSlot() {
  const element = h("i");
  return {
    element,
    /** @param {number | null} share */
    update(share) {
      element.className = share === null ? "" : share >= 1 ? "up" : share >= 0.5 ? "partly" : "down";
    },
  };
}
