import { onResize } from "../dashboard/board/resize.js";
import { h, setText } from "../runtime/vitrine.js";

/**
 * Shows a list's entries whole or not at all, says how many are out of sight, and then puts those in trouble first.
 * @param {Scene} scene
 * @param {HTMLElement} list
 * @param {() => void} [makeRoom] What may be tried first.
 */
export function wholeRows(scene, list, makeRoom = () => {}) {
  const [caption, more] = [h("span.one-line"), h("span", { "aria-hidden": "true" })];
  const footer = h("p.caption.group-footer", caption, more);
  const fit = () => {
    list.classList.toggle("overflowing", list.scrollHeight > list.clientHeight + 1);
    const { top, bottom } = list.getBoundingClientRect();
    const areCut = [...list.children].map((entry) => {
      const box = entry.getBoundingClientRect();
      const isBeyond = box.top >= bottom - 2 || box.bottom <= top + 2;
      return isBeyond || (box.height <= bottom - top && (box.bottom > bottom + 2 || box.top < top - 2));
    });
    for (const [index, isCut] of areCut.entries()) list.children[index].classList.toggle("cut", isCut);
    const count = areCut.filter(Boolean).length;
    setText(more, count > 0 ? `${count} more` : "");
    footer.hidden = !caption.textContent && count === 0;
  };
  // All may fit once the count gives its own line back.
  const refit = () => {
    const { scrollTop } = list;
    footer.hidden = !caption.textContent;
    makeRoom();
    fit();
    // The count has just taken a line from the list.
    if (more.textContent) fit();
    list.scrollTop = scrollTop;
  };
  list.onscroll = fit;
  onResize(scene, list, () => requestAnimationFrame(refit));
  return {
    footer,
    /** @param {string | null} text The widget's caption. */
    update(text) {
      setText(caption, text);
      refit();
    },
  };
}
