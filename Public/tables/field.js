import { formatNumber, formatTime } from "../dashboard/format.js";
import { mapped } from "../dashboard/mappings.js";

const ISO_TIME = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:?\d\d)$/;

/**
 * A value of a table's row. Only a date with a time and a zone names a moment, so other dates stay as written.
 * @param {unknown} value
 * @param {Format | null} format
 * @param {Intl.DateTimeFormatOptions} [more] Further parts of a moment.
 */
export function formatField(value, format, more) {
  // A whole number without a format may be a year, a port or an id, which take no separators.
  const isBare = Object.keys(format || {}).every((key) => key === "mappings");
  if (Number.isInteger(value) && isBare) return mapped(value, format, "text") || String(value);
  const time = ISO_TIME.test(String(value)) ? Date.parse(String(value)) : Number.NaN;
  if (Number.isNaN(time)) return formatNumber(value, format);
  return formatTime(
    time,
    { day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit", ...more },
    document.documentElement.dataset.timezone,
  );
}
