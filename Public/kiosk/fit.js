/** The cell, in em, that widgets are designed for. */
const CELL = { width: 20, height: 12.5 };
const COMPACT_CELL = { width: 24, height: 7.8 };

/**
 * Scales the board inside `container`, whose rows already share the screen, so that its text suits its cells.
 * @param {HTMLElement} container
 */
export function fitBoard(container) {
  const grid = /** @type {HTMLElement | null} */ (container.querySelector(".board-grid"));
  if (!grid || !grid.firstElementChild) return;
  // Chromium 69 shares out among rows only a height that is given. Flex still decides the real one.
  if (grid.style.height !== `${grid.clientHeight}px`) grid.style.height = `${grid.clientHeight}px`;
  const style = getComputedStyle(grid);
  // A grid of the board's own says how many of the usual cells it comes to.
  const { cellsAcross, cellsDown } = grid.dataset;
  const width = grid.clientWidth / Number(cellsAcross || style.gridTemplateColumns.split(" ").length);
  const height = grid.clientHeight / Number(cellsDown || style.gridTemplateRows.split(" ").length);
  const cell = document.documentElement.dataset.density === "compact" ? COMPACT_CELL : CELL;
  const size = `${Math.floor(Math.min(width / cell.width, height / cell.height))}px`;
  if (grid.style.fontSize !== size) grid.style.fontSize = size;
}

/**
 * Shows the next part of everything that is too long. At its end it goes back to the top, and hears `lastpage`.
 * @param {HTMLElement} container
 */
export function turnPages(container) {
  for (const list of container.querySelectorAll(
    ".scrolls:not(.arranged):not(.stays), .layer:not([data-layer=board])",
  )) {
    if (list.scrollTop + list.clientHeight < list.scrollHeight - 2) {
      list.scrollTop = nextPage(list);
    } else {
      list.scrollTop = 0;
      list.dispatchEvent(new Event("lastpage"));
    }
  }
}

/**
 * Where the first row that is not shown whole begins. Without rows, an overlap keeps a line from being missed.
 * @param {Element} list
 */
function nextPage(list) {
  const head = list.querySelector("thead");
  const starts = /** @type {HTMLElement[]} */ ([...list.querySelectorAll(".cut")])
    .map((row) => row.offsetTop - (head ? head.offsetHeight : 0))
    .filter((start) => start > list.scrollTop + 2);
  return starts.length > 0 ? Math.min(...starts) : list.scrollTop + list.clientHeight * 0.8;
}
