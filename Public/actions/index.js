import { defineWidget } from "../dashboard/board/frame.js";
import { h, setText, t } from "../runtime/kit.js";
import { actionButton, onActions, ownRunReports, runnable } from "./parts.js";

defineWidget("button", (scene) => {
  const button = actionButton(scene, () => ({}));
  button.element.classList.add("primary");
  const caption = h("p.caption");

  const update = () => {
    const [[action], { data }] = [scene.get("actions") || [], scene.get("state") || {}];
    button.element.hidden = !action;
    if (!action || !data) return;
    button.update(action);
    const isBarred = scene.accepts("run") && runnable(scene).length === 0;
    button.element.title = scene.accepts("run") ? "" : t("Only someone who is signed in can run this.");
    setText(caption, action.run ? "" : isBarred ? t("You may not run this.") : data.caption);
  };
  onActions(scene, update);
  return {
    element: h("div.button-widget", button.element, caption, ownRunReports(scene, { isTitled: false })),
    update,
  };
});
