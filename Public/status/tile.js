import { setLevelMark } from "../dashboard/board/health.js";
import { formatNumber } from "../dashboard/format.js";
import { rowIcon } from "../groups/row-icon.js";
import { setRouteLink } from "../links/route-link.js";
import { h, icon, setAttributes, setText, t, updateList } from "../runtime/kit.js";

/** @typedef {import("./types").Check} Check */

/**
 * What was up when last heard of is not known to be up now. Checks that age by themselves say so themselves.
 * @param {Check[]} checks
 * @param {import("../dashboard/board/health.js").State["health"]} health
 * @returns {Check[]}
 */
export function aged(checks, health) {
  const isOld = (health.stale && !checks.some(({ stale }) => stale)) || health.error;
  return checks.map((check) => (isOld && check.level === "ok" ? { ...check, level: "unknown" } : check));
}

/** @param {number} percent Which is rounded down, so that it is 100 only without any outage. */
export const formatUptime = (percent) => `${formatNumber(Math.floor(percent * 100) / 100)}%`;

/** @param {number | null} latency */
export const formatLatency = (latency) =>
  latency == null ? "" : formatNumber(latency, { unit: "milliseconds" });

/** @param {Scene} scene */
export function checkTile(scene) {
  const picture = rowIcon(scene);
  const mark = h("span.level-mark");
  const name = h("a.route", { dir: "auto" });
  const own = h("a.check-screen", { title: t("Uptime and outages") }, icon("forward"));
  const latency = h("span.caption");
  const facts = h("p.caption");
  const strip = h("div.check-strip", { "aria-hidden": "true" });
  const element = h(
    "li",
    h("div.check-name", mark, picture.element, h("strong.one-line", name), latency, own),
    facts,
    strip,
  );
  element.onfocus = () => element.scrollIntoView({ block: "nearest" });
  // A tile that took the focus first would move away from under the pointer.
  element.onmousedown = (event) => name.href && event.preventDefault();
  const isCauseCut = () =>
    element.tabIndex === 0 &&
    (!facts.offsetParent ||
      facts.scrollWidth > facts.clientWidth ||
      facts.scrollHeight > facts.clientHeight + 1);
  element.onclick = (event) => {
    if (isCauseCut() && element !== document.activeElement && event.detail > 0) {
      event.preventDefault();
      event.stopPropagation();
      element.focus();
    } else if (!(/** @type {Element} */ (event.target).closest("a"))) (own.hidden ? name : own).click();
  };
  return {
    element,
    /** @param {Check} check */
    update(check) {
      element.dataset.level = check.level;
      setLevelMark(mark, check.level);
      setText(name, check.name);
      picture.update(check.name);
      /** @type {string | undefined} */
      const base = scene.get("state").rowsAt;
      const screen = base && `${base}${base.includes("?") ? "&" : "?"}row=${encodeURIComponent(check.name)}`;
      setRouteLink(name, check.route || screen);
      setRouteLink(own, check.route && screen);
      own.hidden = !own.href;
      element.classList.toggle("linked", Boolean(name.href));
      setText(latency, formatLatency(check.latency));
      const cause = check.level !== "ok" && (check.detail || (check.stale && t("Stale")));
      // The focus, from the keyboard or a first tap, shows the cause whole.
      setAttributes(element, { tabindex: cause ? 0 : null });
      const detail = cause || check.detail;
      const known = [
        detail && detail.replace(/\.$/, ""),
        check.uptime != null && t("{0} up", formatUptime(check.uptime)),
        check.certificateDays != null &&
          t("certificate {0} d", formatNumber(Math.floor(check.certificateDays))),
      ];
      setText(facts, known.filter(Boolean).join(" · "));
      element.title = [check.name, facts.textContent].filter(Boolean).join(": ");
      setStrip(strip, check.strip);
    },
  };
}

/**
 * @param {HTMLElement} strip
 * @param {(number | null)[] | null | undefined} shares
 */
export function setStrip(strip, shares) {
  strip.hidden = !shares;
  updateList(strip, shares || [], (_, index) => index, stripSlot);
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
