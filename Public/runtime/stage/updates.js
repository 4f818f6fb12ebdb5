/** @type {Map<string, (old: any, event: any) => unknown>} How each kind of event makes an Output's next value. */
export const updates = new Map()
  .set("output", /** @type {(old: unknown, event: any) => unknown} */ (_, event) => event.value)
  .set("append", appended)
  .set("patch", patched)
  .set("columns", withColumns);

/**
 * @param {unknown[] | undefined} series
 * @param {{ value: unknown[], keep: number }} event
 */
function appended(series, { value, keep }) {
  const longer = (series || []).concat(value);
  return longer.slice(Math.max(longer.length - keep, 0));
}

/**
 * Parts that have not changed stay the same objects, which lets a view skip them.
 * @param {unknown} object
 * @param {{ value: [path: string[], value: unknown][] }} event
 */
function patched(object, { value: changes }) {
  /** @type {(old: any, path: string[], value: unknown) => unknown} */
  const set = (old, [key, ...rest], value) =>
    key === undefined ? value : { ...old, [key]: set(old[key], rest, value) };
  return changes.reduce((old, [path, value]) => set(old, path, value), object);
}

/**
 * @param {unknown[][] | undefined} rows
 * @param {{ value: { drop: number, keep: number, x: string | unknown[], columns: any[] } }} event
 */
function withColumns(rows, { value: { drop, keep, x, columns } }) {
  let place = 0;
  const places = typeof x === "string" ? unpack([0, x]).map((step) => (place += Number(step))) : x;
  const figures = columns.map((column) => column.plain || unpack(column));
  const added = places.map((place, row) => [place, ...figures.map((column) => column[row])]);
  return (rows || []).slice(drop, drop + keep).concat(added);
}

/** @param {[decimals: number, text: string]} column */
function unpack([decimals, text]) {
  const power = Number(`1e${decimals}`);
  const figures = [];
  let [last, code, weight] = [0, 0, 1];
  for (let index = 0; index < text.length; index += 1) {
    const character = text.charCodeAt(index);
    const continues = character >= 94;
    code += (character - (continues ? 94 : 48)) * weight;
    weight *= 32;
    if (continues) continue;
    last += code % 2 ? (code - 1) / 2 : -code / 2;
    figures.push(code === 0 ? null : last / power);
    [code, weight] = [0, 1];
  }
  return figures;
}
