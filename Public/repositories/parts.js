import { h, icon, setText, t } from "../runtime/kit.js";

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
 * Draws OWNER/NAME in `element`, with the weight on the name, and a line break between them if need be.
 * @param {HTMLElement} element
 * @returns {(fullName: string) => void}
 */
export function fullNameIn(element) {
  const [owner, name] = [h("span.owner"), h("strong")];
  element.append(owner, h("wbr"), name);
  return (fullName) => {
    const ownerEnd = fullName.indexOf("/") + 1;
    setText(owner, fullName.slice(0, ownerEnd));
    setText(name, fullName.slice(ownerEnd));
  };
}

/**
 * The screen's title, marked when its data is invented, and its buttons.
 * @param {Scene} scene
 * @param {HTMLElement} title
 * @param {HTMLElement[]} actions
 */
export function heading(scene, title, ...actions) {
  const sample = shownWhile(scene, "isSample", h("span.pill.invented", t("Sample data")));
  return h("header", h("div.naming", title, sample), h("div.actions", ...actions));
}

/**
 * Says why the last request failed, and offers Retry and the other ways on.
 * @param {Scene} scene
 * @param {HTMLElement[]} actions
 */
export function alertBanner(scene, ...actions) {
  const message = scene.text("alertMessage", h("p", { role: "alert" }));
  const choices = h("div.actions", scene.button("reload", t("Retry")), ...actions);
  const banner = h("div.failure", icon("warning"), h("div", message, choices));
  if (scene.accepts("dismissAlert")) {
    banner.append(
      scene.button("dismissAlert", { class: "quiet", "aria-label": t("Dismiss") }, icon("close")),
    );
  }
  return shownWhile(scene, "alertMessage", banner);
}

/**
 * Stands in for what is on its way.
 * @param {number} rows
 */
export function placeholder(rows) {
  return h(
    "div.awaited",
    { role: "img", "aria-label": t("Loading") },
    ...Array.from(Array(rows), () => h("div")),
  );
}
