import { actionButtons, onActions, ownRunReports } from "../actions/parts.js";
import { defineWidget } from "../dashboard/board/frame.js";
import { alarming, setLevelMark } from "../dashboard/board/health.js";
import { formatNumber } from "../dashboard/format.js";
import { mapped, setColor } from "../dashboard/mappings.js";
import { setRouteLink } from "../links/route-link.js";
import { h, icon, setOutsideLink, setText, updateList } from "../runtime/vitrine.js";
import { formatWhen } from "./when.js";

/**
 * @typedef {object} Item
 * @property {string} key
 * @property {string} label
 * @property {unknown} value
 * @property {string | null} link
 * @property {string} [route]
 * @property {string} [color]
 * @property {string | null} detail
 * @property {number | null} [date]
 * @property {boolean} [isDay]
 * @property {import("../dashboard/board/health.js").Level | null} [level]
 * @property {import("../runtime/icons.js").IconName} [icon] What the value counts.
 */

defineWidget("list", (scene) => {
  const list = h("ol.items");
  const caption = h("p.caption");
  const clear = h("p.all-clear", icon("ok"), " All clear");
  /** @param {{ items: Item[], format: object, ordered: boolean, caption: string | null }} data */
  const update = (data) => {
    const items = data.items.map((item) => ({
      ...item,
      value: item.value == null ? null : formatNumber(item.value, data.format),
      color:
        alarming(item.level || null) || item.level === "unknown"
          ? ""
          : mapped(item.value, data.format, "color"),
      detail: [
        item.date != null && formatWhen(item.date, item.isDay, scene.now(), scene.get("state").timezone),
        item.detail,
      ]
        .filter(Boolean)
        .join(" · "),
    }));
    showItems(list, items, scene.accepts("run") ? scene : undefined);
    const { level } = scene.get("state").health;
    clear.hidden = items.length > 0 || level !== "ok";
    list.classList.toggle("ordered", data.ordered);
    setText(caption, data.caption);
  };
  const redraw = () => {
    const { data } = scene.get("state") || {};
    if (data) update(data);
  };
  scene.onTick(() => Math.floor(scene.now() / 1000) % 10 === 0 && redraw());
  onActions(scene, redraw);
  return { element: h("div.column", h("div.scrolls", list, clear), ownRunReports(scene), caption), update };
});

/**
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {Scene} [scene] If its rows have buttons.
 */
export function showItems(list, items, scene) {
  updateList(
    list,
    items,
    ({ key }) => key,
    (item) => itemRow(item, scene),
  );
}

/**
 * @param {Item} first
 * @param {Scene} [scene]
 */
function itemRow(first, scene) {
  const buttons = scene && actionButtons(scene, () => ({ row: first.key }));
  const mark = h("span.level-mark");
  const label = h("a.item-label", { dir: "auto" });
  const detail = h("p.caption");
  const figure = h("span.item-figure");
  const value = h("span.item-value.one-line", first.icon ? icon(first.icon) : null, figure);
  const element = h("li", h("div", label, detail), mark, value, buttons ? buttons.element : null);
  return {
    element,
    /** @param {Item} item */
    update(item) {
      setLevelMark(mark, (item.value == null ? item.level : alarming(item.level || null)) || null);
      setText(label, item.label);
      if (item.route) setRouteLink(label, item.route);
      else setOutsideLink(label, item.link);
      setText(detail, item.detail);
      setText(figure, item.value);
      setColor(figure, item.color);
      value.hidden = item.value == null;
      value.dataset.level = item.level || "";
      if (buttons) buttons.update();
    },
  };
}
