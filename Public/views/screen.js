import { h, setAttributes } from "../runtime/kit.js";
import { Scene } from "../runtime/stage/scene.js";
import { Drafts } from "./drafts.js";
import { focusFirst, keepingFocus } from "./focus.js";
import { drawNodes, uniqueID } from "./tree.js";

/** Draws a scene's `layout` with the values of its other Outputs, and sends what is done with its controls. */
export class Screen {
  /**
   * @param {Scene} scene
   * @param {Record<string, Views.Draw>} drawers
   */
  constructor(scene, drawers) {
    this.scene = scene;
    this.drawers = drawers;
    this.element = h("section.v-screen");
    this.content = h("div");
    /** @type {Views.Node[] | null} Null while the values may be those of another screen. */
    this.layout = null;
    this.layoutText = "";
    /** @type {Views.Field[]} */
    this.fields = [];
    /** @type {Map<Scene, Element>} The scenes that it has made up for the views of others. */
    this.guests = new Map();
    this.followed = new Set();
    this.passedOn = new Set();
    this.isDue = false;
    this.drafts = new Drafts();

    scene.namesAllSlots = true;
    scene.on("layout", (layout) => this.lay(layout));
    scene.onReconnect((isNewSession) => {
      if (isNewSession) {
        this.drafts = new Drafts();
        this.drafts.leave(this.fields);
        this.layout = null;
      } else {
        for (const field of this.fields) field.catchUp();
      }
      for (const guest of this.guests.keys()) guest.emit("reconnect", isNewSession);
    });
    scene.onRemove((isNewSession) => {
      if (isNewSession) new Drafts().leave(this.fields);
      this.layout = null;
      for (const guest of this.guests.keys()) guest.emit("remove", isNewSession);
    });
  }

  /** @param {string} output Its value is returned, and each later one draws the screen again. */
  follow(output) {
    if (!this.followed.has(output)) this.scene.on(output, () => this.followed.has(output) && this.drawSoon());
    this.followed.add(output);
    return this.scene.get(output);
  }

  /**
   * @param {Views.Node} node
   * @param {Views.Scope} scope
   * @param {{ name?: string, value?: unknown }} message
   * @param {(reason: string) => void} [onRefusal]
   */
  send({ id, options }, { row }, message, onRefusal) {
    const cells = row && options && options.isLooped ? row.cells : undefined;
    return this.scene.send("control", { id, row: row && row.key, cells, ...message }, onRefusal);
  }

  /**
   * A scene for a view that was written for one of its own. It ends when `element` leaves the screen.
   * @param {Element} element
   * @param {{ kind: string, inputs: string[] }} description
   * @param {import("../runtime/stage/types").Session["send"]} [send]
   */
  host(element, description, send) {
    const { scene } = this;
    const guest = new Scene({ ...scene.node, ...description }, scene.session);
    guest.send = async (name, value, onRefusal = console.warn) =>
      send ? send({ name, value, onRefusal }) : false;
    guest.slot = (name) => scene.slot(name);
    guest.onEffect = (name, listener) => {
      Scene.prototype.onEffect.call(guest, name, listener);
      this.passOn(name);
    };
    this.guests.set(guest, element);
    return guest;
  }

  /**
   * With one listener for all guests, since those in rows come and go.
   * @private
   * @param {string} effect
   */
  passOn(effect) {
    if (this.passedOn.has(effect)) return;
    this.passedOn.add(effect);
    this.scene.onEffect(effect, (value) => {
      for (const guest of this.guests.keys()) guest.emit(`effect:${effect}`, value);
    });
  }

  /** Once for all the Outputs that arrive together, and before the Input that caused them is answered. */
  drawSoon() {
    if (this.isDue) return;
    this.isDue = true;
    Promise.resolve().then(() => {
      this.isDue = false;
      keepingFocus(this.element, () => this.draw());
    });
  }

  /**
   * It comes after all its values, and again with each snapshot.
   * @private
   * @param {Views.Node[]} layout
   */
  lay(layout) {
    const text = JSON.stringify(layout);
    const isNew = text !== this.layoutText;
    [this.layout, this.layoutText] = [layout, text];
    if (isNew) {
      // In a new session, the same scene id may stand for another screen.
      this.content.remove();
      this.content = this.element.appendChild(h("div.v-vstack"));
      this.fields = [];
    }
    Promise.resolve().then(() => {
      if (!this.layout) return;
      this.draw();
      this.drafts.restore(this.fields);
      if (isNew) this.introduce();
    });
  }

  /** @private */
  draw() {
    if (!this.layout) return;
    drawNodes(this.content, this.layout, { screen: this, isDisabled: !this.scene.accepts("control") });
    for (const [guest, element] of this.guests) {
      if (this.element.contains(element)) continue;
      this.guests.delete(guest);
      guest.emit("remove", false);
    }
    this.nameDialog();
  }

  /** @private */
  nameDialog() {
    const dialog = this.scene.node.presentation === "modal" && this.element.closest(".dialog");
    if (!dialog) return;
    const heading = [...this.element.querySelectorAll("h1, h2")].find((one) => !one.closest("[hidden]"));
    if (!heading) return;
    heading.id = heading.id || uniqueID();
    setAttributes(dialog, { "aria-labelledby": heading.id });
  }

  /**
   * Does what the stage does for a view that is whole from the start.
   * @private
   */
  introduce() {
    const layer = this.element.parentElement;
    if (layer && document.activeElement === layer) focusFirst(this.element.querySelectorAll("[autofocus]"));
  }
}
