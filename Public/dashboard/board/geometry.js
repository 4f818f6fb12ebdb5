/** @param {(number | null)[]} values */
export function extent(values) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value !== null && value < low) low = value;
    if (value !== null && value > high) high = value;
  }
  return [low, high];
}

/**
 * Maps `from`…`to` onto `start`…`end`, and a span of nothing onto the middle. What lies beyond stays at that end.
 * @param {number} from
 * @param {number} to
 * @param {number} start
 * @param {number} end
 * @returns {(value: number) => number}
 */
export function projection(from, to, start, end) {
  return (value) => {
    const fraction = (value / 2 - from / 2) / (to / 2 - from / 2);
    return start + (end - start) * (Number.isFinite(fraction) ? Math.min(Math.max(fraction, 0), 1) : 0.5);
  };
}
