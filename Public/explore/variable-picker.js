import { formatNumber } from "../dashboard/format.js";
import { h, icon, setAttributes, setText, t, updateList } from "../runtime/kit.js";
import { dropdown } from "./dropdown.js";

/**
 * @typedef {object} Variable
 * @property {string} name
 * @property {string} title
 * @property {string | null} text
 * @property {boolean} multiple
 * @property {boolean} isLoading
 * @property {string | null} error
 */
/** @typedef {{ value: string, title: string, isChosen: boolean }} Option */
/** @typedef {{ variable: string, text: string, options: Option[], more: number }} Matches */

/**
 * The server does the searching, so the page never holds more than a screenful of options.
 * @param {Scene} scene
 * @param {string} name
 */
export function variablePicker(scene, name) {
  const listID = `options-${name}`;
  const field = h("input", {
    type: "search",
    role: "combobox",
    placeholder: t("Search"),
    maxlength: 200,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-expanded": "true",
    "aria-controls": listID,
    oninput: search,
    onkeydown,
  });
  const list = h("ul", { id: listID, role: "listbox", tabindex: -1 });
  const rest = h("p.caption", { "aria-live": "polite" });
  const panel = h("div.panel.options", field, list, rest);
  const [label, chosen, alarm] = [
    h("span.muted"),
    h("span.one-line", { dir: "auto" }),
    h("span", icon("warning")),
  ];
  const { element, button, close } = dropdown(panel, open, label, chosen, alarm);
  /** @type {Option[]} */
  let options = [];
  /** @type {string | null} The value that Enter would pick. Null until the list answers what was typed. */
  let active = null;
  let isMultiple = false;
  /** Whether Enter was pressed before then. */
  let isEnterWaiting = false;

  function open() {
    field.value = "";
    field.focus();
    search();
  }

  function search() {
    active = null;
    isEnterWaiting = false;
    scene.send("search", { variable: name, text: field.value });
    // An answer that is the same as the last is not sent again.
    show(scene.get("matches"));
  }

  /** @param {Matches | null} matches */
  function show(matches) {
    if (panel.hidden || !matches || matches.variable !== name || matches.text !== field.value) return;
    options = matches.options;
    updateList(list, options, ({ value }) => value, optionRow);
    const more = matches.more > 0 ? t("{0} more; type to find them", formatNumber(matches.more)) : "";
    setText(rest, options.length > 0 ? more : t("Nothing matches"));
    const kept = options.findIndex(({ value, isChosen }) =>
      active === null ? isChosen && !field.value : value === active,
    );
    activate(Math.max(kept, 0), active === null);
    if (isEnterWaiting) pick(active);
  }

  /** @param {Option} first */
  function optionRow({ value }) {
    const title = h("span.one-line", { dir: "auto" });
    const row = h("li", { role: "option", onclick: () => pick(value) }, h("i"), title);
    // The field keeps the focus, so that typing goes on.
    row.addEventListener("mousedown", (event) => event.preventDefault());
    return {
      element: row,
      /** @param {Option} option */
      update(option) {
        setText(title, option.value === "$__all" ? t("All") : option.title);
        setAttributes(row, { title: option.title, "aria-selected": String(option.isChosen) });
      },
    };
  }

  /**
   * @param {number} index
   * @param {boolean} scrolls
   */
  function activate(index, scrolls) {
    const id = `${listID}-active`;
    [...list.children].forEach((row, place) => {
      setAttributes(row, { id: place === index && id, class: place === index && "active" });
      if (place === index && scrolls) row.scrollIntoView({ block: "nearest" });
    });
    active = options[index] ? options[index].value : null;
    setAttributes(field, { "aria-activedescendant": active !== null && id });
  }

  /** @param {string | null} value */
  function pick(value) {
    isEnterWaiting = false;
    if (value === null) return;
    active = value;
    scene.send("toggle", { variable: name, value });
    if (isMultiple) field.select();
    else close();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 }[event.key];
    if (event.isComposing || !(step || event.key === "Enter")) return;
    event.preventDefault();
    const index = options.findIndex(({ value }) => value === active);
    if (step) activate(Math.min(Math.max(index + step, 0), options.length - 1), true);
    else if (active === null) isEnterWaiting = true;
    else pick(active);
  }

  scene.on("matches", show);
  scene.onReconnect((isNewSession) => isNewSession && !panel.hidden && search());
  return {
    element,
    /** @param {Variable} variable */
    update({ title, text, multiple, isLoading, error }) {
      isMultiple = multiple;
      setText(label, title);
      setText(
        chosen,
        text === null ? (isLoading ? t("Loading…") : t("None")) : text === "All" ? t("All") : text,
      );
      alarm.hidden = !error;
      setAttributes(button, { title: error || text, disabled: !scene.accepts("toggle") });
      setAttributes(field, { "aria-label": t("Search {0}", title) });
      setAttributes(list, { "aria-label": title, "aria-multiselectable": String(multiple) });
    },
  };
}
