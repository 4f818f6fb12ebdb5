import { defineWidget } from "../dashboard/board/frame.js";
import { gauge } from "./gauge.js";
import { number } from "./number.js";
import { oneOrEach } from "./one-or-each.js";

defineWidget("gauge", (scene) => oneOrEach(scene, gauge));

defineWidget("number", (scene) => {
  const content = oneOrEach(scene, () => number(scene));
  scene.on("points", () => {
    const state = scene.get("state");
    if (state && state.data) content.update(state.data);
  });
  return content;
});
