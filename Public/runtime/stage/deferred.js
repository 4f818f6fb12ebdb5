import { h } from "../dom.js";

/** @typedef {(type: string, data: any) => void} Receiver */

/** @type {Map<string, string>} The folder that has each kind's view, for as long as it is not loaded. */
const folders = new Map();

/**
 * Names a folder of assets that is loaded, by its `index.js` and `styles.css`, when one of its kinds is first shown.
 * @param {string} folder
 * @param {string[]} kinds
 */
export function deferScenes(folder, kinds) {
  for (const kind of kinds) folders.set(kind, folder);
}

/** @param {string} folder */
async function load(folder) {
  const base = new URL(`assets/${folder}/`, document.baseURI);
  const styles = new Promise((onload, onerror) =>
    document.head.append(h("link", { rel: "stylesheet", href: `${base}styles.css`, onload, onerror })),
  );
  await Promise.all([styles, import(`${base}index.js`)]);
  for (const [kind, name] of folders) if (name === folder) folders.delete(kind);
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
    const folder = scenes.map(({ kind }) => folders.get(kind)).find(Boolean);
    if (!folder) return receive(type, data);
    /** @type {[string, any][]} */
    const events = [[type, data]];
    held = events;
    load(folder).then(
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
