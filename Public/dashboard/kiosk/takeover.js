import { defineScene, h, hrefOf, icon, setText, updateList } from "../../runtime/vitrine.js";
import { formatAge, formatNumber, formatTime } from "../format.js";

/** @typedef {import("../../runtime/vitrine.js").Scene} Scene */
/**
 * @typedef {object} Alert
 * @property {string} id
 * @property {string} title
 * @property {"critical" | "stale" | "recovering"} reason
 * @property {number | string | null} value
 * @property {import("../format.js").Format} format
 * @property {number} since
 * @property {string} route
 * @property {string | null} [timezone]
 */

const REASONS = { critical: "Critical since", stale: "Stale since", recovering: "Recovering; began" };

/**
 * The alerts, each with its title, its value and since when.
 * @param {Scene} scene
 * @param {boolean} isLinked
 */
function alertList(scene, isLinked) {
  const list = h("ul");

  /** @param {Alert} alert */
  function makeRow({ id }) {
    const [title, value, since] = [h("a"), h("strong"), h("span")];
    const button = h(
      "button",
      { type: "button", onclick: () => scene.send("acknowledge", id) },
      "Acknowledge",
    );
    /** @param {Alert} alert */
    const update = (alert) => {
      setText(title, alert.title);
      if (isLinked) title.href = hrefOf(alert.route);
      setText(value, alert.value === null ? "" : formatNumber(alert.value, alert.format));
      const time = formatTime(alert.since, { hour: "numeric", minute: "2-digit" }, alert.timezone);
      setText(since, `${REASONS[alert.reason]} ${time}, ${formatAge(alert.since, scene.now())}`);
      button.hidden = !scene.accepts("acknowledge");
    };
    return { element: h("li", icon("critical"), title, value, since, button), update };
  }

  function draw() {
    /** @type {Alert[]} */
    const alerts = scene.get("alerts") || [];
    updateList(list, alerts, (alert) => alert.id, makeRow);
    list.style.setProperty("--count", String(alerts.length));
    list.classList.toggle("several", alerts.length > 1);
  }

  scene.on("alerts", draw);
  scene.onTick(draw);
  return list;
}

defineScene("takeover", (scene) =>
  h("section.full-screen.takeover", h("h1.unseen", "Alert"), alertList(scene, false)),
);

defineScene("takeoverBanner", (scene) =>
  h("aside.takeover-banner", { "aria-label": "Alerts" }, alertList(scene, true)),
);

defineScene("message", (scene) => {
  const text = scene.text("text", h("h1"));
  scene.on("text", (message) => text.classList.toggle("long", message.length > 80));
  return h("section.full-screen.message", text);
});
