import {
  BINARY,
  formatClock,
  formatNumber,
  formatTime,
  SECONDS_IN_UNIT,
  zoneOffset,
} from "../dashboard/format.js";

/** @typedef {{ value: number, label: string }} Tick */

const DAY = 86400;
/** The steps, in seconds, that people count time in. */
const TIME_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200, DAY];

/** @param {number} least */
export function decimalStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 2.5, 5].find((factor) => factor * power >= least * 0.999) || 10);
}

/**
 * The first step from `least` up that is round in this unit.
 * @param {number} least
 * @param {string} unit
 */
function roundStep(least, unit) {
  const seconds = SECONDS_IN_UNIT[unit];
  if (least * seconds > 1) {
    return (
      (TIME_STEPS.find((step) => step >= least * seconds) || DAY * decimalStep((least * seconds) / DAY)) /
      seconds
    );
  }
  if (/^(bytes|bits)/.test(unit) && least < 1) return 1;
  if (!BINARY[unit] || least < 1) return decimalStep(least);
  const multiple = 1024 ** Math.floor(Math.log2(least) / 10);
  return least / multiple > 200 ? 2 ** Math.ceil(Math.log2(least)) : multiple * decimalStep(least / multiple);
}

/**
 * @param {number} low
 * @param {number} high
 * @param {number} step
 */
export function multiples(low, high, step) {
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.min(Math.floor(high / step + 1e-9) - first + 1, 100);
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(14)));
}

/**
 * A scale that holds `low` to `high` and ends on round values, unless `min` or `max` fixes an end.
 * @param {number} low
 * @param {number} high
 * @param {number} count About how many intervals there is room for.
 * @param {{ min?: number | null, max?: number | null, format?: Format }} options
 */
export function valueScale(low, high, count, { min, max, format = {} }) {
  let [from, to] = [min == null ? low : min, max == null ? high : max];
  if (!(to - from > Math.abs(to) * 1e-12)) {
    const room = Math.abs(max == null ? from : to) / 10 || 1;
    if (max == null) to = from + room;
    if (min == null && (from !== 0 || max != null)) from = Math.min(from, to) - room;
  }
  const step = roundStep(to / count - from / count, format.unit || "");
  if (min == null) from = Math.max(Math.floor(from / step) * step, -Number.MAX_VALUE);
  if (max == null) to = Math.min(Math.ceil(to / step) * step, Number.MAX_VALUE);
  return { from, to, ticks: labelled(multiples(from, to, step), format) };
}

/**
 * Those that the ticks need, if a percentage's usual one would put 0.3% at 0.25.
 * @param {number[]} values
 * @param {string} [unit]
 */
function percentDecimals(values, unit = "") {
  if (!/^(%|percent)/.test(unit)) return undefined;
  const percents = values.map((value) => Number((value * (unit === "percentunit" ? 100 : 1)).toFixed(6)));
  const decimals = Math.max(...percents.map((value) => (String(value).split(".")[1] || "").length));
  return decimals > 1 ? decimals : undefined;
}

/**
 * @param {number[]} values
 * @param {Format} format
 * @returns {Tick[]}
 */
export function labelled(values, format) {
  // Words for one value can stand for it, unlike those for a range.
  const mappings = (format.mappings || []).filter(
    ({ numbers }) => numbers && numbers[0].low === numbers[0].high,
  );
  const plain = { ...format, decimals: percentDecimals(values, format.unit), mappings };
  // If one label is shortened, all are: 5K, 10K, 15K.
  const briefFrom = values.some((value) => Math.abs(value) >= 1e4) ? 1e3 : Infinity;
  /** @type {[decimals: number | undefined, briefFrom?: number][]} */
  const wordings = [[plain.decimals, briefFrom], [plain.decimals], [2], [4], [6]];
  for (const [decimals, brief] of wordings) {
    const ticks = values.map((value) => ({
      value,
      label: formatNumber(value, { ...plain, decimals }, brief),
    }));
    if (new Set(ticks.map(({ label }) => label)).size === ticks.length) return ticks;
  }
  return values.map((value) => ({ value, label: String(value) }));
}

/**
 * Ticks on the round minutes, hours, days or months of a zone's clocks.
 * @param {number} from
 * @param {number} to
 * @param {number} count
 * @param {string | null} zone
 * @returns {Tick[]}
 */
export function timeTicks(from, to, count, zone) {
  const least = (to - from) / 1000 / count;
  const step = 1000 * ([...TIME_STEPS, 2 * DAY, 7 * DAY, 14 * DAY].find((length) => length >= least) || 0);
  const offset = zoneOffset(to, zone);
  const shifts = zoneOffset(from, zone) !== offset || step === 0;
  const [start, end] = [from + (shifts ? zoneOffset(from, zone) : offset), to + offset];
  const months =
    [1, 2, 3, 6].find((n) => n * 31 * DAY >= least) || 12 * Math.ceil(decimalStep(least / 366 / DAY));
  /** @type {(clock: number) => number} */
  const monthOf = (clock) => (new Date(clock).getUTCFullYear() - 1970) * 12 + new Date(clock).getUTCMonth();
  const clocks = step
    ? multiples(start, end, step)
    : multiples(monthOf(start - 1) + 1, monthOf(end), months).map((month) => Date.UTC(1970, month));

  const ticks = clocks.map((clock) => {
    const value = clock - (shifts ? zoneOffset(clock - zoneOffset(clock - offset, zone), zone) : offset);
    return { value, label: timeLabel(clock, step), clock };
  });
  // Clocks that go forward skip an hour.
  return ticks.filter(({ value, clock }) => !shifts || value + zoneOffset(value, zone) === clock);
}

/**
 * @param {number} clock A zone's time, written as if it were UTC.
 * @param {number} step Zero for months and years.
 */
export function timeLabel(clock, step) {
  if (clock % (DAY * 1000) !== 0) return formatClock(clock, "UTC", { seconds: step < 60000 });
  if (step > 0) return formatTime(clock, { day: "numeric", month: "short" }, "UTC");
  return formatTime(
    clock,
    new Date(clock).getUTCMonth() === 0 ? { year: "numeric" } : { month: "short" },
    "UTC",
  );
}
