/** @typedef {{ card: HTMLElement, top: number, bottom: number, isHeading: boolean }} Box */

/** @type {Map<string, number>} By board, the page that it has got to. It outlasts a turn, so every page has its time. */
const reached = new Map();

/**
 * Shows one page of a board that is taller than the screen: whole cards, and no others.
 * @param {HTMLElement} container
 * @param {string} board
 * @param {{ turns?: boolean, isAttended?: boolean }} options Someone who is there scrolls for themselves.
 * @returns {string} Such as "2 / 5", or nothing where all is in sight.
 */
export function showPage(container, board, { turns, isAttended }) {
  for (const card of container.querySelectorAll(".off-page")) card.classList.remove("off-page");
  const grid = container.querySelector(".arranged.tall");
  if (!grid || isAttended) return "";
  const boxes = /** @type {HTMLElement[]} */ ([...grid.children])
    .map((card) => {
      const top = card.offsetTop;
      return { card, top, bottom: top + card.offsetHeight, isHeading: card.matches(".board-section") };
    })
    .sort((a, b) => a.top - b.top);
  const height = grid.clientHeight + 1;
  const starts = pageStarts(boxes, height);
  const asked = (reached.get(board) || 0) + (turns ? 1 : 0);
  const page = asked < starts.length ? asked : 0;
  // While a board's cards are arriving, it has too few pages.
  if (turns) reached.set(board, page);
  grid.scrollTop = starts[page] || 0;

  const from = grid.scrollTop - 1;
  // A card that no page could hold is better cut than never seen.
  const fits = (/** @type {Box} */ { top, bottom }) =>
    bottom - top > height || (top >= from && bottom <= from + height + 1);
  boxes.forEach((box, n) => {
    const next = boxes[n + 1];
    const isStranded = box.isHeading && next && !next.isHeading && !fits(next);
    box.card.classList.toggle("off-page", !fits(box) || Boolean(isStranded));
  });
  return starts.length > 1 ? `${page + 1} / ${starts.length}` : "";
}

/**
 * Each page starts with the first card that the one before could not hold, or with that card's heading.
 * @param {Box[]} boxes From the top.
 * @param {number} height
 */
function pageStarts(boxes, height) {
  /** @type {number[]} */
  const starts = [];
  boxes.forEach(({ top, bottom, isHeading }, n) => {
    const start = starts[starts.length - 1];
    if (isHeading || (start !== undefined && (bottom <= start + height || top <= start))) return;
    const heading = boxes[n - 1];
    starts.push(heading && heading.isHeading && bottom - heading.top <= height ? heading.top : top);
  });
  return starts;
}
