import { arrange, h, setAttributes } from "../dom.js";
import { Presented } from "./presented.js";
import { updates } from "./updates.js";

/** @typedef {import("./scene.js").SceneNode} SceneNode */

/** Draws a session's events into an element. It reaches nothing outside that element. */
export class Stage {
  /** @param {import("./scene.js").Session} session */
  constructor(session) {
    this.session = session;
    this.element = h("div.stage.stack");
    /** @type {Map<string, Presented>} Parents first. */
    this.presented = new Map();
    /** @type {Presented[]} The scenes that are not in slots, from the root to the top. */
    this.screens = [];
    /** @type {Set<HTMLElement>} */
    this.filledContainers = new Set();
    /** @type {{ isNewSession: boolean } | null} A `hello` whose tree has yet to come. */
    this.greeting = null;
  }

  get modals() {
    return this.screens.filter((screen) => screen.dialog);
  }

  /** The `title` Outputs of the topmost and the lowest scene that have one: "Swift · Vitrine". */
  get title() {
    const titles = this.screens
      .map(({ scene }) => scene.get("title"))
      .filter((title) => title && typeof title === "string");
    return [...new Set([titles[titles.length - 1], titles[0]])].join(" · ");
  }

  /**
   * @param {string} type
   * @param {any} data
   */
  receive(type, data) {
    if (type === "hello") this.greeting = data;
    if (type === "navigation") this.show(data.scenes, data.animated);
    const target = this.presented.get(data.scene);
    if (!target) return;
    const { scene } = target;
    if (type === "effect") scene.emit(`effect:${data.name}`, data.value);
    const update = updates.get(type);
    if (update) scene.receiveOutput(data.name, update(scene.get(data.name), data));
  }

  /**
   * Draws a whole tree, keeping the views that are already there. An empty tree frees them all.
   * @param {SceneNode[]} nodes
   * @param {boolean} animated
   */
  show(nodes, animated) {
    const before = this.presented;
    const isNewSession = Boolean(this.greeting && this.greeting.isNewSession);
    /** @type {Presented[]} */
    const kept = [];
    this.presented = new Map();
    for (const node of nodes) {
      let presented = before.get(node.id);
      if (presented && presented.matches(node, isNewSession)) {
        presented.scene.node = node;
        before.delete(node.id);
        kept.push(presented);
      } else {
        // The server does not repeat the Outputs of a scene that has merely moved.
        const outputs =
          presented && presented.scene.kind === node.kind && !isNewSession
            ? presented.scene.outputs
            : new Map();
        presented = new Presented(node, this.session);
        for (const [name, value] of outputs) presented.scene.receiveOutput(name, value);
        setAttributes(presented.outermost, {
          "data-motion": animated && !this.greeting && node.presentation,
        });
      }
      this.presented.set(node.id, presented);
    }
    for (const { scene } of before.values()) scene.emit("remove", isNewSession);
    this.layOut(animated);
    if (this.greeting) for (const { scene } of kept) scene.emit("reconnect", this.greeting.isNewSession);
    this.greeting = null;
  }

  /**
   * @private
   * @param {boolean} animated
   */
  layOut(animated) {
    const all = [...this.presented.values()];
    /** @type {Map<HTMLElement, HTMLElement[]>} Those filled before are here too, to be emptied. */
    const contents = new Map([...this.filledContainers].map((container) => [container, []]));
    /** @type {Map<string | null, HTMLElement>} Where a push from each scene goes. */
    const stacks = new Map();
    const covered = new Set();
    this.filledContainers.clear();

    /** @type {(container: HTMLElement, element: HTMLElement) => void} */
    const place = (container, element) => {
      const elements = contents.get(container) || [];
      elements.push(element);
      contents.set(container, elements);
      this.filledContainers.add(container);
    };
    for (const { scene, outermost, dialog, layer } of all) {
      const isPush = scene.node.presentation === "push";
      const container = (isPush && stacks.get(scene.node.parent)) || this.containerFor(scene.node);
      place(container, outermost);
      if (dialog) place(dialog, layer);
      if (isPush) covered.add(scene.node.parent);
      stacks.set(scene.id, dialog || container);
    }
    // Modals lie over every push, whatever their order in the tree.
    const levels = contents.get(this.element) || [];
    const isModal = (/** @type {Element} */ level) => level.matches(".modal");
    contents.set(this.element, [...levels.filter((level) => !isModal(level)), ...levels.filter(isModal)]);
    for (const [container, elements] of contents) arrange(container, elements);
    for (const presented of all) presented.setCovered(covered.has(presented.scene.id), animated);

    this.screens = [];
    for (const level of this.element.children) {
      setAttributes(level, { inert: level !== this.element.lastElementChild });
      const inside = all.filter(
        ({ scene, layer }) => scene.node.presentation !== "slot" && level.contains(layer),
      );
      this.screens.push(...inside);
    }
  }

  /**
   * @private
   * @param {SceneNode} node
   */
  containerFor({ parent, presentation, slot }) {
    const host = this.presented.get(parent || "");
    if (host && presentation === "tab") return host.scene.selectedTab();
    if (!host || slot == null) return this.element;
    const { scene } = host;
    return scene.namesAllSlots || scene.containers.has(`slot:${slot}`) ? scene.slot(slot) : scene.slots();
  }
}
