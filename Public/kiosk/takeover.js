import { formatAge, formatNumber, formatTime } from "../dashboard/format.js";
import { defineScene, h, hrefOf, icon, setText, t, updateList } from "../runtime/kit.js";
import { stayAwake } from "./screen.js";

/**
 * @typedef {object} Alert
 * @property {string} id
 * @property {string} title
 * @property {"critical" | "stale" | "missing" | "recovering"} reason
 * @property {number | string | null} value
 * @property {Format} format
 * @property {string | null} detail The cause.
 * @property {number} since
 * @property {string} route
 * @property {string | null} [timezone]
 */

/** @type {Record<Alert["reason"], (time: string) => string>} */
const REASONS = {
  critical: (time) => t("Critical since {0}", time),
  stale: (time) => t("Stale since {0}", time),
  missing: (time) => t("No value since {0}", time),
  recovering: (time) => t("Recovering; began {0}", time),
};

/**
 * What covers a dark screen wakes it, unless this is a mirror of that.
 * @param {Scene} scene
 */
function wake(scene) {
  if (scene.session.send) scene.onRemove(stayAwake());
}

/**
 * Adds the alerts to `view`, each with its title, its value, since when and why.
 * @param {Scene} scene
 * @param {HTMLElement} view
 * @param {boolean} isLinked
 */
function showAlerts(scene, view, isLinked) {
  const list = h("ul");

  /** @param {Alert} alert */
  function makeRow({ id, reason }) {
    const [title, value, since, detail] = [h("a"), h("strong"), h("span"), h("p")];
    const button = h(
      "button",
      { type: "button", onclick: () => scene.send("acknowledge", id) },
      t("Acknowledge"),
    );
    /** @param {Alert} alert */
    const update = (alert) => {
      setText(title, alert.title);
      if (isLinked) title.href = hrefOf(alert.route);
      setText(value, alert.value === null ? "" : formatNumber(alert.value, alert.format));
      const time = formatTime(alert.since, { hour: "numeric", minute: "2-digit" }, alert.timezone);
      setText(since, `${REASONS[alert.reason](time)}, ${formatAge(alert.since, scene.now())}`);
      setText(detail, alert.detail);
      detail.hidden = !alert.detail;
      button.hidden = !scene.accepts("acknowledge");
    };
    const parts = [icon(reason === "recovering" ? "ok" : "critical"), title, value, since, detail];
    // In the banner the button floats beside the title, so it has to come first.
    return { element: h(`li.${reason}`, ...(isLinked ? [button, ...parts] : [...parts, button])), update };
  }

  function draw() {
    /** @type {Alert[]} */
    const alerts = scene.get("alerts") || [];
    updateList(list, alerts, ({ id, reason }) => `${id} ${reason}`, makeRow);
    view.classList.toggle(
      "recovering",
      alerts.length > 0 && alerts.every(({ reason }) => reason === "recovering"),
    );
    list.style.setProperty("--share", String(Math.min(2.2, 10 / alerts.length)));
    list.classList.toggle("several", alerts.length > 1);
  }

  scene.on("alerts", draw);
  scene.onTick(draw);
  view.append(list);
  return view;
}

defineScene("takeover", (scene) => {
  wake(scene);
  return showAlerts(scene, h("section.full-screen.takeover", h("h1.unseen", t("Alert"))), false);
});

defineScene("takeoverBanner", (scene) =>
  showAlerts(scene, h("aside.takeover-banner", { "aria-label": t("Alerts") }), true),
);

defineScene("message", (scene) => {
  wake(scene);
  const text = scene.text("text", h("h1", { dir: "auto" }));
  scene.on("text", (message) => text.classList.toggle("long", message.length > 80));
  return h("section.full-screen.message", text);
});
