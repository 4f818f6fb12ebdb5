import { defineScene, h, svg } from "../runtime/vitrine.js";
import { portrait } from "./portrait.js";

const LABELS = { x: "Across", y: "Down", size: "Size" };

defineScene("scan", (scene) => {
  const frame = svg("rect.frame", { rx: 3 });
  const sliders = Object.entries(LABELS).map(([name, label]) => {
    const field = h("input", { type: "range", name, min: 0, max: 1, step: 0.05, oninput: sendArea });
    return { name, field, element: h("label", label, field) };
  });

  function sendArea() {
    /** @type {Record<string, number>} */
    const area = {};
    for (const { name, field } of sliders) area[name] = field.valueAsNumber;
    scene.send("changeArea", area);
  }

  scene.on("area", (area) => {
    const { x, y, size } = area;
    const bounds = { x: x - size / 2, y: y - size / 2, width: size, height: size };
    for (const [name, value] of Object.entries(bounds)) frame.setAttribute(name, String(100 * value));
    // A late answer must not move the slider that is being dragged.
    for (const { name, field } of sliders) if (field !== document.activeElement) field.value = area[name];
  });
  const controls = h("div", ...sliders.map(({ element }) => element), scene.button("cancel", "Cancel"));
  return h(
    "section",
    h("h1", "Scan a face"),
    h("p.muted", "The recogniser is simulated: it has no camera, and recognises nobody."),
    h("div.card.beside", portrait(220, frame), controls),
  );
});
