import { routeOf } from "../runtime/links.js";
import { load } from "../runtime/stage/deferred.js";
import { defineScene, h, hrefOf } from "../runtime/vitrine.js";

defineScene("account", (scene) => {
  const view = h("div.account");
  // The scene is the same for everyone who is not signed in, so only the page knows where to come back to.
  const aim = () => {
    link.href = hrefOf(`/login?next=${encodeURIComponent(routeOf(location))}`);
  };
  /** @type {HTMLAnchorElement} */
  const link = h("a", { href: hrefOf("/login"), onclick: aim, onfocus: aim }, "Sign in");
  if (scene.id === "account") view.append(link);
  else load("account").then(({ accountControls }) => view.append(...accountControls(scene)));
  return view;
});
