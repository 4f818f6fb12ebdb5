import { routeOf } from "../runtime/links.js";
import { defineScene, h, hrefOf, icon } from "../runtime/vitrine.js";

defineScene("account", (scene) => {
  if (!scene.node.inputs.includes("signOut")) {
    // The scene is the same for everyone, so only the page knows where to come back to.
    const aim = () => {
      link.href = hrefOf(`/login?next=${encodeURIComponent(routeOf(location))}`);
    };
    /** @type {HTMLAnchorElement} */
    const link = h("a", { href: hrefOf("/login"), onclick: aim, onfocus: aim }, "Sign in");
    return h("div.account", link);
  }
  const share = scene.accepts("share") ? scene.button("share", icon("share"), h("span", "Share")) : null;
  const signOut = scene.button("signOut", { class: "quiet" }, icon("leave"), h("span", "Sign out"));
  return h("div.account", scene.text("name", h("span.one-line")), share, signOut);
});
