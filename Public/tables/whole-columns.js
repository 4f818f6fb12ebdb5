import { onResize } from "../dashboard/board/resize.js";
import { h, setText, t } from "../runtime/kit.js";

/**
 * Hides a column that the edge of a wide table would cut, since half a figure reads as another. It says how many are out of sight.
 * @param {Scene} scene
 * @param {HTMLElement} scroller
 */
export function wholeColumns(scene, scroller) {
  const element = h("span.one-line.more-columns", { "aria-hidden": "true" });
  let hadAny = false;
  const update = () => {
    const headings = [...scroller.querySelectorAll("th")];
    const buttons = headings.find((heading) => heading.matches(".buttons"));
    const room = scroller.clientWidth - (buttons ? buttons.offsetWidth : 0);
    const inset = /** @type {HTMLElement} */ (scroller.firstElementChild).offsetLeft - scroller.scrollLeft;
    const areCut = headings.map((heading) => {
      const [left, width] = [heading.offsetLeft + inset, heading.offsetWidth];
      return (
        heading !== buttons && (left >= room || (width <= room && (left < -4 || left + width > room + 4)))
      );
    });
    const count = areCut.filter(Boolean).length;
    if (count === 0 && !hadAny) return;
    hadAny = count > 0;
    for (const cell of scroller.querySelectorAll("th, td"))
      cell.classList.toggle(
        "cut-column",
        Boolean(areCut[/** @type {HTMLTableCellElement} */ (cell).cellIndex]),
      );
    setText(element, count > 1 ? t("{0} more columns", count) : count ? t("1 more column") : "");
  };
  scroller.addEventListener("scroll", update);
  onResize(scene, scroller, () => requestAnimationFrame(update));
  return { element, update };
}
