import { defineWidget } from "../dashboard/board/frame.js";
import { formatNumber } from "../dashboard/format.js";
import { h, icon, t } from "../runtime/kit.js";
import { showItems, wholeItems } from "./list.js";

defineWidget("repositories", (scene) => {
  const list = h("ol.items.ordered.top-repositories");
  const { scroller, rows } = wholeItems(scene, list);
  const language = scene.text("language", h("span.one-line"));
  return {
    element: h("div.column", scroller, rows.footer),
    tool: scene.button("chooseLanguage", { title: t("Choose a language") }, language, icon("forward")),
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
      showItems(scene, list, items);
      rows.update();
    },
  };
});
