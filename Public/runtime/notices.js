import { h, setText } from "./dom.js";
import { icon } from "./icons.js";
import { LOCALE, t } from "./words.js";

const TOAST_DURATION = 4500;
const MOST_TOASTS = 3;
// Lets a quick reconnection pass unseen.
const OFFLINE_GRACE = 1000;

/**
 * In the zone that an app has named in the root element's `data-timezone`, or else in the browser's.
 * @param {number} time
 */
function moment(time) {
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = { weekday: "short", hour: "numeric", minute: "2-digit", second: "2-digit" };
  const timeZone = document.documentElement.dataset.timezone || undefined;
  try {
    return new Date(time).toLocaleString(LOCALE, { ...parts, timeZone });
  } catch (_) {
    return new Date(time).toLocaleString(LOCALE, { ...parts, timeZoneName: "short" });
  }
}

/** What floats above the scenes: toasts, and word of a lost connection. */
export class Notices {
  constructor() {
    this.toasts = h("div.toasts", { role: "status" });
    this.offlineText = h("span");
    this.offlineTimer = 0;
    const offline = h("p.toast.offline-notice", { role: "alert" }, icon("warning"), this.offlineText);
    this.element = h("div.notices", this.toasts, offline);
  }

  /** @param {string} text */
  toast(text) {
    const toast = h("p.toast", text);
    this.toasts.append(toast);
    if (this.toasts.children.length > MOST_TOASTS) this.toasts.children[0].remove();
    setTimeout(() => toast.remove(), TOAST_DURATION);
  }

  /**
   * @param {number | null} since When the server was last heard, if ever.
   * @param {string} refusal The server's own reason, if it gave one.
   */
  showOffline(since, refusal) {
    const state = since ? t("Offline since {0}.", moment(since)) : t("Not connected.");
    setText(this.offlineText, `${state} ${refusal || t("Reconnecting…")}`);
    if (this.offlineTimer) return;
    this.offlineTimer = setTimeout(() => document.body.classList.add("offline"), OFFLINE_GRACE);
  }

  showOnline() {
    clearTimeout(this.offlineTimer);
    this.offlineTimer = 0;
    document.body.classList.remove("offline");
  }
}
