import { defineWidget } from "../dashboard/board/frame.js";
import { h, outsideLink, setText } from "../runtime/vitrine.js";

/** @typedef {string | { tag: string, children: MarkdownNode[], href?: string, start?: number, align?: string }} MarkdownNode */

const TAGS = /^(p|h[1-6]|[uo]l|li|em|strong|del|code|pre|blockquote|[hb]r|table|thead|tbody|t[rhd])$/;
/** Up to this many characters on one line are a message, to be read from afar. */
const SHORT = 80;

defineWidget("text", () => {
  const prose = h("div.prose.scrolls");
  const caption = h("p.caption");
  let drawn = "";
  return {
    element: h("div.column", prose, caption),
    /** @param {{ text: string, nodes: MarkdownNode[] | null, caption: string | null }} data */
    update({ text, nodes, ...data }) {
      setText(caption, data.caption);
      const content = JSON.stringify(nodes || text);
      if (content === drawn) return;
      drawn = content;
      prose.textContent = "";
      prose.append(...(nodes ? nodes.map(build) : [h("p.verbatim", text)]));
      const { length } = prose.textContent || "";
      prose.classList.toggle("short", length <= SHORT && !text.trim().includes("\n"));
      prose.style.setProperty("--room", String(Math.sqrt(Math.max(length, 8))));
    },
  };
});

/**
 * @param {MarkdownNode} node
 * @returns {Node | string}
 */
function build(node) {
  if (typeof node === "string") return node;
  const children = (node.children || []).map(build);
  if (node.tag === "a") return outsideLink(node.href, ...children);
  const element = h(TAGS.test(node.tag) ? node.tag : "span", { start: node.start }, ...children);
  if (node.align) element.style.textAlign = node.align;
  return element;
}
