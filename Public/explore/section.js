import { alarming, setLevelMark } from "../dashboard/board/health.js";
import { defineScene, h, icon } from "../runtime/kit.js";

/** @type {Map<string, { isCollapsed: boolean, isTold: boolean }>} What this viewer last asked for, by scene. */
const wishes = new Map();

/**
 * A new session has to be told again, also of a section that returns only once its variable has options.
 * @param {Scene} controls The board's.
 */
export function keepSections(controls) {
  controls.onReconnect((isNewSession) => {
    if (isNewSession) for (const wish of wishes.values()) wish.isTold = false;
  });
  controls.onRemove(() => wishes.clear());
}

defineScene("section", (scene) => {
  const tell = () => {
    const wish = wishes.get(scene.id);
    if (!wish || wish.isTold) return;
    wish.isTold = true;
    scene.send("collapse", wish.isCollapsed);
  };
  const onclick = () => {
    wishes.set(scene.id, { isCollapsed: !scene.get("isCollapsed"), isTold: false });
    tell();
  };
  const mark = h("span.widget-badge.level-mark", { hidden: true });
  const title = scene.text("title", h("bdi.one-line"));
  const button = h("button.quiet", { type: "button", onclick }, icon("forward"), title, mark);
  scene.on("isCollapsed", (isCollapsed) => button.setAttribute("aria-expanded", String(!isCollapsed)));
  scene.on("level", (level) => setLevelMark(mark, alarming(level)));
  scene.on("title", tell);
  return h("h2.board-section", button);
});
