import { LOCALE, t } from "../runtime/words.js";
import { mapped } from "./mappings.js";

/** @typedef {import("./types").Format} Format */
/** @typedef {import("./types").Piece} Piece */

/** @type {Record<string, string>} */
const METRIC = {
  "bits/s": "bit/s",
  decbytes: "B",
  decbits: "b",
  Bps: "B/s",
  bps: "b/s",
  pps: "p/s",
  hertz: "Hz",
};
/** @type {Record<string, string>} */
export const BINARY = { bytes: "B", "bytes/s": "B/s", binBps: "B/s" };
/** @type {Record<string, string>} */
const COUNTED = { short: "", reqps: " req/s", iops: " io/s", opm: " ops/min" };
/** @type {Record<string, string>} */
const SYMBOLS = { celsius: "°C", rotrpm: "rpm", none: "" };
/** @type {Record<string, string[]>} */
const TRUTHS = { bool: [t("False"), t("True")], bool_yes_no: [t("No"), t("Yes")] };
/** @type {Record<string, number>} */
export const SECONDS_IN_UNIT = { seconds: 1, dtdurations: 1, milliseconds: 0.001 };
/** @type {[name: string, seconds: number][]} */
export const SPANS = [
  [t("y"), 365 * 86400],
  [t("d"), 86400],
  [t("h"), 3600],
  [t("min"), 60],
  [t("s"), 1],
];

const BRIEF = { notation: "compact", maximumSignificantDigits: 4 };

/** @type {(text: string) => Piece} */
const figure = (text) => ({ text, isUnit: false });
/** @type {(text: string) => Piece} */
const unit = (text) => ({ text, isUnit: true });

/** @type {Map<string, any>} Making a formatter costs far more than using one. */
const formatters = new Map();

/**
 * @template Formatter
 * @param {new (locale: string | undefined, options: any) => Formatter} Kind
 * @param {object} options
 * @param {string} [locale]
 * @returns {Formatter}
 */
function formatter(Kind, options, locale = LOCALE) {
  const key = Kind.name + locale + JSON.stringify(options);
  if (!formatters.has(key)) formatters.set(key, new Kind(locale, options));
  return formatters.get(key);
}

/**
 * Up to two decimals, or three significant digits of a fraction, unless `decimals` says otherwise.
 * @param {number} value
 * @param {number} [decimals]
 * @param {object} [style]
 */
function digits(value, decimals, style) {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-6 && decimals == null))
    return Number(value.toPrecision(3)).toExponential();
  const places = decimals == null ? (size >= 1e4 ? 0 : 2) : decimals;
  const precision =
    decimals == null && size < 1
      ? { maximumSignificantDigits: 3 }
      : { minimumFractionDigits: decimals || 0, maximumFractionDigits: places };
  const roundsToZero = decimals != null && size < 0.5 / 10 ** decimals;
  return formatter(Intl.NumberFormat, { ...precision, ...style }).format(roundsToZero ? 0 : value || 0);
}

/**
 * Three significant digits, for measurements whose further digits are noise.
 * @param {number} value
 * @param {number} [decimals]
 */
function roughly(value, decimals) {
  const rounded = Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3));
  return figure(digits(decimals == null ? rounded : value, decimals));
}

/**
 * @param {number} seconds
 * @param {number} [decimals]
 * @returns {Piece[]}
 */
function duration(seconds, decimals) {
  if (seconds < 0) return [figure("-"), ...duration(-seconds, decimals)];
  if (seconds > 0 && seconds < 0.9995e-6) return [roughly(seconds * 1e9, decimals), unit(" ns")];
  if (seconds > 0 && seconds < 1e-4) return [roughly(seconds * 1e6, decimals), unit(" µs")];
  if (seconds > 0 && seconds < 0.9995) return [roughly(seconds * 1000, decimals), unit(" ms")];
  if (seconds < 59.95) return [roughly(seconds, decimals), unit(` ${t("s")}`)];
  const whole = Math.round(seconds);
  const index = SPANS.findIndex(([, span]) => whole >= span);
  const [[major, majorSpan], [minor, minorSpan]] = SPANS.slice(index);
  const rest = Math.floor((whole % majorSpan) / minorSpan);
  const pieces = [figure(digits(Math.floor(whole / majorSpan))), unit(` ${major}`)];
  return rest ? [...pieces, figure(` ${rest}`), unit(` ${minor}`)] : pieces;
}

