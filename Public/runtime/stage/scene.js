import { h, setText } from "../dom.js";

/** @typedef {import("./types").SceneNode} SceneNode */

/** @typedef {import("./types").Session} Session */

/** @type {WeakMap<Session, Set<() => void>>} */
const tickers = new WeakMap();

/** A view's handle on its scene: Outputs in, Inputs out, and places for its children. */
export class Scene {
  /**
   * @param {SceneNode} node
   * @param {Session} session
   */
  constructor(node, session) {
    this.id = node.id;
    this.kind = node.kind;
    this.node = node;
    this.session = session;
    /** @type {Map<string, any>} */
    this.outputs = new Map();
    /** @type {Map<string, ((value: any) => void)[]>} */
    this.listeners = new Map();
    /** @type {Map<string, HTMLElement>} */
    this.containers = new Map();
    /** For a view that asks for its slots only after it is drawn. */
    this.namesAllSlots = false;
  }

  /**
   * Calls `listener` with each value of an Output. After a reconnection a value may come again.
   * @param {string} name
   * @param {(value: any) => void} listener
   */
  on(name, listener) {
    this.listen(`output:${name}`, listener);
    if (this.outputs.has(name)) listener(this.get(name));
  }

  /**
   * An Output's latest value; undefined until it has one.
   * @param {string} name
   */
  get(name) {
    return this.outputs.get(name);
  }

  /**
   * @param {string} name
   * @param {(value: any) => void} listener
   */
  onEffect(name, listener) {
    this.listen(`effect:${name}`, listener);
  }

  /** @param {(isNewSession: boolean) => void} listener Called when the view outlives a stream. */
  onReconnect(listener) {
    this.listen("reconnect", listener);
  }

  /** @param {(isNewSession: boolean) => void} listener Called when the scene leaves the tree. */
  onRemove(listener) {
    this.listen("remove", listener);
  }

  /** @param {() => void} listener Called as each second of the server's clock begins. */
  onTick(listener) {
    // One timer serves a whole page, since each waking costs a slow screen more than the work.
    const { session } = this;
    const listeners = tickers.get(session) || new Set();
    const wait = () => setTimeout(tick, 1000 - (session.now() % 1000));
    const tick = () => {
      if (listeners.size === 0) return void tickers.delete(session);
      wait();
      for (const each of listeners) each();
    };
    if (!tickers.has(session)) wait();
    const guarded = () => attempt(listener);
    tickers.set(session, listeners.add(guarded));
    this.onRemove(() => listeners.delete(guarded));
  }

  /** The server's time in milliseconds, which is right even where this screen's clock is not. */
  now() {
    return this.session.now();
  }

  /** @param {string} name An Input, which this scene may or may not offer. */
  accepts(name) {
    return Boolean(this.session.send) && this.node.inputs.includes(name);
  }

  /**
   * @param {string} name
   * @param {unknown} [value]
   * @param {(reason: string) => void} [onRefusal] Hears of a 400.
   * @returns {Promise<boolean>} True after the Outputs that it caused at once; false if dropped or refused.
   */
  async send(name, value, onRefusal = console.warn) {
    return this.session.send ? this.session.send({ scene: this.id, name, value, onRefusal }) : false;
  }

  /**
   * A button that sends an Input without a value.
   * @param {string} name
   * @param {import("../dom.js").Part[]} parts
   */
  button(name, ...parts) {
    return h("button", { type: "button", onclick: () => this.send(name) }, ...parts);
  }

  /**
   * Keeps an Output as the text of `element`.
   * @template {Node} Shown
   * @param {string} name
   * @param {Shown} element
   */
  text(name, element) {
    this.on(name, (value) => setText(element, value));
    return element;
  }

  /** @param {string} name The slot whose scenes the returned element holds. */
  slot(name) {
    return this.container(`slot:${name}`, "div.slot");
  }

  /** The element that holds, in order, the scenes of every slot not asked for by name. */
  slots() {
    return this.container("slots", "div.slot");
  }

  /** The element that holds the selected tab's stack. */
  selectedTab() {
    return this.container("tab", "div.stack");
  }

  /**
   * For the stage.
   * @param {string} name
   * @param {unknown} value
   */
  receiveOutput(name, value) {
    this.outputs.set(name, value);
    this.emit(`output:${name}`, value);
  }

  /**
   * For the stage.
   * @param {string} topic
   * @param {unknown} [value]
   */
  emit(topic, value) {
    for (const listener of this.listeners.get(topic) || []) attempt(() => listener(value));
  }

  /**
   * @private
   * @param {string} topic
   * @param {(value: any) => void} listener
   */
  listen(topic, listener) {
    this.listeners.set(topic, [...(this.listeners.get(topic) || []), listener]);
  }

  /**
   * @private
   * @param {string} key
   * @param {string} selector
   */
  container(key, selector) {
    const container = this.containers.get(key) || h(selector);
    this.containers.set(key, container);
    return container;
  }
}

/** @param {() => void} work Of one view, whose mistake must not stop what all views share. */
function attempt(work) {
  try {
    work();
  } catch (error) {
    console.error(error);
  }
}
