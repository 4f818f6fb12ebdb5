// What the stock views import.
export * from "./dom.js";
export * from "./icons.js";
export * from "./links.js";
export { defineScene } from "./stage/kinds.js";
export * from "./words.js";
