import { defineWidget } from "../dashboard/board/frame.js";
import { onResize, sizeOf } from "../dashboard/board/resize.js";
import { h } from "../runtime/kit.js";
import { bindText } from "../runtime/text-input.js";

defineWidget("lookup", (scene) => {
  const field = h("input", { type: "search", autocomplete: "off", spellcheck: "false", maxlength: 200 });
  bindText(scene, field, "find");
  const found = scene.text("found", h("output.scrolls"));
  const element = h("div.lookup.column", field, found, scene.text("countInfo", h("p.caption")));
  onResize(scene, element, () => {
    const [width, height] = sizeOf(element);
    element.style.setProperty("--size", `${Math.max(Math.min(0.06 * width, 0.17 * height, 2.4), 1.2)}em`);
  });
  return {
    element,
    update({ placeholder }, { title }) {
      field.placeholder = placeholder || "";
      field.setAttribute("aria-label", placeholder || title);
      field.disabled = !scene.accepts("find");
    },
  };
});
