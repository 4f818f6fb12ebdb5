import { hrefOf, setAttributes } from "../runtime/kit.js";

/**
 * Points `link` at another board, or leaves it as plain text. An embed leads nowhere.
 * @param {HTMLAnchorElement} link
 * @param {string | null | undefined} route
 */
export function setRouteLink(link, route) {
  setAttributes(link, {
    href: route && !document.querySelector(".embed") ? hrefOf(route) : null,
    target: null,
  });
}
