import { h, icon } from "../../runtime/vitrine.js";

/** @typedef {import("../../runtime/vitrine.js").Scene} Scene */

/**
 * Shows `element` only while an Output is true, or has any text.
 * @param {Scene} scene
 * @param {string} name
 * @param {HTMLElement} element
 */
export function shownWhile(scene, name, element) {
  element.hidden = true;
  scene.on(name, (value) => {
    element.hidden = !value;
  });
  return element;
}

/**
 * The screen's title, marked when its data is invented, and its buttons.
 * @param {Scene} scene
 * @param {HTMLElement[]} actions
 */
export function heading(scene, ...actions) {
  const sample = shownWhile(scene, "isSample", h("span.pill.invented", "Sample data"));
  return h("header", h("div.naming", scene.text("title", h("h1")), sample), h("div.actions", ...actions));
}

/**
 * Says why the last request failed, and offers Retry and the other ways on.
 * @param {Scene} scene
 * @param {HTMLElement[]} actions
 */
export function alertBanner(scene, ...actions) {
  const message = scene.text("alertMessage", h("p", { role: "alert" }));
  const choices = h("div.actions", scene.button("reload", "Retry"), ...actions);
  return shownWhile(scene, "alertMessage", h("div.failure", icon("warning"), message, choices));
}

/**
 * Stands in for what is on its way.
 * @param {number} rows
 */
export function placeholder(rows) {
  return h(
    "div.awaited",
    { role: "img", "aria-label": "Loading" },
    ...Array.from(Array(rows), () => h("div")),
  );
}
