import { setTheme } from "../dashboard/theme.js";
import { setAttributes } from "../runtime/kit.js";

const SETTINGS = ["data-usual-theme", "data-density", "data-kiosk"];
const IN_HEAD = "link[rel$=icon], meta[name=theme-color]";
const SHEETS = "body > link[rel=stylesheet]";
const RETRY = 5000;

let running = Promise.resolve();

/** Dresses the page as the server would a new one. Changes are made in their order. */
export function restyle() {
  running = running.then(follow).catch(() => void setTimeout(restyle, RETRY));
}

async function follow() {
  const root = document.documentElement;
  const reply = await fetch(location.href, { cache: "no-store", credentials: "same-origin" });
  if (!reply.ok) throw new Error(reply.statusText);
  const next = new DOMParser().parseFromString(await reply.text(), "text/html");
  const { locale, look } = next.documentElement.dataset;
  // Views choose their words once.
  if (locale !== root.dataset.locale) return location.reload();

  await replaceSheets(next);
  for (const element of document.querySelectorAll(IN_HEAD)) element.remove();
  document.head.append(...next.querySelectorAll(IN_HEAD));
  for (const name of SETTINGS) setAttributes(root, { [name]: next.documentElement.getAttribute(name) });
  setTheme();
  setAttributes(root, { "data-look": look });
  const { href } = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
  for (const image of document.querySelectorAll("img")) {
    if (image.matches(".logo")) image.src = href;
    if (image.matches(".icon")) image.src = image.src.replace(/\?.*/, `?v=${look}`);
  }
  dispatchEvent(new Event("resize"));
}

/**
 * The old ones stay until the new have arrived, so that nothing flashes.
 * @param {Document} next
 */
async function replaceSheets(next) {
  const old = [...document.querySelectorAll(SHEETS)];
  const sheets = [...next.querySelectorAll(SHEETS)];
  const loads = sheets.map(
    (sheet) => new Promise((onload, onerror) => setAttributes(sheet, { onload, onerror })),
  );
  document.body.append(...sheets);
  await Promise.all(loads);
  for (const sheet of old) sheet.remove();
}
