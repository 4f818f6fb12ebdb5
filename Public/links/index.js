import { defineWidget } from "../dashboard/board/frame.js";
import { setLevelMark } from "../dashboard/board/health.js";
import { wholeRows } from "../groups/whole-rows.js";
import { h, setIcon, setOutsideLink, setText, t, updateList } from "../runtime/kit.js";

/**
 * @typedef {object} Link
 * @property {string} title
 * @property {string} url
 * @property {string | null} description
 * @property {Picture} icon
 * @property {import("../dashboard/board/health.js").Level | null} level Null without a check.
 * @property {string | null} cause
 */

defineWidget("links", (scene) => {
  const list = h("ul.links.scrolls");
  const { footer, update: fit } = wholeRows(scene, list);
  return {
    element: h("div.column", list, footer),
    /** @param {{ links: Link[] }} data */
    update({ links }) {
      updateList(list, links, (_, index) => index, linkTile);
      fit();
    },
  };
});

function linkTile() {
  const [picture, mark] = [h("span.link-icon"), h("span.level-mark")];
  const [title, caption] = [h("strong.one-line", { dir: "auto" }), h("span.caption")];
  const anchor = h("a", picture, h("span.link-words", title, caption), mark);
  const element = h("li.judged", anchor);
  return {
    element,
    /** @param {Link} link */
    update(link) {
      setIcon(picture, link.icon);
      setOutsideLink(anchor, link.url);
      setText(title, link.title);
      setText(caption, link.cause === "Stale" ? t("Stale") : link.cause || link.description);
      anchor.title = [link.title, caption.textContent].filter(Boolean).join(": ");
      element.dataset.level = link.level || "";
      setLevelMark(mark, link.level);
    },
  };
}
