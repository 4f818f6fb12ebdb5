import { defineScene, h } from "../runtime/vitrine.js";

defineScene("stepper", (scene) => {
  scene.on("cuont", () => {});
  const add = h("button", { onclick: () => scene.send("add", 2) }, "Add two");
  const heard = h("q");
  scene.onEffect("toast", (text) => heard.append(text));
  return h("p", "JavaScript counts ", scene.text("count", h("span")), " ", add, heard);
});

defineScene("edges", (scene) => {
  window.scene = scene;
  // The first has no value yet, and the second is not there at all.
  for (const name of ["count", "cuont"]) scene.on(name, () => {});
  const rows = ["a", "b"].map((item) => h("li", item));
  return h("section", h("ul", rows, [[h("li", "c")]]), h("p", false, null, undefined, 0));
});

// The dashboard has kinds of these names, which must not replace them.
for (const kind of ["chart", "number"]) defineScene(kind, () => h("p", `The app's own ${kind}`));
