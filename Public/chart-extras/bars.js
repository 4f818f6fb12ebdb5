import { extent } from "../dashboard/board/geometry.js";

/**
 * How many rows there would be room for in `length`, if all were as close as the closest two.
 * @param {number[]} places
 * @param {number} length
 * @param {Charts.ChartData} data
 */
export function bandCount(places, length, { span }) {
  // A query's last step is often a part of one, up to now.
  const steps = places
    .slice(1, span && places.length > 3 ? -1 : undefined)
    .map((place, n) => place - places[n] || null);
  return length / Math.min(extent(steps)[0], span && places.length < 2 ? span / 100 : Infinity) + 1;
}

/**
 * @param {Charts.Line} line
 * @param {Charts.Brush} brush
 * @param {Charts.Line[]} all That are drawn as bars. They stand side by side, but those of one stack share a place.
 */
export function paintBars(line, { context, subject: { em }, frame: { xs, band }, y, runs }, all) {
  const placeOf = (/** @type {Charts.Line} */ { bases, isRight, index }) => (bases ? `${!isRight}` : index);
  const places = [...new Set(all.map(placeOf))];
  const slot = Math.min((band * 0.76) / places.length, 6 * em);
  const width = Math.max(slot * 0.92, 1);
  const shift = slot * (places.indexOf(placeOf(line)) - (places.length - 1) / 2) - width / 2;
  context.globalAlpha = line.isDashed ? 0.55 : 1;
  for (const run of runs)
    for (const n of run) {
      const [base, end] = [y(line.bases ? line.bases[n] : 0), y(Number(line.tops[n]))];
      context.fillRect(xs[n] + shift, end, width, base - end);
    }
  context.globalAlpha = 1;
}
