const PALETTE = ["blue", "cyan", "purple", "pink", "gray", "olive", "brown", "plum", "sky", "navy"];
const MOST_REMEMBERED = 5000;

/** @type {Map<string, number>} By widget and series, the longest unseen first. It outlasts a kiosk's turns. */
const remembered = new Map();

/**
 * A series keeps the colour that it had while others come and go. After ten the colours repeat, dashed.
 * @param {Scene} scene
 * @param {string[]} names
 * @param {(string | undefined)[]} given Those that the file has chosen.
 */
export function seriesColors(scene, names, given) {
  const widget = String(scene.get("state").detail).split("?")[0];
  const keys = names.map((name) => `${widget} ${name}`);
  const taken = new Set(given.map((color) => PALETTE.indexOf(color || "")));
  /** @type {(slot: number | undefined) => boolean} */
  const take = (slot) => slot !== undefined && !taken.has(slot) && Boolean(taken.add(slot));
  const areKept = keys.map((key, n) => Boolean(given[n]) || take(remembered.get(key)));
  return keys.map((key, n) => {
    let slot = (areKept[n] && remembered.get(key)) || 0;
    while (!areKept[n] && !take(slot)) slot += 1;
    remembered.delete(key);
    if (!given[n]) remembered.set(key, slot);
    if (remembered.size > MOST_REMEMBERED) remembered.delete([...remembered.keys()][0]);
    const place = slot % PALETTE.length;
    // The first few follow the accent.
    return {
      color: given[n] || (place < 4 ? `series-${place + 1}` : PALETTE[place]),
      isDashed: slot > place,
    };
  });
}
