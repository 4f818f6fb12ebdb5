import { alarming, setLevelMark } from "../dashboard/board/health.js";
import { defineScene, h, icon } from "../runtime/vitrine.js";

defineScene("section", (scene) => {
  /** @type {boolean | null} What this viewer last asked for, which a new session has to be told again. */
  let wanted = null;
  const onclick = () => {
    wanted = !scene.get("isCollapsed");
    scene.send("collapse", wanted);
  };
  const mark = h("span.widget-badge.level-mark", { hidden: true });
  const title = scene.text("title", h("span.one-line"));
  const button = h("button.quiet", { type: "button", onclick }, icon("forward"), title, mark);
  scene.on("isCollapsed", (isCollapsed) => button.setAttribute("aria-expanded", String(!isCollapsed)));
  scene.on("level", (level) => setLevelMark(mark, alarming(level)));
  scene.onReconnect((isNewSession) => isNewSession && wanted !== null && scene.send("collapse", wanted));
  return h("h2.board-section", button);
});
