/**
 * Piles lines up, upwards and downwards from zero, on each axis by itself.
 * @param {Charts.Line[]} lines
 * @param {Charts.Subject} subject
 */
export function stack(lines, { data, rows }) {
  /** @type {Map<string, number[]>} */
  const piles = new Map();
  /** @type {(line: Charts.Line, value: number) => number[]} */
  const pileOf = ({ isRight, isBelow, pile }, value) => {
    const key = `${!isRight}${value < 0 || (value === 0 && Boolean(isBelow))}${pile}`;
    return (
      piles.get(key) ||
      /** @type {number[]} */ (
        piles
          .set(
            key,
            rows.map(() => 0),
          )
          .get(key)
      )
    );
  };
  const stacked = lines.filter(({ isApart }) => !isApart);
  const ownPiles = stacked.map((line) => {
    const values = data.joinsGaps && line.style !== "bar" ? bridged(line.tops, rows) : line.tops;
    const own = values.map((value) => pileOf(line, value || 0));
    line.bases = own.map((pile, n) => pile[n]);
    for (const [n, pile] of own.entries()) pile[n] += values[n] || 0;
    line.tops = values.map((value, n) => (value === null ? null : own[n][n]));
    return own;
  });
  if (data.stack !== "percent") return;
  stacked.forEach((line, index) => {
    /** @type {(value: number, row: number) => number} */
    const share = (value, n) => (value / Math.abs(ownPiles[index][n][n])) * 100 || 0;
    line.tops = line.tops.map((value, n) => (value === null ? null : share(value, n)));
    line.bases = (line.bases || []).map(share);
  });
}

/**
 * Series that have points at different times each need a height at the others' times.
 * @param {(number | null)[]} values
 * @param {Charts.Row[]} rows
 */
function bridged(values, rows) {
  const filled = [...values];
  let last = -1;
  values.forEach((value, next) => {
    if (value === null) return;
    for (let n = last + 1; last >= 0 && n < next; n += 1) {
      const part = (rows[n][0] - rows[last][0]) / (rows[next][0] - rows[last][0]) || 0;
      filled[n] = Number(values[last]) * (1 - part) + value * part;
    }
    last = next;
  });
  return filled;
}
