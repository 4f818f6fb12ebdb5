import { labelled, multiples } from "../charts/scales.js";
import { BINARY } from "../dashboard/format.js";

/** @type {typeof import("../charts/scales.js").valueScale} Its ticks are powers of ten, or for bytes of two. */
export const logScale = (low, high, count, { min, max, format = {} }) => {
  const base = BINARY[format.unit || ""] ? 2 : 10;
  const power = (/** @type {number} */ value) => Number((Math.log(value) / Math.log(base)).toFixed(9));
  const from = min == null ? base ** Math.floor(power(Math.min(low, (max || Infinity) / base))) : min;
  const to =
    max == null ? Math.min(base ** Math.ceil(power(Math.max(high, from * 1.001))), Number.MAX_VALUE) : max;
  const powers = multiples(power(from), power(to), Math.ceil((power(to) - power(from)) / count));
  const values = powers.map((exponent) => Number((base ** exponent).toPrecision(15)));
  return {
    from,
    to,
    ticks:
      values.length > 1 ? values.map((value) => labelled([value], format)[0]) : labelled([from, to], format),
  };
};
