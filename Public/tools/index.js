export { search } from "./search.js";
export { switchTheme } from "./theme-switch.js";
