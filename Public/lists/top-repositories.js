import { defineWidget } from "../dashboard/board/frame.js";
import { formatNumber } from "../dashboard/format.js";
import { h, icon } from "../runtime/vitrine.js";
import { showItems } from "./list.js";

defineWidget("repositories", (scene) => {
  const list = h("ol.items.ordered.top-repositories");
  const language = scene.text("language", h("span.one-line"));
  return {
    element: h("div.scrolls", list),
    tool: scene.button("chooseLanguage", { title: "Choose a language" }, language, icon("forward")),
    /** @param {{ repositories: Record<string, any>[] }} data */
    update({ repositories }) {
      const items = repositories.map(({ id, name, description, stars, url }) => ({
        key: id,
        label: name,
        detail: description,
        link: url,
        value: formatNumber(stars),
        icon: /** @type {const} */ ("star"),
      }));
      showItems(list, items);
    },
  };
});
