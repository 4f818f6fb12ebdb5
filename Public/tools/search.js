import { h, setAttributes, setIcon, setText, t, updateList } from "../runtime/kit.js";
import { titleOf } from "../runtime/scenes/tabs.js";

/** @typedef {import("../runtime/scenes/tabs.js").Tab} Tab */

/** @param {string} text Without case and accents. */
const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

/**
 * Those that have every word, in their title, group or id. Titles that start so come first.
 * @param {Tab[]} tabs
 * @param {string} query
 */
function matching(tabs, query) {
  const words = plain(query).split(/\s+/).filter(Boolean);
  const found = tabs.filter((tab) =>
    words.every((word) => plain(`${titleOf(tab)} ${tab.group || ""} ${tab.id}`).includes(word)),
  );
  const starts = (/** @type {Tab} */ tab) => plain(titleOf(tab)).startsWith(words.join(" "));
  return [...found.filter(starts), ...found.filter((tab) => !starts(tab))];
}

/**
 * Opens a list of all tabs, which typing narrows.
 * @param {Scene} scene The tab bar's.
 * @param {HTMLInputElement} field It has the focus, and may have text already.
 */
export function search(scene, field) {
  if (document.querySelector(".search")) return field.remove();
  const list = h("ul", { id: "found-boards", role: "listbox", "aria-label": t("Boards") });
  const nothing = h("p.muted", { role: "status" });
  const dialog = h("div", { role: "dialog", "aria-modal": "true", "aria-label": t("Find a board") });
  const element = h("div.search", { onmousedown: keepFocus }, dialog);
  /** @type {Tab[]} */
  let found = [];
  let active = 0;

  /** @param {Tab} [tab] */
  function close(tab) {
    element.remove();
    const layer = /** @type {HTMLElement | null} */ (
      document.querySelector(".tabs main .layer:not(.covered)")
    );
    if (layer) layer.focus({ preventScroll: true });
    if (tab && tab.id !== scene.get("selected")) scene.send("select", tab.id);
  }

  /** @param {MouseEvent} event */
  function keepFocus(event) {
    if (event.target !== field) event.preventDefault();
    if (event.target === element) close();
  }

  /** @param {Tab} tab */
  function option(tab) {
    const picture = h("span.picture");
    setIcon(picture, tab.icon);
    const title = h("span.one-line", { dir: "auto" }, titleOf(tab));
    const group = h("span.caption", { dir: "auto" }, tab.group);
    return { element: h("li", { role: "option", onclick: () => close(tab) }, picture, title, group) };
  }

  /** @param {number} place */
  function activate(place) {
    active = (place + found.length) % found.length;
    [...list.children].forEach((row, n) => {
      setAttributes(row, { id: n === active && "found-board", "aria-selected": String(n === active) });
      if (n === active) row.scrollIntoView({ block: "nearest" });
    });
    setAttributes(field, { "aria-activedescendant": found.length > 0 && "found-board" });
  }

  function narrow() {
    found = matching(scene.get("tabs") || [], field.value);
    updateList(list, found, ({ id }) => id, option);
    setText(nothing, found.length > 0 ? "" : t("Nothing matches"));
    activate(0);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1, Tab: event.shiftKey ? -1 : 1 }[event.key];
    if (event.isComposing || !(step || event.key === "Escape" || event.key === "Enter")) return;
    event.preventDefault();
    if (step) activate(active + step);
    else if (event.key === "Escape") close();
    else if (found.length > 0) close(found[active]);
  }

  setAttributes(field, {
    class: null,
    role: "combobox",
    placeholder: t("Find a board"),
    "aria-label": t("Find a board"),
    "aria-expanded": "true",
    "aria-controls": list.id,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    oninput: narrow,
    onkeydown,
  });
  dialog.append(field, list, nothing);
  document.body.append(element);
  field.focus();
  narrow();
  scene.onRemove(() => element.remove());
}
