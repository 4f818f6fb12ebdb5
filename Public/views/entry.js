import { h, icon, setAttributes, setText, t } from "../runtime/kit.js";
import { uniqueID } from "./tree.js";

// Whatever the characters, a few such edits fit in one request.
const LONGEST = 100000;

/**
 * @typedef {object} Access
 * @property {() => unknown} read
 * @property {(value: any) => void} write
 * @property {boolean} [isTyped]
 */

/**
 * Keeps a control and the server's copy of its value in step, without ever taking a person's entry from them.
 * @implements {Views.Field}
 */
export class Entry {
  /**
   * @param {HTMLElement} control
   * @param {Access} access
   * @param {Views.Node} node
   * @param {Views.Scope} scope
   */
  constructor(control, access, node, scope) {
    this.control = control;
    this.access = access;
    this.node = node;
    this.scope = scope;
    this.id = `${node.id} ${node.type} ${JSON.stringify(node.values && node.values.label)}`;
    /** @type {{ value?: unknown, problem?: string | null }} The server's. */
    this.values = {};
    this.unanswered = 0;
    /** Whether the control holds something that never reached the server. */
    this.isUnsent = false;
    this.isTyping = false;
    /** Whether its value is the person's rather than the server's. */
    this.isEdited = false;
    this.isRevealed = false;
    /** @type {string | null} Its text, while a form that had that text waits for its answer. */
    this.submitted = null;
    this.words = h("span");
    this.message = h(
      "div.v-problem",
      { id: uniqueID(), "aria-live": "polite" },
      icon("critical"),
      this.words,
    );
    // Room is kept for it, or its coming would move a button from under a pointer that is about to click.
    this.message.classList.toggle("v-reserved", Boolean(node.options && node.options.isValidated));
    setAttributes(control, { id: uniqueID(), "aria-describedby": this.message.id });
    control.addEventListener(access.isTyped ? "input" : "change", () => {
      this.isTyping = Boolean(access.isTyped);
      this.isRevealed = this.isRevealed || !access.isTyped;
      this.send();
    });
    control.addEventListener("blur", () => {
      this.isRevealed = this.isRevealed || this.isTyping;
      this.finish();
    });
    if (!scope.row) scope.screen.fields.push(this);
  }

  /**
   * @param {{ value?: unknown, problem?: string | null, spoken?: string }} values
   * @param {Views.Scope} scope
   */
  update(values, scope) {
    const wasDisabled = this.scope.isDisabled;
    [this.values, this.scope] = [values, scope];
    setAttributes(this.control, { "aria-label": values.spoken });
    if (wasDisabled && !scope.isDisabled) this.catchUp();
    this.show();
  }

  /** The person has left the control, or is sending its form: what they see is what counts. */
  finish() {
    const { value } = this.values;
    const wasOverruled = this.isTyping && value !== null && value !== this.access.read();
    this.isTyping = false;
    this.isUnsent = this.isUnsent || (wasOverruled && this.unanswered === 0);
    this.catchUp();
    this.show();
  }

  catchUp() {
    if (this.isUnsent && this.isUsable()) this.send();
  }

  reveal() {
    const counts = this.isUsable();
    this.isRevealed = this.isRevealed || counts;
    this.show();
    return counts && Boolean(this.values.problem || this.isTooLong());
  }

  isTooLong() {
    return Boolean(this.access.isTyped) && this.isEdited && String(this.access.read()).length > LONGEST;
  }

  /** What is typed until the result is called goes after whatever the server has made of the submitted text. */
  hold() {
    if (this.access.isTyped) this.submitted = String(this.access.read());
    return () => {
      const [{ submitted }, { value }, text] = [this, this.values, String(this.access.read())];
      this.submitted = null;
      if (
        submitted &&
        this.isUnsent &&
        typeof value === "string" &&
        value !== submitted &&
        text.startsWith(submitted)
      )
        this.access.write(value + text.slice(submitted.length));
      this.catchUp();
    };
  }

  draft() {
    if (!this.isEdited || !this.isDraft()) return undefined;
    // Until a new session has heard it, nothing may replace it.
    this.isUnsent = true;
    return this.access.read();
  }

  /** @param {unknown} draft */
  restore(draft) {
    if (draft !== this.access.read()) this.access.write(draft);
    if (draft === this.access.read()) return void this.send();
    this.isUnsent = false;
    this.show();
  }

  /** @private */
  isLong() {
    return String(this.access.read()).length > LONGEST / 50;
  }

  /** @private */
  isUsable() {
    const isShown = this.control.isConnected && !this.control.closest("[hidden]");
    return isShown && !this.scope.isDisabled && !this.isCovered();
  }

  /** @private */
  isCovered() {
    return Boolean(this.control.closest(".covered, [inert]"));
  }

  /**
   * A switch or a menu outside a form is a command, which like a click is not kept for later.
   * @private
   */
  isDraft() {
    return Boolean(this.access.isTyped || (!this.scope.row && this.control.closest("form")));
  }

  /** @private */
  async send() {
    this.isEdited = true;
    // A long text would otherwise go whole, for each key, in one batch.
    const mustWait = this.submitted !== null || (this.isTyping && this.unanswered > 0 && this.isLong());
    this.isUnsent = mustWait || this.isTooLong();
    if (this.isUnsent) return this.show();
    this.unanswered += 1;
    let isRefused = false;
    const isTaken = await this.scope.screen.send(this.node, this.scope, { value: this.access.read() }, () => {
      isRefused = true;
    });
    this.unanswered -= 1;
    // A covered scene acknowledges an Input without taking it.
    const isLost = !isTaken || (this.isCovered() && this.values.value !== this.access.read());
    const hasWaited = this.isUnsent;
    this.isUnsent = hasWaited || (isLost && this.isDraft() && (Boolean(this.access.isTyped) || !isRefused));
    if (hasWaited && !isLost) this.catchUp();
    this.show();
  }

  /** @private */
  show() {
    const { value, problem } = this.values;
    const isSettled = this.unanswered === 0 && !this.isUnsent && !this.isTyping;
    if (isSettled && value !== this.access.read()) {
      if (value === null && this.access.isTyped) {
        // The server holds a password that this control has lost, so it is told what the person sees.
        if (this.access.read() === "" && this.isUsable()) this.send();
      } else {
        this.access.write(value);
        [this.isEdited, this.isRevealed, this.submitted] = [false, false, null];
      }
    }
    const revealed = this.isRevealed && !this.scope.isDisabled ? problem : null;
    const shown = this.isTooLong() ? t("This is too long to send.") : revealed;
    setText(this.words, shown);
    this.message.classList.toggle("v-shown", Boolean(shown));
    setAttributes(this.control, { "aria-invalid": Boolean(shown) && "true" });
  }
}
