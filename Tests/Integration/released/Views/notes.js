import { defineScene, h, updateList } from "../runtime/vitrine.js";

defineScene("list", (scene) => {
  const list = h("ul");
  const makeRow = (note) => ({ element: h("li", note) });
  scene.on("notes", (notes) => updateList(list, notes, (note) => note, makeRow));
  return h("section", h("h1", "Notes"), list, scene.button("write", "New note"));
});

defineScene("write", (scene) => {
  const field = h("input", { autofocus: true });
  const onsubmit = (event) => {
    event.preventDefault();
    scene.send("save", field.value);
  };
  return h("form", { onsubmit }, h("h1", "New note"), h("label", "Text", field), h("button.primary", "Save"));
});
