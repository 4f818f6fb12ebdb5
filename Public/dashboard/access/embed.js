import { defineScene, h, setAttributes } from "../../runtime/vitrine.js";

/** The cell, in CSS pixels, in which a widget looks best at the usual font size. */
const CELL = { width: 240, height: 150 };

defineScene("embed", (scene) => {
  const advice = scene.text("alertMessage", h("p.notice"));
  const element = h("div.embed.stack", advice, scene.slot("board"));
  /** @param {string | null} theme */
  const setTheme = (theme) => setAttributes(document.documentElement, { "data-theme": theme });
  const refit = () => fit(element);
  // A widget sets this with every state, so only a new value counts.
  const sizes = new MutationObserver((changes) => {
    if (changes.some(changesLayout)) refit();
  });
  sizes.observe(element, {
    subtree: true,
    childList: true,
    attributeFilter: ["data-columns"],
    attributeOldValue: true,
  });
  addEventListener("resize", refit);
  scene.on("theme", setTheme);
  scene.onRemove(() => {
    sizes.disconnect();
    removeEventListener("resize", refit);
    setTheme(null);
  });
  return element;
});

/** @param {MutationRecord} change */
function changesLayout({ type, target, oldValue }) {
  const element = /** @type {HTMLElement} */ (target);
  return type === "attributes" ? element.dataset.columns !== oldValue : element.matches(".board-grid");
}

/**
 * Chooses the number of columns that gives the largest cells and the fewest gaps, and a font size to suit.
 * @param {HTMLElement} frame
 */
function fit(frame) {
  const grid = /** @type {HTMLElement | null} */ (frame.querySelector(".board-grid"));
  if (!grid) return;
  // The widest comes first and so wins a tie, since it keeps most of the board's own layout.
  const layouts = [4, 3, 2, 1].map((tracks) => {
    grid.style.setProperty("--tracks", String(tracks));
    const rows = getComputedStyle(grid).gridTemplateRows.split(" ").length;
    const scale = Math.min(frame.clientWidth / tracks / CELL.width, frame.clientHeight / rows / CELL.height);
    return { tracks, scale, merit: scale * (cellsUsed(grid, tracks) / (tracks * rows)) ** 2 };
  });
  const best = layouts.reduce((best, layout) => (layout.merit > best.merit ? layout : best));
  grid.style.setProperty("--tracks", String(best.tracks));
  grid.style.fontSize = `${16 * Math.min(Math.max(best.scale, 0.7), 1.4)}px`;
}

/**
 * @param {HTMLElement} grid
 * @param {number} tracks
 */
function cellsUsed(grid, tracks) {
  return /** @type {HTMLElement[]} */ ([...grid.children]).reduce((sum, { style }) => {
    const [columns, rows] = ["--columns", "--rows"].map((name) => Number(style.getPropertyValue(name) || 1));
    return sum + Math.min(columns, tracks) * rows;
  }, 0);
}
