import { h, setAttributes } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../words.js";
import { draw } from "./kinds.js";
import { Scene } from "./scene.js";

/** A scene's view, with the elements that its presentation puts around it. */
export class Presented {
  /**
   * @param {import("./scene.js").SceneNode} node
   * @param {import("./scene.js").Session} session
   */
  constructor(node, session) {
    this.scene = new Scene(node, session);
    this.isLeaving = false;
    /** @type {HTMLElement | null} What had the focus when another scene covered this one. */
    this.lastFocus = null;

    const view = draw(this.scene);
    setAttributes(view, { "data-scene": node.id, "data-kind": node.kind });
    const back = node.presentation === "push" ? this.backButton() : null;
    /** What a push hides. A layer scrolls by itself, and so keeps its place meanwhile. */
    this.layer =
      node.presentation === "slot"
        ? view
        : h("div.layer", { "data-layer": node.kind, tabindex: -1 }, back, view);
    /** @type {HTMLElement | null} A modal's own stack. */
    this.dialog = null;
    this.outermost = node.presentation === "modal" ? this.modal(view) : this.layer;
  }

  get isDismissible() {
    return this.dialog !== null && this.scene.node.dismissible !== false;
  }

  /**
   * Within a session, a scene keeps its view even when the one beneath it leaves.
   * @param {import("./scene.js").SceneNode} node
   * @param {boolean} isNewSession
   */
  matches({ kind, parent, presentation }, isNewSession) {
    const { node } = this.scene;
    return (
      node.kind === kind && node.presentation === presentation && (!isNewSession || node.parent === parent)
    );
  }

  /** Asks only once at a time: a second `back` would close the scene beneath as well. */
  async leave() {
    const { send } = this.scene.session;
    if (!send || this.isLeaving) return;
    this.isLeaving = true;
    await send({ name: "back" });
    this.isLeaving = false;
  }

  /**
   * @param {boolean} isCovered
   * @param {boolean} animated
   */
  setCovered(isCovered, animated) {
    if (this.layer.classList.contains("covered") === isCovered) return;
    this.layer.classList.toggle("covered", isCovered);
    setAttributes(this.layer, { "data-motion": animated && !isCovered && "return" });
  }

  /** @private */
  backButton() {
    return h("button.back.quiet", { type: "button", onclick: () => this.leave() }, icon("back"), t("Back"));
  }

  /**
   * @private
   * @param {HTMLElement} view
   */
  modal(view) {
    this.dialog = h("div.dialog.stack", { role: "dialog", "aria-modal": "true" });
    const heading = view.querySelector("h1, h2");
    if (heading) {
      heading.id = heading.id || `heading-${this.scene.id}`;
      this.dialog.setAttribute("aria-labelledby", heading.id);
    }
    return h(
      "div.modal",
      h("div.backdrop", { onclick: () => this.isDismissible && this.leave() }),
      this.dialog,
    );
  }
}