/**
 * @param {number} value
 * @param {string} name
 * @param {number} [decimals]
 * @returns {Piece[] | null} Null for a unit that has no multiples.
 */
function inMultiples(value, name, decimals) {
  const [binary, metric, counted] = [BINARY, METRIC, COUNTED].map((units) => typeof units[name] === "string");
  if (!binary && !metric && !counted) return null;
  const step = binary ? 1024 : 1000;
  let power = 0;
  while (power < (counted ? 4 : 5) && Math.abs(value) / step ** power >= step - 0.5) power += 1;
  const prefix = (binary ? ",Ki,Mi,Gi,Ti,Pi" : metric ? ",k,M,G,T,P" : t(",K,M,B,T")).split(",")[power];
  const isWhole = power === 0 && /^bytes|^bits/.test(name);
  return [
    roughly(isWhole ? Math.round(value) : value / step ** power, decimals),
    unit(counted ? prefix + COUNTED[name] : ` ${prefix}${BINARY[name] || METRIC[name]}`),
  ];
}

/**
 * @param {number} value
 * @param {Format} format
 * @param {number} briefFrom
 * @returns {Piece[]}
 */
function measure(value, { unit: name = "", unitFirst, decimals }, briefFrom) {
  if (name === "milliseconds" && value === 0) return [figure("0"), unit(" ms")];
  if (SECONDS_IN_UNIT[name] > 0) return duration(value * SECONDS_IN_UNIT[name], decimals);
  const multiple = inMultiples(value, name, decimals);
  if (multiple) return multiple;
  if (name === "percentunit")
    return measure(Number((value * 100).toPrecision(15)), { unit: "%", decimals }, briefFrom);
  if (Array.isArray(TRUTHS[name])) return [figure(TRUTHS[name][Number(value !== 0)])];
  if (name === "dateTimeFromNow") return [figure(formatAge(value, Date.now()))];
  if (name === "dateTimeAsIso") {
    const clock = new Date(value + zoneOffset(value, document.documentElement.dataset.timezone || null));
    return [figure((clock.toJSON() || "–").replace("T", " ").slice(0, 19))];
  }
  // Where a browser or a language has no abbreviation, fewer digits would only be wrong ones.
  const parts = Math.abs(value) >= briefFrom ? formatter(Intl.NumberFormat, BRIEF).formatToParts(value) : [];
  const brevity = parts.some(({ type }) => /compact/.test(type)) ? BRIEF : {};
  if (isCurrency(name)) {
    const places = decimals == null && Math.abs(value) >= 0.01 && !Number.isInteger(value) ? 2 : decimals;
    return [figure(digits(value, places, { style: "currency", currency: name, ...brevity }))];
  }
  if (unitFirst) return [figure((value < 0 ? "-" : "") + name + digits(Math.abs(value), decimals, brevity))];
  const amount = figure(digits(value, decimals, brevity));
  if (name === "percent" || name === "%") {
    // Next to either end, rounding would turn "nearly" into "all" or "none".
    const size = Math.abs(value);
    const rounded =
      size > 99 && size < 100 ? Math.sign(value) * Math.min(size, 99.99) : Number(value.toFixed(1));
    return [decimals != null || size < 0.1 ? amount : figure(digits(rounded, undefined, brevity)), unit("%")];
  }
  const symbol = typeof SYMBOLS[name] === "string" ? SYMBOLS[name] : name;
  return symbol ? [amount, unit(` ${symbol}`)] : [amount];
}

/**
 * Any browser has a name for a real currency, and none for RPM.
 * @param {string} currency
 */
