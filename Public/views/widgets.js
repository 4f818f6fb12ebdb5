import { h } from "../runtime/kit.js";

/** @type {Map<string, Promise<unknown>>} By folder. */
const sheets = new Map();

/**
 * Adds a folder's styles after the page's first ones, so that an app's own and those of deferred folders still win.
 * @param {string} folder
 */
function loadStyles(folder) {
  const href = `assets/${folder}/styles.css`;
  const stock = [
    ...document.querySelectorAll('link[href^="assets/"][rel=stylesheet]:not([href^="assets/app/"])'),
  ];
  if (!sheets.has(folder) && !stock.some((sheet) => sheet.getAttribute("href") === href)) {
    const loading = new Promise((onload, onerror) =>
      stock[stock.length - 1].after(h("link", { rel: "stylesheet", onload, onerror, href })),
    );
    sheets.set(folder, loading);
  }
  return sheets.get(folder);
}

/**
 * Not by its folder's index, which would define the dashboard's kinds of scene over an app's own.
 * @param {"number" | "chart"} kind
 * @returns {Promise<(scene: Scene) => any>}
 */
export async function loadWidget(kind) {
  const styles = ["dashboard", kind === "chart" ? "charts" : "figures"].map(loadStyles);
  const drawer =
    kind === "chart"
      ? import("../charts/chart.js").then(({ chart }) => chart)
      : import("../figures/number.js").then(({ number }) => number);
  await Promise.all([drawer, ...styles]);
  return drawer;
}
