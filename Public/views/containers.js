import { h, setAttributes, setText } from "../runtime/kit.js";
import { drawNodes, uniqueID } from "./tree.js";

/**
 * @param {HTMLElement} element
 * @param {HTMLElement} [content] The part of it that holds the children.
 * @returns {Required<Views.Drawn>}
 */
function holding(element, content = element) {
  return { element, update: (_, scope, { children = [] }) => drawNodes(content, children, scope) };
}

export const vstack = () => holding(h("div.v-vstack"));

export const hstack = () => holding(h("div.v-hstack"));

export const spacer = () => ({ element: h("div.v-spacer") });

/** @type {Views.Draw} */
export function cell({ options }) {
  const content = h("div.v-hstack");
  return holding(h(`td.v-${options.alignment}`, content), content);
}

/** @type {Views.Draw} */
export function section() {
  const [heading, content] = [h("h2", { id: uniqueID() }), h("div.v-vstack")];
  const { element, update } = holding(h("section.card.v-section", heading, content), content);
  return {
    element,
    update(values, scope, node) {
      setText(heading, values.text);
      setAttributes(heading, { hidden: !values.text });
      setAttributes(element, { "aria-labelledby": Boolean(values.text) && heading.id });
      update(values, scope, node);
    },
  };
}

/** Enter clicks its submit button, which does the sending. */
export function form() {
  const onsubmit = (/** @type {Event} */ event) => event.preventDefault();
  // The browser would click the first, even if that is hidden.
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    const buttons = [...element.querySelectorAll("button[type=submit]:not([aria-disabled])")];
    const shown = buttons.find((button) => !button.closest("[hidden]"));
    if (shown instanceof HTMLElement) shown.click();
  };
  const element = h("form.v-vstack", { novalidate: true, onsubmit, onkeydown });
  return holding(element);
}

/** @type {Views.Draw} */
export const slot = ({ options }, { screen }) => ({
  element: h("div.v-slot", screen.scene.slot(options.name)),
});
