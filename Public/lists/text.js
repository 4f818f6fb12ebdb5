import { defineWidget } from "../dashboard/board/frame.js";
import { onResize, sizeOf } from "../dashboard/board/resize.js";
import { h, outsideLink, setText } from "../runtime/kit.js";

/** @typedef {string | { tag: string, children: MarkdownNode[], href?: string, start?: number, align?: string }} MarkdownNode */

const TAGS = /^(p|h[1-6]|[uo]l|li|em|strong|del|code|pre|blockquote|[hb]r|table|thead|tbody|t[rhd])$/;
/** Up to this many characters on one line are a message, to be read from afar. */
const SHORT = 80;

defineWidget("text", (scene) => {
  const prose = h("div.prose.scrolls", { dir: "auto" });
  const caption = h("p.caption");
  const element = h("div.column", prose, caption);
  const fit = () => {
    const [width, height] = sizeOf(element);
    const room = Math.sqrt(Math.max((prose.textContent || "").length, 8));
    const size = prose.matches(".short")
      ? Math.min(0.62 * width, 1.3 * height) / room
      : Math.min(0.03 * width, 0.11 * height, 1.25);
    element.style.setProperty("--size", `${Math.max(size, 1)}em`);
    if (prose.scrollHeight > prose.clientHeight + 1) element.style.setProperty("--size", "1em");
  };
  onResize(scene, element, fit);
  let drawn = "";
  return {
    element,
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
      fit();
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
