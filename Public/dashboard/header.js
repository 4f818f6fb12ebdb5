import { defineScene, h, hrefOf, icon, routeOf, t } from "../runtime/kit.js";
import { tools } from "../runtime/scenes/tabs.js";
import { load } from "../runtime/stage/deferred.js";
import { setTheme } from "./theme.js";

try {
  if (!/^\/(kiosk|embed)/.test(routeOf(location))) setTheme(localStorage.getItem("theme"));
} catch (_storageIsBlocked) {}

tools.push((scene) => {
  const search = () => {
    // It takes what is typed while the rest is loading.
    const field = document.body.appendChild(h("input.unseen"));
    field.focus();
    load("tools").then((module) => module.search(scene, field));
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const isFree = !(/** @type {Element} */ (event.target).closest("input, textarea, select"));
    const isMeant = event.ctrlKey || event.metaKey ? event.key === "k" : isFree && event.key === "/";
    if (!isMeant || document.querySelector(".modal")) return;
    event.preventDefault();
    search();
  };
  addEventListener("keydown", onKey);
  scene.onRemove(() => removeEventListener("keydown", onKey));
  const switchTheme = () => load("tools").then((module) => module.switchTheme());
  return h(
    "div.tools",
    h("button.quiet", { title: t("Find a board"), onclick: search }, icon("search")),
    h("button.quiet", { title: t("Light or dark"), onclick: switchTheme }, icon("theme")),
  );
});

defineScene("account", (scene) => {
  const view = h("div.account");
  // The scene is the same for everyone who is not signed in, so only the page knows where to come back to.
  const aim = () => {
    link.href = hrefOf(`/login?next=${encodeURIComponent(routeOf(location))}`);
  };
  /** @type {HTMLAnchorElement} */
  const link = h("a", { href: hrefOf("/login"), onclick: aim, onfocus: aim }, t("Sign in"));
  if (scene.id === "account") view.append(link);
  else load("account").then(({ accountControls }) => view.append(...accountControls(scene)));
  return view;
});
