/** The sizes that a kiosk tries first, so that large tiles read from afar. */
const ENLARGEMENTS = ["1.8em", "1.5em", "1.25em"];
/** What tiles do without, in turn: the ends of their causes, and then all their details. */
const ECONOMIES = [[], ["terse"], ["terser"], ["crowded"]];
/** Before each next economy, more columns are tried, with the latency beside the name, beneath it and left out. */
const WIDTHS = [[], ["narrow"], ["narrow", "stacked"], ["narrow", "untimed"]];
/** Small tiles with a name and a strip, and those with a name alone. */
const PACKED = ["crowded", "packed"];
const BARE = [...PACKED, "bare"];
/** All that a status page gives up before it scrolls. */
const LOW = ["low"];
const CLASSES = ["overflowing"].concat(...ECONOMIES, ...WIDTHS, BARE, LOW);

/**
 * Gives a list of checks the fullest look in which all of them fit.
 * @param {HTMLElement} list
 */
export function fitChecks(list) {
  // A check that has been opened stays where it is while it is read.
  if (list.querySelector(":focus")) return;
  // On a phone its content sets its height, and a lower look that is only tried would move the page's scroll.
  list.style.minHeight = `${list.offsetHeight}px`;
  tryLooks(list);
  list.style.minHeight = "";
}

/** @param {HTMLElement} list */
function tryLooks(list) {
  /** @param {string[]} look */
  const fitsAs = (look) => {
    for (const name of CLASSES) list.classList.toggle(name, look.includes(name));
    return list.scrollHeight <= list.clientHeight + 1;
  };
  const areNamesWhole = () =>
    [list, ...list.querySelectorAll("strong")].every((line) => line.scrollWidth <= line.clientWidth);
  /** @param {string} size */
  const fitsAt = (size) => {
    list.style.fontSize = size;
    return fitsAs([]) && areNamesWhole();
  };

  if (list.closest(".kiosk") && ENLARGEMENTS.some(fitsAt)) return;
  list.style.fontSize = "";
  if (fitsAs([])) return;
  // Each try lays out every tile, so the tightest comes next, which spares hundreds of checks the others.
  const isInRows = list.matches(".in-rows");
  if (!fitsAs(isInRows ? LOW : BARE) || isInRows) return;
  for (const economy of ECONOMIES)
    for (const width of WIDTHS)
      if (fitsAs([...economy, ...width]) && (width.length === 0 || areNamesWhole())) return;
  [PACKED, BARE].some(fitsAs);
}
