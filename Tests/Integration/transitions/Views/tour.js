import { defineScene, h } from "../runtime/vitrine.js";

defineScene("tour", (scene) => {
  const buttons = scene.node.inputs.map((input) => scene.button(input, input));
  const note = h("label", "Note", h("input"));
  return h("section.card", scene.text("title", h("h1")), note, h("p.actions", ...buttons), scene.slot("side"));
});
