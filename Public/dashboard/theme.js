import { setAttributes } from "../runtime/kit.js";

const root = document.documentElement;
/** @type {string | null} */
let chosen = null;

/** @param {string | null} [theme] Light or dark in place of the wall's own, or null to go back to that. */
export function setTheme(theme = chosen) {
  chosen = theme;
  setAttributes(root, { "data-theme": theme || root.dataset.usualTheme });
}
