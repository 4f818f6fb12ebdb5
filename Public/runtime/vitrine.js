/**
 * Everything an app's views need. A view draws Outputs and sends Inputs; it decides nothing.
 *
 *     import { defineScene, h } from "../runtime/vitrine.js";
 *
 *     defineScene("counter", (scene) =>
 *       h("section", scene.text("count", h("h1")), scene.button("increment", "Add one")));
 */
export { h, setAttributes, setText, svg, updateList } from "./dom.js";
export { icon } from "./icons.js";
export { actionLink, hrefOf, outsideLink, setOutsideLink } from "./links.js";
export { defineScene } from "./stage/kinds.js";
export { bindText } from "./text-input.js";

/** @typedef {import("./stage/scene.js").Scene} Scene */
