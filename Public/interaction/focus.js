const FOCUSABLE = "a[href], button, input, select, textarea, [tabindex='0']";

/** @param {HTMLElement} element */
const isReachable = (element) =>
  element.offsetParent !== null && !element.matches(":disabled") && !element.closest(".covered, [inert]");

/** @param {HTMLElement} container */
function controlsIn(container) {
  return /** @type {HTMLElement[]} */ ([...container.querySelectorAll(FOCUSABLE)]).filter(isReachable);
}

/** Moves the focus with the top scene, holds it in a modal, and closes that on Escape. */
export class Focus {
  /** @param {import("../runtime/stage/stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    /** @type {import("../runtime/stage/presented.js").Presented | undefined} */
    this.top = undefined;
    this.changedSinceClick = false;
    addEventListener("keydown", (event) => this.keyPressed(event));
    addEventListener("focusin", ({ target }) => {
      if (this.top && target instanceof HTMLElement) this.top.lastFocus = target;
    });
    for (const type of /** @type {const} */ (["mousedown", "click"])) {
      addEventListener(type, (event) => this.dropStrayClick(event), true);
    }
    this.follow();
    this.changedSinceClick = false;
  }

  /** Call after each change to the tree. */
  follow() {
    const { screens } = this.stage;
    const top = screens[screens.length - 1];
    if (top === this.top) return;
    this.top = top;
    this.changedSinceClick = true;
    // A frame must not take the focus from the page around it.
    if (!top || (window.top !== window && !document.hasFocus())) return;
    const current = /** @type {HTMLElement} */ (document.activeElement);
    const target = [
      top.lastFocus,
      controlsIn(top.layer).find((control) => control.hasAttribute("autofocus")),
      current.matches(FOCUSABLE) ? current : null,
      top.layer,
    ].find((element) => element && isReachable(element));
    if (target) target.focus({ preventScroll: true });
  }

  /**
   * @private
   * @param {KeyboardEvent} event
   */
  keyPressed(event) {
    const modal = this.stage.modals.pop();
    if (!modal || !modal.dialog || event.defaultPrevented || event.isComposing) return;
    if (event.key === "Escape") {
      event.preventDefault();
      if (modal.isDismissible && !event.repeat) modal.leave();
    } else if (event.key === "Tab") {
      const controls = controlsIn(modal.dialog).filter((control) => control.tabIndex >= 0);
      if (event.shiftKey) controls.reverse();
      const position = controls.indexOf(/** @type {HTMLElement} */ (document.activeElement));
      if (position >= 0 && position < controls.length - 1) return;
      event.preventDefault();
      if (controls.length > 0) controls[0].focus();
    }
  }

  /**
   * The second half of a double click must not land on the scene that the first half opened.
   * @private
   * @param {MouseEvent} event
   */
  dropStrayClick(event) {
    if (event.detail === 1 && event.type === "mousedown") this.changedSinceClick = false;
    if (event.detail < 2 || !this.changedSinceClick) return;
    event.preventDefault();
    event.stopPropagation();
  }
}
