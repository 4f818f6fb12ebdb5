import { h } from "../dom.js";

/** @typedef {(scene: Scene) => HTMLElement} View */

/** @type {Map<string, View>} */
export const views = new Map();

/**
 * Registers the view for a kind of scene. It runs once for each such scene, and returns its element.
 * @param {string} kind
 * @param {View} view
 */
export function defineScene(kind, view) {
  views.set(kind, view);
}

/** @type {View} */
export function draw(scene) {
  const view = views.get(scene.kind);
  if (!view) return placeholder(scene, `Add a module that calls defineScene("${scene.kind}", …).`);
  try {
    return view(scene);
  } catch (error) {
    console.error(error);
    return placeholder(scene, `Its module failed: ${error}`);
  }
}

/**
 * @param {Scene} scene
 * @param {string} advice
 */
function placeholder(scene, advice) {
  const notice = h("div.notice", h("h2", `No view for “${scene.kind}”`), h("p", advice));
  return h("section", notice, scene.slots(), scene.selectedTab());
}
