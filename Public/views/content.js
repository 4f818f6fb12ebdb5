import { h, hrefOf, setAttributes, setOutsideLink, setText } from "../runtime/kit.js";
import { uniqueID } from "./tree.js";

/**
 * @param {HTMLElement} element
 * @returns {Views.Drawn}
 */
const showingText = (element) => ({ element, update: ({ text }) => setText(element, text) });

export const title = () => showingText(h("h1.v-text", { dir: "auto" }));

/** @type {Views.Draw} */
export function text({ options: { style } }) {
  const role = style === "critical" ? "alert" : style === "status" && "status";
  return showingText(h(`${style === "heading" ? "h2" : "p"}.v-text.v-${style}`, { role, dir: "auto" }));
}

/** @type {Views.Draw} */
export function link() {
  const element = h("a.v-link");
  return {
    element,
    update({ label, spoken, route, url }, { isDisabled }) {
      setText(element, label);
      if (route) setAttributes(element, { href: !isDisabled && hrefOf(route) });
      else setOutsideLink(element, isDisabled ? null : url);
      setAttributes(element, { "aria-label": spoken });
    },
  };
}

/** @param {string} source */
function addressOf(source) {
  if (/^(data|https?):/.test(source)) return source;
  return source.startsWith("/")
    ? hrefOf(source)
    : `assets/app/${source.split("/").map(encodeURIComponent).join("/")}`;
}

/** @type {Views.Draw} */
export function image() {
  const element = h("img.v-image");
  return {
    element,
    update: ({ value, label, spoken, width }) =>
      setAttributes(element, { alt: spoken || label, width, src: value ? addressOf(value) : null }),
  };
}

/** @type {Views.Draw} */
export function progress() {
  const [name, share] = [h("span", { id: uniqueID() }), h("span.muted", { "aria-hidden": "true" })];
  const bar = h("progress");
  return {
    element: h("div.v-progress", h("div", name, share), bar),
    update({ label, spoken, value }) {
      setText(name, label);
      // Rounded down, so that it never says 100% too soon.
      setText(share, value == null ? "" : `${Math.floor(value * 100 + 1e-9)}%`);
      setAttributes(bar, { value, "aria-label": spoken, "aria-labelledby": !spoken && name.id });
    },
  };
}
