import { defineScene, h, said, setText, updateList } from "../runtime/kit.js";

/** @typedef {{ id: string, title: string, role: "normal" | "cancel" | "destructive" }} Choice */

const CLASSES = { normal: "primary", cancel: "", destructive: "destructive" };

defineScene("alert", (scene) => {
  const title = h("h2");
  const message = h("p.muted");
  const choices = h("div.actions");

  /** @param {Choice} choice */
  function makeChoice({ id }) {
    const element = h("button", { type: "button", onclick: () => scene.send("choose", id) });
    /** @param {Choice} choice */
    const update = (choice) => {
      element.className = CLASSES[choice.role];
      setText(element, said(choice.title));
    };
    return { element, update };
  }

  scene.on("alert", (alert) => {
    setText(title, alert.title);
    setText(message, alert.message);
    updateList(choices, alert.choices, (choice) => choice.id, makeChoice);
    // A hasty Enter must never destroy anything.
    const safe = /** @type {HTMLElement | null} */ (choices.querySelector(":not(.destructive)"));
    const focused = /** @type {Element} */ (document.activeElement);
    if (safe && focused.matches("[data-layer=alert]") && focused.contains(safe)) safe.focus();
  });
  return h("section", title, message, choices);
});
