import { formatAge, formatClock, formatDate, formatTime, zoneOffset } from "../dashboard/format.js";
import { t } from "../runtime/kit.js";

/**
 * When a row is due or was: "Today", "in 2 h", "Sun 08:00".
 * @param {number} time For a whole day, its midnight in UTC.
 * @param {boolean | undefined} isDay
 * @param {number} now
 * @param {string | null} zone
 */
export function formatWhen(time, isDay, now, zone) {
  if (!isDay && time < now + 6 * 36e5) return formatAge(time, now, zone);
  const clock = time + (isDay ? 0 : zoneOffset(time, zone));
  const days = Math.floor(clock / 864e5) - Math.floor((now + zoneOffset(now, zone)) / 864e5);
  const day =
    days > 0 && days < 7 ? formatTime(clock, { weekday: "short" }, "UTC") : formatDate(clock, "UTC");
  if (isDay) return [t("Yesterday"), t("Today"), t("Tomorrow")][days + 1] || day;
  return days ? `${day} ${formatClock(time, zone)}` : formatAge(time, now);
}
