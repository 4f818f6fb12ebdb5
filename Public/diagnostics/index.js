import { defineScene, views } from "../runtime/stage/kinds.js";

// This runs before an app's modules. Stock views are left alone, since they listen for Outputs that only some scenes have.
const stock = new Map(views);

document.addEventListener("DOMContentLoaded", () => {
  for (const [kind, view] of [...views]) {
    if (stock.get(kind) === view) continue;
    defineScene(kind, (scene) => {
      const element = view(scene);
      warnOfMissingOutputs(scene, element);
      return element;
    });
  }
});

/**
 * Asks the server, once each, about the Outputs that a view listens for and that have no value.
 * @param {Scene} scene
 * @param {Element} element
 */
function warnOfMissingOutputs(scene, element) {
  const asked = new Set();
  scene.onTick(async () => {
    const names = [...scene.listeners.keys()]
      .filter((topic) => topic.startsWith("output:"))
      .map((topic) => topic.slice("output:".length))
      .filter((name) => !scene.outputs.has(name) && !asked.has(name));
    // A covered scene takes no Inputs.
    if (names.length === 0 || element.closest(".covered, [inert]")) return;
    for (const name of names) asked.add(name);
    let isAnswered = false;
    const isTaken = await scene.send("~expect", names, (reason) => {
      isAnswered = true;
      const [finding] = reason.match(/the scene .* has no Output .*/) || [];
      if (finding) console.warn(`A view listens in vain: ${finding}`);
    });
    if (!isTaken && !isAnswered) for (const name of names) asked.delete(name);
  });
}
