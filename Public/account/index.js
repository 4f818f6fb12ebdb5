import { h, icon } from "../runtime/vitrine.js";

/**
 * Who is signed in, and what they can do from any page.
 * @param {Scene} scene
 */
export function accountControls(scene) {
  const share = scene.button("share", icon("share"), h("span", "Share"));
  const signOut = scene.button("signOut", { class: "quiet" }, icon("leave"), h("span", "Sign out"));
  return [
    scene.text("name", h("span.one-line")),
    ...(scene.accepts("share") ? [share] : []),
    ...(scene.accepts("signOut") ? [signOut] : []),
  ];
}
