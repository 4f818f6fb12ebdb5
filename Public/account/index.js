import { h, icon, t } from "../runtime/kit.js";

/**
 * Who is signed in, and what they can do from any page.
 * @param {Scene} scene
 */
export function accountControls(scene) {
  const share = scene.button("share", icon("share"), h("span", t("Share")));
  const signOut = scene.button("signOut", { class: "quiet" }, icon("leave"), h("span", t("Sign out")));
  return [
    scene.text("name", h("span.one-line")),
    ...(scene.accepts("share") ? [share] : []),
    ...(scene.accepts("signOut") ? [signOut] : []),
  ];
}
