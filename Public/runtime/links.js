import { h, setAttributes } from "./dom.js";

// A link's key is a credential. It stays in the address bar and goes with requests, but is in no route.
const KEY = new URLSearchParams(location.search).get("key");

/** @param {string} address */
export function withKey(address) {
  return KEY ? `${address}${address.includes("?") ? "&" : "?"}key=${encodeURIComponent(KEY)}` : address;
}

/**
 * The address of a route, below the page's base.
 * @param {string} route
 */
export function hrefOf(route) {
  return new URL(withKey(`.${route}`), document.baseURI).href;
}

/**
 * The route that an address of this app names.
 * @param {Location | HTMLAnchorElement} address
 */
export function routeOf({ pathname, search }) {
  const base = new URL(document.baseURI).pathname;
  const path = `${pathname}/`.startsWith(base) ? pathname.slice(base.length) : pathname.slice(1);
  const query = search
    .slice(1)
    .split("&")
    .filter((item) => item && !item.startsWith("key="));
  return `/${path}${query.length > 0 ? "?" : ""}${query.join("&")}`;
}

/** @param {MouseEvent} event A click, which with a key held asks for another tab or window. */
const isPlain = (event) =>
  !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);

/**
 * A link that runs `action` when clicked. Its address is for opening it in another tab.
 * @param {() => void} action
 * @param {import("./dom.js").Part[]} parts
 */
export function actionLink(action, ...parts) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (!isPlain(event)) return;
    event.preventDefault();
    action();
  };
  return h("a", { onclick }, ...parts);
}

/**
 * The route that a click asks for, or null if the click is the browser's to handle.
 * @param {MouseEvent} event
 */
export function clickedRoute(event) {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link || !isPlain(event) || link.target || link.hasAttribute("download")) return null;
  return String(link.href).startsWith(document.baseURI) ? routeOf(link) : null;
}

/**
 * Points `link` at another site. Anything but an http(s) address leaves it as plain text.
 * @param {HTMLAnchorElement} link
 * @param {string | null | undefined} url
 */
export function setOutsideLink(link, url) {
  setAttributes(link, { href: webAddress(url), target: "_blank", rel: "noopener noreferrer" });
}

/**
 * @param {string | null | undefined} url
 * @param {import("./dom.js").Part[]} parts
 */
export function outsideLink(url, ...parts) {
  const link = h("a", ...parts);
  setOutsideLink(link, url);
  return link;
}

/** @param {string | null | undefined} url */
export function webAddress(url) {
  return url && /^https?:\/\//i.test(url) ? url : null;
}
