import { setAttributes } from "../../runtime/dom.js";
import { defineScene, h } from "../../runtime/vitrine.js";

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
 * Chooses the number of columns that leaves the cells largest, and a font size to suit them.
 * @param {HTMLElement} frame
 */
function fit(frame) {
  const grid = /** @type {HTMLElement | null} */ (frame.querySelector(".board-grid"));
  if (!grid) return;
  let best = { tracks: 1, scale: 0 };
  for (const tracks of [1, 2, 3, 4]) {
    grid.style.setProperty("--tracks", String(tracks));
    const rows = getComputedStyle(grid).gridTemplateRows.split(" ").length;
    const scale = Math.min(frame.clientWidth / tracks / CELL.width, frame.clientHeight / rows / CELL.height);
    // Of two that are about as good, the wider keeps more of the board's own layout.
    if (scale > best.scale * 0.99 && tracks <= widthOf(grid)) best = { tracks, scale };
  }
  grid.style.setProperty("--tracks", String(best.tracks));
  grid.style.fontSize = `${16 * Math.min(Math.max(best.scale, 0.7), 1.4)}px`;
}

/**
 * How many columns the widgets would take in one row.
 * @param {HTMLElement} grid
 */
function widthOf(grid) {
  return [...grid.children].reduce((sum, card) => sum + Number(card.getAttribute("data-columns") || 1), 0);
}