function isCurrency(currency) {
  if (!/^[A-Z]{3}$/.test(currency)) return false;
  return !digits(2, 0, { style: "currency", currency, currencyDisplay: "name" }).includes(currency);
}

/**
 * @param {unknown} value Text is shown as it is, and a missing value as a dash.
 * @param {Format | null} [format]
 * @param {number} [briefFrom] The size from which 12,000 is written 12K.
 * @returns {Piece[]}
 */
export function numberPieces(value, format, briefFrom = Infinity) {
  const words = mapped(value, format, "text");
  if (words !== undefined) return [figure(words)];
  if (value == null || value === "") return [figure("–")];
  const { prefix, suffix } = format || {};
  const pieces =
    typeof value === "number" ? measure(value, format || {}, briefFrom) : [figure(String(value))];
  return [unit(prefix || ""), ...pieces, unit(suffix || "")].filter(({ text }) => text);
}

/**
 * @param {unknown} value
 * @param {Format | null} [format]
 * @param {number} [briefFrom]
 */
export function formatNumber(value, format, briefFrom) {
  return numberPieces(value, format, briefFrom)
    .map(({ text }) => text)
    .join("");
}

/**
 * @param {number} time In milliseconds.
 * @param {Intl.DateTimeFormatOptions} options
 * @param {string | null} [timeZone] One that this browser does not know gives UTC, and says so.
 * @returns {string}
 */
export function formatTime(time, options, timeZone) {
  if (Number.isNaN(new Date(time).getTime())) return "–";
  try {
    return formatter(Intl.DateTimeFormat, { ...options, timeZone: timeZone || undefined }).format(time);
  } catch (_) {
    return `${formatTime(time, options, "UTC")} UTC`;
  }
}

/**
 * The time of day: "08:06" or "8:06 am".
 * @param {number} time
 * @param {string | null} timeZone
 * @param {{ seconds?: boolean, hour12?: boolean | null }} [options]
 */
export function formatClock(time, timeZone, { seconds, hour12 } = {}) {
  const usual = formatter(Intl.DateTimeFormat, { hour: "numeric" }).resolvedOptions();
  const isTwelve = hour12 == null ? usual.hour12 : hour12;
  // Old browsers know only hour12, by which new ones may write midnight as 24:00.
  const cycle = "hourCycle" in usual ? { hourCycle: isTwelve ? "h12" : "h23" } : { hour12: isTwelve };
  /** @type {object} */
  const hours = { hour: isTwelve ? "numeric" : "2-digit", ...cycle };
  return formatTime(time, { ...hours, minute: "2-digit", second: seconds ? "2-digit" : undefined }, timeZone);
}

/**
 * "5 min ago", or the date of what is more than a month away.
 * @param {number} time In milliseconds.
 * @param {number} now
 * @param {string | null} [zone]
 */
export function formatAge(time, now, zone) {
  const seconds = Math.abs(now - time) / 1000;
  if (seconds < 5) return t("just now");
  if (seconds > 31 * 86400) return formatDate(time, zone);
  const [name, span] = SPANS.filter(([, length]) => seconds >= length)[0];
  const age = `${Math.floor(seconds / span)} ${name}`;
  return time < now ? t("{0} ago", age) : t("in {0}", age);
}

/**
 * @param {number} time
 * @param {string | null} [zone]
 */
export function formatDate(time, zone) {
  return formatTime(time, { day: "numeric", month: "short", year: "numeric" }, zone);
}

/**
 * How far a zone's clocks are ahead of UTC at `time`, in milliseconds.
 * @param {number} time
 * @param {string | null} zone
 */
export function zoneOffset(time, zone) {
  try {
    const parts = {
      year: "numeric",
      month: "numeric",
      day: "numeric",
      hour: "numeric",
      minute: "numeric",
      second: "numeric",
    };
    const clock = formatter(Intl.DateTimeFormat, { ...parts, timeZone: zone || undefined }, "en-US").format(
      time,
    );
    return Math.round((Date.parse(`${clock.replace(/\s/g, " ")} UTC`) - time) / 60000) * 60000 || 0;
  } catch (_) {
    return 0;
  }
}
