import { defineWidget } from "../dashboard/board/frame.js";
import { mapped, setColor } from "../dashboard/mappings.js";
import { arrange, h, outsideLink, setAttributes, setText, t } from "../runtime/kit.js";
import { setFrame } from "./frames.js";

/** @typedef {import("../dashboard/board/types").State} State */

/** @type {WeakMap<HTMLElement, (state: State) => void>} */
const adorned = new WeakMap();

defineWidget("blank", () => ({ element: h("div") }));

/**
 * Adds to a card what few widgets have: a description, a list of what an import left out, a source's credit, and a tint.
 * @param {Scene} scene
 * @param {HTMLElement} card
 * @param {State} state
 */
export function adorn(scene, card, state) {
  setFrame(scene, card, state);
  const update = adorned.get(card) || notesOf(card);
  adorned.set(card, update);
  update(state);
}

/**
 * @param {HTMLElement} card
 * @returns {(state: State) => void}
 */
function notesOf(card) {
  const sheet = h("p.widget-sheet", { hidden: true });
  const toggle = () => {
    sheet.hidden = !sheet.hidden;
    button.setAttribute("aria-expanded", String(!sheet.hidden));
  };
  const button = h(
    "button.quiet.about",
    { type: "button", "aria-label": t("About"), "aria-expanded": "false", onclick: toggle },
    "i",
  );
  const lacks = h("p.caption.unsupported");
  /** @type {Element} */ (card.querySelector("h2")).after(button);
  const credits = h("p.caption.credit");
  card.append(lacks, credits, h("footer", sheet));

  return ({ notes: { description, unsupported = [], empty, credit = [] } = {}, data, phase }) => {
    const lacking = unsupported.length > 0 ? t("Not carried over: {0}", unsupported.join("; ")) : "";
    const whole = [description, lacking].filter(Boolean).join("\n\n");
    setText(sheet, whole);
    setAttributes(button, { title: whole, hidden: !whole });
    // A blank says so in its middle.
    setText(lacks, card.dataset.kind === "blank" ? "" : lacking);
    lacks.title = lacking;
    if (credits.children.length !== credit.length)
      arrange(
        credits,
        credit.map(({ text, url }) => outsideLink(url, text)),
      );
    card.classList.toggle("terse", phase === "empty" && Boolean(empty) && String(empty).length <= 12);
    const color = data && data.format && data.format.isTinted && mapped(data.value, data.format, "color");
    card.classList.toggle("tinted", Boolean(color) && !data.figures);
    card.classList.toggle("tints-each", Boolean(data && data.figures && data.format.isTinted));
    card.classList.toggle("shows-names", Boolean(data && data.showsNames));
    setColor(card, color && !data.figures ? color : "");
  };
}
