import { formatTime } from "../dashboard/format.js";
import { defineScene, h, hrefOf, setText, t, updateList } from "../runtime/kit.js";

/** @typedef {{ id: string, title: string }} Choice */
/** @typedef {Choice & { widgets: Choice[], hasChoices: boolean }} Board */
/** @typedef {{ id: string, board: string, widgets: string[] | null, created: number, expires: number | null,
 *   choice?: string, allowOthers?: boolean }} Link */

const LIFETIMES = {
  "": t("Never"),
  "1h": t("In an hour"),
  "1d": t("In a day"),
  "7d": t("In a week"),
  "30d": t("In 30 days"),
};
/** @type {Intl.DateTimeFormatOptions} */
const DATE = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };

/** @param {{ id: string }} item */
const idOf = ({ id }) => id;

/**
 * @param {string} id Which may have left the configuration.
 * @param {Choice[]} choices
 */
const titleOf = (id, choices) => (choices.find((choice) => choice.id === id) || { title: id }).title;

defineScene("share", (scene) => {
  const board = h("select", { onchange: showWidgets });
  const widgets = h("div.share-widgets");
  const allowOthers = h("input", { type: "checkbox" });
  const others = h(
    "label",
    { hidden: true },
    allowOthers,
    " ",
    t("Let viewers choose other values and times"),
  );
  const expires = h(
    "select",
    ...Object.entries(LIFETIMES).map(([value, text]) => h("option", { value }, text)),
  );

  function showWidgets() {
    const chosen = /** @type {Board[]} */ (scene.get("boards")).find(({ id }) => id === board.value);
    others.hidden = !chosen || !chosen.hasChoices;
    updateList(widgets, chosen ? chosen.widgets : [], idOf, ({ id, title }) => ({
      element: h("label.one-line", h("input", { type: "checkbox", value: id }), title),
    }));
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const ids = [...widgets.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
    const order = {
      board: board.value,
      widgets: ids.length > 0 ? ids : null,
      expires: expires.value || null,
      choice: !others.hidden && board.value === scene.get("board") ? scene.get("choice") : null,
      allowOthers: allowOthers.checked,
    };
    scene.send("create", order);
  }

  scene.on("boards", (/** @type {Board[]} */ boards) => {
    updateList(board, boards, idOf, ({ id, title }) => ({
      element: h("option", { value: id, selected: id === scene.get("board") }, title),
    }));
    showWidgets();
  });
  const form = h(
    "form",
    { onsubmit },
    h("div.share-choices", h("label", t("Board"), board), h("label", t("Expires"), expires)),
    h("fieldset", h("legend", t("Only these widgets"), " ", h("span.muted", t("(optional)"))), widgets),
    others,
    scene.text("alertMessage", h("p.complaint", { role: "alert" })),
    h("div.actions", scene.button("close", t("Close")), h("button.primary", t("Create link"))),
  );
  const purpose = h("p.muted", t("Anyone with the link can watch, without signing in."));
  return h("section.share", h("h2", t("Share a board")), purpose, form, newLink(scene), links(scene));
});

/** @param {Scene} scene */
function newLink(scene) {
  const address = h("input", {
    readonly: true,
    "aria-label": t("New link"),
    onfocus: () => address.select(),
  });
  // Unlike navigator.clipboard, this works over plain HTTP.
  const onclick = () => {
    address.select();
    if (document.execCommand("copy")) setText(copy, t("Copied"));
  };
  /** @type {HTMLButtonElement} */
  const copy = h("button", { type: "button", onclick });
  const note = h("p.muted", t("Copy it now: it is not shown again."));
  const element = h("div.share-new", { hidden: true }, h("div", address, copy), note);
  let shown = "";
  scene.onEffect("created", ({ id, route }) => {
    shown = id;
    address.value = hrefOf(route);
    setText(copy, t("Copy"));
    element.hidden = false;
    address.focus();
  });
  scene.on("links", (/** @type {Link[]} */ all) => {
    element.hidden = !all.some(({ id }) => id === shown);
  });
  return element;
}

/** @param {Scene} scene */
function links(scene) {
  const list = h("ul.items");
  const element = h("div.share-links", { hidden: true }, h("h3", t("Links in use")), list);

  /** @param {Link} link */
  function row({ id, board, widgets, created, expires, choice, allowOthers }) {
    const known = /** @type {Board[]} */ (scene.get("boards")).find((each) => each.id === board);
    const title = known ? known.title : board;
    const parts = (widgets || []).map((widget) => titleOf(widget, known ? known.widgets : []));
    const scope = h("div.one-line", widgets ? `${title}: ${parts.join(", ")}` : title);
    const life = expires
      ? t("{0} to {1}", formatTime(created, DATE), formatTime(expires, DATE))
      : t("{0} until revoked", formatTime(created, DATE));
    const values = [...new URLSearchParams(choice).values()].join(", ").replace(/\$__all/g, t("All"));
    const facts = [life, values, allowOthers && t("viewers choose")].filter(Boolean).join(" · ");
    const revoke = h("button", { type: "button", onclick: () => scene.send("revoke", id) }, t("Revoke"));
    return { element: h("li", h("div", scope, h("div.caption", facts)), revoke) };
  }

  scene.on("links", (/** @type {Link[]} */ all) => {
    element.hidden = all.length === 0;
    updateList(list, all, idOf, row);
  });
  return element;
}
