/**
 * @typedef {object} Layout
 * @property {number} columns
 * @property {number | null} rowHeight
 * @property {number[]} rows From the top: 0 for a heading, or else the number of rows that a section's widgets take.
 * @property {Record<string, number[]>} areas By scene: its column, row, width and height.
 */

/** In em: the usual row with its gap, the same on a compact wall, the gap of a finer grid, and a heading with its gap. */
const USUAL_ROW = 12;
const COMPACT_ROW = 7.5;
const FINE_GAP = 0.5;
const HEADING = 3;
/** A card below this height, or of which this many fit across, has little room to spare. */
const LOW = 10;
const NARROW = 8;
/** A kiosk shrinks a board to this many of the usual rows. One that has more is paged, and so can be larger. */
const MOST_ON_SCREEN = 6;
/** A finer grid has smaller cards, whose text could not be read at that size. */
const MOST_IF_FINE = 4.5;
const ROWS_OF_A_PAGE = 4;

/**
 * Puts the cards of the board that holds `controls` where the server has placed them.
 * @param {Scene} scene
 * @param {HTMLElement} controls
 */
export function followLayout(scene, controls) {
  /** @type {HTMLElement | null} */
  let grid = null;
  const again = () => grid && layOut(grid, scene.get("layout"));
  const arrivals = new MutationObserver(again);
  arrivals.observe(document.documentElement, { attributeFilter: ["data-density"] });
  scene.on("layout", (layout) => {
    grid = /** @type {HTMLElement} */ (controls.closest(".board")).querySelector(".board-grid");
    if (!grid) return;
    arrivals.observe(grid, { childList: true });
    layOut(grid, layout);
  });
  scene.onRemove(() => {
    arrivals.disconnect();
    if (grid) layOut(grid, null);
  });
}

/**
 * @param {HTMLElement} grid
 * @param {Layout | null} layout
 */
function layOut(grid, layout) {
  for (const name of ["arranged", "scrolls"]) grid.classList.toggle(name, Boolean(layout));
  if (!layout) {
    delete grid.dataset.cellsAcross;
    delete grid.dataset.cellsDown;
    return;
  }
  if (grid.classList.contains("fitted")) grid.style.fontSize = "";
  grid.classList.remove("fitted");
  const { columns, rowHeight, rows, areas } = layout;
  const usual = document.documentElement.dataset.density === "compact" ? COMPACT_ROW : USUAL_ROW;
  const row = rowHeight ? rowHeight / 16 + FINE_GAP : usual;
  const cellsDown = rows.reduce((sum, count) => sum + (count ? count * row : HEADING), 0) / USUAL_ROW;
  // A page has to hold any card, beneath its heading.
  const tallest = (Math.max(0, ...Object.values(areas).map((area) => area[3])) * row + HEADING) / USUAL_ROW;
  const isTall = cellsDown > (rowHeight ? MOST_IF_FINE : MOST_ON_SCREEN);
  Object.assign(grid.dataset, {
    cellsAcross: 4,
    cellsDown: ((isTall ? Math.max(ROWS_OF_A_PAGE, tallest) : Math.max(cellsDown, 1)) * USUAL_ROW) / usual,
  });
  grid.classList.toggle("fine", Boolean(rowHeight));
  grid.classList.toggle("tall", isTall);
  const tracks = rows.map((count) => (count ? `repeat(${count}, var(--track))` : "max-content"));
  grid.style.setProperty("--tracks-down", tracks.join(" "));
  grid.style.setProperty("--tracks-across", String(columns));
  grid.style.setProperty("--usual-row", `${usual}em`);
  grid.style.setProperty("--fine-row", `${row - FINE_GAP}em`);
  for (const card of /** @type {HTMLCollectionOf<HTMLElement>} */ (grid.children)) {
    const [column, top, width, height] = areas[card.dataset.scene || ""] || [];
    card.classList.toggle("low", height * row < LOW);
    card.classList.toggle("narrow", width * NARROW <= columns);
    card.style.setProperty(
      "--area",
      width ? `${top + 1} / ${column + 1} / span ${height} / span ${width}` : "auto",
    );
  }
}
