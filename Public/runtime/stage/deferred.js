import { h, setAttributes } from "../dom.js";

/** @typedef {(type: string, data: any) => unknown} Receiver */

/** @type {Map<string, { kinds: string[], sheet: Element, loading?: Promise<any> }>} */
const folders = new Map();
let hasFailed = false;
/** @type {Record<string, any>} The modules of the folders that have arrived. */
export const loaded = {};

/**
 * Names a folder of assets that is loaded, by its `index.js` and `styles.css`, when one of its kinds is first shown.
 * @param {string} folder
 * @param {string[]} kinds
 */
export function deferScenes(folder, kinds) {
  // It takes its place now, so that the cascade does not depend on which screens came first.
  folders.set(folder, { kinds, sheet: document.head.appendChild(h("link", { rel: "stylesheet" })) });
}

/**
 * @param {string} name A folder of assets.
 * @returns {Promise<any>} Its `index.js`. If that cannot be had, it never settles, and the page reloads.
 */
export function load(name) {
  if (!folders.has(name)) deferScenes(name, []);
  const folder = /** @type {any} */ (folders.get(name));
  const base = new URL(`assets/${name}/`, document.baseURI);
  folder.loading =
    folder.loading ||
    new Promise((resolve) => {
      const href = `${base}styles.css`;
      const styles = new Promise((onload, onerror) => setAttributes(folder.sheet, { onload, onerror, href }));
      Promise.all([import(`${base}index.js`), styles]).then(
        ([module]) => {
          loaded[name] = module;
          resolve(module);
        },
        () => {
          hasFailed = true;
        },
      );
    });
  return folder.loading;
}

/** @type {(scene: import("./types").SceneNode, name: string) => boolean} */
function needs({ kind, presentation }, name) {
  if (name === "interaction") return presentation !== "slot" && kind !== "tabs" && kind !== "board";
  return /** @type {any} */ (folders.get(name)).kinds.includes(kind);
}

/**
 * Passes events on in their order, and holds them back while the views that they need are loading.
 * @param {Receiver} receive
 * @returns {Receiver} For an event that is held, it gives a promise of its passing.
 */
export function whenDrawable(receive) {
  /** @type {Promise<unknown> | null} */
  let last = null;
  return (type, data) => {
    // A browser does not try a module twice. These two events show that the server is there to load the page from.
    if (hasFailed && (type === "hello" || type === "ping")) return location.reload();
    /** @type {import("./types").SceneNode[]} */
    const scenes = type === "navigation" ? data.scenes : [];
    const needed = [...folders.keys()].filter(
      (name) => !loaded[name] && scenes.some((scene) => needs(scene, name)),
    );
    if (!last && needed.length === 0) return void receive(type, data);
    const passing = Promise.all([last, ...needed.map(load)])
      .then(() => {
        if (last === passing) last = null;
        receive(type, data);
      })
      .catch(console.error);
    last = passing;
    return passing;
  };
}
