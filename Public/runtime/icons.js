import { h, setAttributes, svg } from "./dom.js";

const RING = "M12 3a9 9 0 100 18 9 9 0 000-18";

// Each status has an outline of its own, so that none depends on colour.
const PATHS = {
  ok: `${RING}M8 12.5l3 3 5-6`,
  warning: "M12 3.5l10 17H2zM12 10v4m0 3v.1",
  critical: "M8 3h8l5 5v8l-5 5H8l-5-5V8zM9 9l6 6m0-6l-6 6",
  unknown: `${RING}M9.5 9.5a2.5 2.5 0 114 2q-1.5 1-1.5 2m0 3v.1`,
  clock: `${RING}M12 7v5l3 2`,
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  close: "M6 6l12 12m0-12L6 18",
  reload: "M20 4v5h-5m4.5 0a8 8 0 10.3 5",
  outside: "M14 4h6v6m0-6l-9 9m7 1v6H4V6h6",
  download: "M12 4v11m-5-4l5 5 5-5M5 20h14",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  leave: "M10 4H5v16h5m0-8h11m-4-4l4 4-4 4",
  star: "M12 3l2.8 5.8 6.2.9-4.5 4.4 1.1 6.3-5.6-3-5.6 3 1.1-6.3L3 9.7l6.2-.9z",
  pause: "M8 5v14m8-14v14",
  screen: "M3 5h18v12H3zm5 15h8",
  search: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13m4.8 11.3L20 20",
  theme: `${RING}v18m3-17v16m3-14.5v13`,
  empty: "M3 13l3-8h12l3 8v6H3zh5l1 3h6l1-3h5",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {string} d */
const drawing = (d) => svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));

/** @param {IconName} name It is decorative, and has the colour and size of the text around it. */
export const icon = (name) => drawing(PATHS[name]);

/** @type {(holder: HTMLElement, picture?: Picture) => void} */
export function setIcon(holder, { path, file, text } = {}) {
  const key = path || file || text || "";
  setAttributes(holder, { hidden: !key, "aria-hidden": "true" });
  if (holder.dataset.icon === key) return;
  holder.dataset.icon = key;
  holder.textContent = text || "";
  if (path) holder.append(drawing(path));
  if (file) holder.append(h("img.icon", { src: `${file}?v=${document.documentElement.dataset.look}` }));
}

export function logo() {
  return h("img.logo", { src: /** @type {any} */ (document.querySelector("[rel=icon]")).href, alt: "" });
}
