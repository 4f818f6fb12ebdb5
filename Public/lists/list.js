import { actionButtons, onActions, ownRunReports } from "../actions/parts.js";
import { defineWidget } from "../dashboard/board/frame.js";
import { alarming, setLevelMark } from "../dashboard/board/health.js";
import { formatNumber } from "../dashboard/format.js";
import { mapped, setColor } from "../dashboard/mappings.js";
import { rowIcon } from "../groups/row-icon.js";
import { wholeRows } from "../groups/whole-rows.js";
import { setRouteLink } from "../links/route-link.js";
import { h, icon, setOutsideLink, setText, t, updateList } from "../runtime/kit.js";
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
  const clear = h("p.all-clear", icon("ok"), " ", t("All clear"));
  const { scroller, rows } = wholeItems(scene, list, clear);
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
    showItems(scene, list, items);
    const { level } = scene.get("state").health;
    clear.hidden = items.length > 0 || level !== "ok";
    list.classList.toggle("ordered", data.ordered);
    rows.update(data.caption);
  };
  const redraw = () => {
    const { data } = scene.get("state") || {};
    if (data) update(data);
  };
  scene.onTick(() => Math.floor(scene.now() / 1000) % 10 === 0 && redraw());
  onActions(scene, redraw);
  return { element: h("div.column.fluid", scroller, ownRunReports(scene), rows.footer), update };
});

/**
 * Where not even one row fits, each gives up all but its first line.
 * @param {Scene} scene
 * @param {HTMLElement} list
 * @param {HTMLElement[]} others What scrolls with it.
 */
export function wholeItems(scene, list, ...others) {
  const scroller = h("div.scrolls", list, others);
  const makeRoom = () => {
    list.classList.remove("tight");
    const heights = [...list.children].map((row) => row.clientHeight);
    const line = Number.parseFloat(getComputedStyle(list).lineHeight);
    list.classList.toggle(
      "tight",
      Math.max(...heights) > scroller.clientHeight - (heights.length > 1 ? line : -1),
    );
  };
  return { scroller, rows: wholeRows(scene, scroller, { entries: list, makeRoom }) };
}

/**
 * @param {Scene} scene
 * @param {HTMLElement} list
 * @param {Item[]} items
 */
export function showItems(scene, list, items) {
  list.style.setProperty("--count", String(items.length));
  updateList(
    list,
    items,
    ({ key }) => key,
    (item) => itemRow(scene, item),
  );
}

/**
 * @param {Scene} scene
 * @param {Item} first
 */
function itemRow(scene, first) {
  const buttons = scene.accepts("run") && actionButtons(scene, () => ({ row: first.key }));
  const picture = rowIcon(scene);
  const mark = h("span.level-mark");
  const label = h("a.item-label", { dir: "auto" });
  const detail = h("p.caption", { dir: "auto" });
  const figure = h("span.item-figure");
  const value = h("span.item-value.one-line", first.icon ? icon(first.icon) : null, figure);
  const element = h(
    "li",
    picture.element,
    h("div", label, detail),
    mark,
    value,
    buttons ? buttons.element : null,
  );
  return {
    element,
    /** @param {Item} item */
    update(item) {
      setLevelMark(mark, (item.value == null ? item.level : alarming(item.level || null)) || null);
      setText(label, item.label);
      picture.update(item.label);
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
