import { defineWidget } from "../dashboard/board/frame.js";
import { bindText, h } from "../runtime/vitrine.js";

defineWidget("lookup", (scene) => {
  const field = h("input", { type: "search", autocomplete: "off", spellcheck: "false", maxlength: 200 });
  bindText(scene, field, "find");
  const found = scene.text("found", h("output.scrolls"));
  return {
    element: h("div.lookup.column", field, found, scene.text("countInfo", h("p.caption"))),
    update({ placeholder }, { title }) {
      field.placeholder = placeholder || "";
      field.setAttribute("aria-label", placeholder || title);
      field.disabled = !scene.accepts("find");
    },
  };
});
