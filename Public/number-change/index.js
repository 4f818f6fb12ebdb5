import { formatClock, formatNumber, formatTime } from "../dashboard/format.js";
import { setText, t } from "../runtime/kit.js";

/**
 * Says how far a number has risen or fallen, and since when.
 * @param {HTMLElement} change
 * @param {any} data
 * @param {Scene} scene
 */
export function setChange(change, data, scene) {
  const { timezone } = scene.get("state");
  const isAbsolute = data.difference != null;
  const size = isAbsolute ? data.difference : data.change * 100;
  const format = /^(%|percent)$/.test(data.format.unit) ? { unit: "pt" } : { ...data.format, mappings: [] };
  const from = data.changeSince;
  const isRecent = scene.now() - from < 864e5;
  const start = isRecent
    ? formatClock(from, timezone)
    : formatTime(from, { day: "numeric", month: "short" }, timezone);
  const amount = (size > 0 ? "+" : "") + formatNumber(size, isAbsolute ? format : { unit: "%" }, 1e4);
  change.dataset.direction = size > 0 ? "up" : size < 0 ? "down" : "none";
  setText(change, from ? t("{0} since {1}", amount, start) : amount);
}
