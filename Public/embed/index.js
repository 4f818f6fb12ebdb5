import { setTheme } from "../dashboard/theme.js";
import { defineScene, h, said, setText } from "../runtime/kit.js";

/** The cell, in CSS pixels, in which a widget looks best at the usual font size. */
const CELL = { width: 240, height: 176 };
/** The smallest widget that can be read at the smallest font size. */
const LEAST = { width: 140, height: 125 };
/** A frame below this height has no room for padding. */
const TINY = 125;
/** The grid's padding on both sides, and a pixel for rounding. */
const MARGINS = 13;

defineScene("embed", (scene) => {
  const advice = h("p.notice");
  scene.on("alertMessage", (text) => setText(advice, said(text)));
  const element = h("div.embed.stack", advice, scene.slot("board"));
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
 * If none leaves every widget readable, the board keeps its usual layout and scrolls.
 * @param {HTMLElement} frame
 */
function fit(frame) {
  const grid = /** @type {HTMLElement | null} */ (frame.querySelector(".board-grid"));
  if (!grid || grid.matches(".arranged")) return;
  const cards = /** @type {HTMLElement[]} */ ([...grid.children]);
  grid.classList.add("fitted");
  // Chromium 69 shares out among rows only a height that is given. Flex still decides the real one.
  grid.style.height = `${frame.clientHeight}px`;
  const controls = /** @type {HTMLElement | null} */ (frame.querySelector(".board-controls"));
  const [width, height] = [frame.clientWidth, frame.clientHeight - (controls ? controls.offsetHeight : 0)];
  grid.classList.toggle("tiny", height < TINY);
  let best = { tracks: 0, scale: 0, merit: 0 };
  // The widest comes first and so wins a tie, since it keeps most of the board's own layout.
  for (const tracks of [4, 3, 2, 1]) {
    grid.style.setProperty("--tracks", String(tracks));
    for (const card of cards) span(card, tracks);
    const rows = getComputedStyle(grid).gridTemplateRows.split(" ").length;
    const scale = Math.min(width / tracks / CELL.width, height / rows / CELL.height);
    const merit = scale * (cellsUsed(cards, tracks) / (tracks * rows)) ** 2;
    // Scrolling would not help a widget that has the frame's whole width or height already.
    const isReadable = cards.every(
      (card) =>
        card.offsetWidth >= Math.min(LEAST.width, width - MARGINS) &&
        card.offsetHeight >= Math.min(LEAST.height, height - MARGINS),
    );
    if (isReadable && merit > best.merit) best = { tracks, scale, merit };
  }
  grid.classList.toggle("fitted", best.tracks > 0);
  grid.style.setProperty("--tracks", String(best.tracks));
  // In a window of its own, growing with that would undo the browser's zoom.
  const largest = window.top === window ? 1 : 1.4;
  grid.style.fontSize = best.tracks ? `${Math.min(Math.max(best.scale, 0.75), largest)}rem` : "";
  for (const card of cards) span(card, best.tracks);
}

/**
 * @param {HTMLElement[]} cards
 * @param {number} tracks
 */
function cellsUsed(cards, tracks) {
  return cards.reduce((sum, { style }) => {
    const [columns, rows] = ["--columns", "--rows"].map((name) => Number(style.getPropertyValue(name) || 1));
    return sum + Math.min(columns, tracks) * rows;
  }, 0);
}

/**
 * @param {HTMLElement} card
 * @param {number} tracks
 */
function span(card, tracks) {
  card.style.setProperty("--span", String(Math.min(Number(card.dataset.columns || 1), tracks)));
}
