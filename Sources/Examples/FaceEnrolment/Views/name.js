import { defineScene, h } from "../runtime/vitrine.js";
import { portrait } from "./portrait.js";

defineScene("name", (scene) => {
  const picture = h("div");
  const field = h("input", { autofocus: true, autocomplete: "off" });

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    scene.send("save", field.value);
  }

  scene.on("face", ({ hue }) => {
    picture.textContent = "";
    picture.append(portrait(hue));
  });
  const problem = scene.text("problem", h("p.problem", { role: "alert" }));
  const form = h("form", { onsubmit }, h("label", "Name", field), problem, h("button.primary", "Save"));
  return h("section", h("h1", "Name this face"), h("div.card.beside", picture, form));
});
