import { setLevelMark } from "../dashboard/board/health.js";
import { onResize } from "../dashboard/board/resize.js";
import { arrange, h, language, setText, t } from "../runtime/kit.js";

/** @type {import("../dashboard/board/health.js").Level[]} */
const TROUBLES = ["critical", "warning"];

/**
 * Shows a list's entries whole or not at all, and says how many are out of sight and whether any of those is in trouble.
 * @param {Scene} scene
 * @param {HTMLElement} list What scrolls.
 * @param {{ entries?: Element, makeRoom?: () => void }} [options] The entries' parent, and what may be tried first.
 */
export function wholeRows(scene, list, { entries = list, makeRoom = () => {} } = {}) {
  const [caption, mark, count] = [h("span.one-line"), h("span.level-mark"), h("span")];
  const more = h("span.more-rows", { "aria-hidden": "true" });
  const footer = h("p.caption.group-footer", caption, more);
  const fit = () => {
    list.classList.toggle("overflowing", list.scrollHeight > list.clientHeight + 1);
    const all = /** @type {HTMLElement[]} */ ([...entries.children]);
    const cut = all.filter(isCutIn(list));
    for (const entry of all) entry.classList.toggle("cut", cut.includes(entry));
    const missing = cut.filter((entry) => !entry.matches(".aside"));
    /** @param {string} level */
    const isMissing = (level) =>
      missing.some(
        (entry) =>
          entry.dataset.level === level ||
          entry.querySelector(`.level-mark[data-level=${level}]:not([hidden])`),
      );
    const worst = TROUBLES.find(isMissing);
    setLevelMark(mark, worst || null);
    arrange(more, worst ? [mark, count] : [count]);
    setText(count, missing.length > 0 ? t("{0} more", missing.length) : "");
    footer.hidden = !caption.textContent && missing.length === 0;
  };
  // All may fit once the count gives its own line back.
  const refit = () => {
    const { scrollTop } = list;
    footer.hidden = !caption.textContent;
    makeRoom();
    fit();
    // The count has just taken a line from the list.
    if (count.textContent) fit();
    if (list.scrollTop === scrollTop) return;
    list.scrollTop = scrollTop;
    fit();
  };
  list.onscroll = fit;
  onResize(scene, list, () => requestAnimationFrame(refit));
  return {
    footer,
    /** @param {string | null} [text] The widget's caption. */
    update(text) {
      setText(caption, language.caption(text || ""));
      refit();
    },
  };
}

/**
 * Offsets are used since, unlike client rectangles, they do not turn with a kiosk.
 * @param {HTMLElement} list
 * @returns {(entry: HTMLElement) => boolean} One that is taller than the list is better cut than never seen.
 */
function isCutIn(list) {
  const [head, foot] = ["thead", "tfoot"].map((name) => {
    const sticky = /** @type {HTMLElement | null} */ (list.querySelector(name));
    return sticky ? sticky.offsetHeight : 0;
  });
  const [top, bottom] = [list.scrollTop + head, list.scrollTop + list.clientHeight - foot];
  return ({ offsetTop: start, offsetHeight: height }) => {
    const isBeyond = start >= bottom - 2 || start + height <= top + 2;
    return (
      height > 0 && (isBeyond || (height <= bottom - top && (start + height > bottom + 2 || start < top - 2)))
    );
  };
}
