import { formatClock, formatDate, SPANS } from "../dashboard/format.js";

const UNITS = SPANS.slice(1);

/**
 * How long something lasted, in its largest unit and the next, but without the seconds of minutes.
 * @param {number} milliseconds
 */
export function formatLength(milliseconds) {
  const seconds = Math.max(Math.round(milliseconds / 1000), 1);
  const first = UNITS.findIndex(([, length]) => seconds >= length);
  const [[name, length], next] = [UNITS[first], UNITS[first + 1]];
  const rest = first < 2 ? Math.floor((seconds % length) / next[1]) : 0;
  return `${Math.floor(seconds / length)} ${name}${rest ? ` ${rest} ${next[0]}` : ""}`;
}

/**
 * The time of day, and the date unless that is today's.
 * @param {number} time
 * @param {number} now
 * @param {string | null} zone
 */
export function formatMoment(time, now, zone) {
  const day = formatDate(time, zone);
  return `${day === formatDate(now, zone) ? "" : `${day}, `}${formatClock(time, zone)}`;
}
