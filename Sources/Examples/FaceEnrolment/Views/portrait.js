import { defineScene, h, svg } from "../runtime/vitrine.js";

// It sits among views that are declared in Swift, as a ScriptView.
defineScene("portrait", (scene) => {
  const picture = h("div.picture");
  scene.on("face", ({ hue }) => {
    picture.textContent = "";
    picture.append(portrait(hue));
  });
  return picture;
});

/**
 * A drawn head and shoulders, in a square of 100 units.
 * @param {number} hue
 * @param {Element[]} overlays
 */
export function portrait(hue, ...overlays) {
  const fill = `hsl(${hue}, 45%, 62%)`;
  return svg(
    "svg.portrait",
    { viewBox: "0 0 100 100", "aria-hidden": "true" },
    svg("circle", { cx: 50, cy: 48, r: 19, fill }),
    svg("ellipse", { cx: 50, cy: 100, rx: 36, ry: 28, fill }),
    ...overlays,
  );
}
