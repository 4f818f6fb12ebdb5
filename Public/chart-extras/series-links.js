import { setRouteLink } from "../links/route-link.js";
import { h, icon, t } from "../runtime/kit.js";

/**
 * Puts a link to a series' own board after its name in the legend, or takes it away.
 * @param {HTMLElement} button
 * @param {string | null | undefined} route
 */
export function linkSeries(button, route) {
  const existing = /** @type {HTMLAnchorElement | null} */ (button.nextElementSibling);
  if (!existing && !route) return;
  const link = existing || h("a", { title: t("Open {0}", button.title) }, icon("forward"));
  if (!existing) button.after(link);
  setRouteLink(link, route);
  link.hidden = !link.href;
}
