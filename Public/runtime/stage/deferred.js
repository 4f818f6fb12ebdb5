import { h, setAttributes } from "../dom.js";

/** @typedef {(type: string, data: any) => void} Receiver */

/** @type {Map<string, { kinds: string[], sheet: HTMLLinkElement }>} The folders that are yet to be loaded. */
const folders = new Map();

/**
 * Names a folder of assets that is loaded, by its `index.js` and `styles.css`, when one of its kinds is first shown.
 * @param {string} folder
 * @param {string[]} kinds
 */
export function deferScenes(folder, kinds) {
  // It takes its place now, so that the cascade does not depend on which screens came first.
  folders.set(folder, { kinds, sheet: document.head.appendChild(h("link", { rel: "stylesheet" })) });
}

/** @param {[string, { sheet: HTMLLinkElement }]} entry */
async function load([folder, { sheet }]) {
  const base = new URL(`assets/${folder}/`, document.baseURI);
  const styles = new Promise((onload, onerror) =>
    setAttributes(sheet, { onload, onerror, href: `${base}styles.css` }),
  );
  await Promise.all([styles, import(`${base}index.js`)]);
  folders.delete(folder);
}

/**
 * Passes events on in their order, and holds them back while the views that they need are loading.
 * @param {Receiver} receive
 * @returns {Receiver}
 */
export function whenDrawable(receive) {
  /** @type {[string, any][] | null} */
  let held = null;
  let hasFailed = false;
  /** @type {Receiver} */
  const pass = (type, data) => {
    // A browser does not try a module twice. These two events show that the server is there to load the page from.
    if (hasFailed) return type === "hello" || type === "ping" ? location.reload() : undefined;
    if (held) return void held.push([type, data]);
    /** @type {{ kind: string }[]} */
    const scenes = type === "navigation" ? data.scenes : [];
    const needed = [...folders].filter(([, { kinds }]) => scenes.some(({ kind }) => kinds.includes(kind)));
    if (needed.length === 0) return receive(type, data);
    /** @type {[string, any][]} */
    const events = [[type, data]];
    held = events;
    Promise.all(needed.map(load)).then(
      () => {
        held = null;
        for (const event of events) pass(...event);
      },
      () => {
        hasFailed = true;
      },
    );
  };
  return pass;
}
