import { onResize } from "../dashboard/board/resize.js";
import { h } from "../runtime/kit.js";

/**
 * Drops a widget's title or frame, or joins it to its neighbours. One that is in trouble gets both back.
 * @param {Scene} scene
 * @param {HTMLElement} card
 * @param {import("../dashboard/board/types").State} state
 */
export function setFrame(scene, card, { look = {}, phase, health, isSample, remark }) {
  const isCalm = phase === "loading" || (phase === "ready" && health.level === "ok" && !isSample && !remark);
  card.classList.toggle("untitled", Boolean(look.hidesTitle) && isCalm);
  card.classList.toggle("unframed", Boolean(look.hidesFrame) && isCalm);
  const isNew = look.card && !card.dataset.card;
  card.dataset.card = look.card || "";
  if (!isNew) return;
  card.append(h("i.seam.across"), h("i.seam.down"));
  const rejoin = () => card.parentElement && join(card.parentElement);
  onResize(scene, card, rejoin);
  // A neighbour may come or go without any card changing its size.
  scene.onTick(rejoin);
}

/** @type {Set<Element>} */
const pending = new Set();

/**
 * Notes on which sides each card of a board meets another of the same name. Each keeps its own cell of the grid.
 * @param {Element} grid
 */
function join(grid) {
  if (pending.has(grid)) return;
  pending.add(grid);
  requestAnimationFrame(() => {
    pending.delete(grid);
    const gap = Number.parseFloat(getComputedStyle(grid).columnGap);
    const boxes = /** @type {HTMLElement[]} */ ([...grid.querySelectorAll("[data-card]")]).map(boxOf);
    /** @type {(one: number, other: number) => boolean} */
    const isNear = (one, other) => Math.abs(one - other) < 2;
    for (const { card, left, top, right, bottom } of boxes) {
      const others = boxes.filter(
        (box) => box.card.dataset.card && box.card.dataset.card === card.dataset.card,
      );
      const inRow = others.filter((box) => box.top < bottom && box.bottom > top);
      const inColumn = others.filter((box) => box.left < right && box.right > left);
      const sides = {
        left: inRow.some((box) => isNear(box.right + gap, left)),
        right: inRow.some((box) => isNear(right + gap, box.left)),
        top: inColumn.some((box) => isNear(box.bottom + gap, top)),
        bottom: inColumn.some((box) => isNear(bottom + gap, box.top)),
        corner: others.some(
          (box) => isNear(bottom + gap, box.top) && box.left <= right + gap + 2 && box.right > right + gap,
        ),
      };
      for (const [side, joins] of Object.entries(sides)) card.classList.toggle(`joins-${side}`, joins);
      card.style.setProperty("--seam", `${gap}px`);
    }
  });
}

/** @param {HTMLElement} card */
function boxOf(card) {
  const { offsetLeft: left, offsetTop: top } = card;
  return { card, left, top, right: left + card.offsetWidth, bottom: top + card.offsetHeight };
}
