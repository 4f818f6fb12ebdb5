/** @typedef {Node | string | false | null | undefined | unknown[] | Record<string, unknown>} Part Children, or attributes. */
/**
 * @template {string} Selector
 * @typedef {Selector extends `${infer Tag}.${string}` ? ElementOf<Tag>
 *   : Selector extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Selector]
 *   : HTMLElement} ElementOf
 */

/**
 * Builds an element: `h("button.primary", { onclick: save }, "Save")`. Strings are always text.
 * @template {string} Selector
 * @param {Selector} selector A tag, then any classes.
 * @param {Part[]} parts
 */
export function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return /** @type {ElementOf<Selector>} */ (fill(document.createElement(tag), classes, parts));
}

/**
 * Builds an SVG element, as `h` does an HTML one.
 * @param {string} selector
 * @param {Part[]} parts
 */
export function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, parts);
}

/**
 * @template {Element} Built
 * @param {Built} element
 * @param {string[]} classes
 * @param {Part[]} parts
 */
function fill(element, classes, parts) {
  if (classes.length > 0) element.classList.add(...classes);
  for (const part of parts) {
    if (part == null || part === false) continue;
    if (Array.isArray(part)) fill(element, [], /** @type {Part[]} */ (part));
    else if (part instanceof Node || typeof part !== "object") element.append(part);
    else setAttributes(element, part);
  }
  return element;
}

/**
 * A function listens for the event it is named after; false and null remove the attribute.
 * @param {Element} element
 * @param {Record<string, any>} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : String(value);
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === false || value == null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/**
 * Leaves unchanged text alone, so that a selection in it survives.
 * @param {Node} node
 * @param {unknown} value
 */
export function setText(node, value) {
  const text = value == null ? "" : String(value);
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Makes `nodes` the children of `container`, moving only those that are out of place.
 * @param {Element} container
 * @param {Element[]} nodes
 */
export function arrange(container, nodes) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const wanted = new Set(nodes);
  for (const child of [...container.children]) if (!wanted.has(child)) child.remove();
  let next = container.firstElementChild;
  for (const node of nodes) {
    if (node === next) next = node.nextElementSibling;
    else container.insertBefore(node, next);
  }
  if (focused !== document.activeElement && container.contains(focused))
    focused.focus({ preventScroll: true });
}

/**
 * @template Item
 * @typedef {{ element: Element, update?: (item: Item) => void }} Row
 */

/** @type {WeakMap<Element, Map<unknown, Row<any>>>} */
const rowsByList = new WeakMap();

/**
 * Shows `items` in `list`. A key that was there before keeps its element, focus and selection.
 * @template Item
 * @param {Element} list
 * @param {Item[]} items
 * @param {(item: Item, index: number) => unknown} keyOf
 * @param {(item: Item) => Row<Item>} makeRow Called for new keys; `update` runs for every item.
 */
export function updateList(list, items, keyOf, makeRow) {
  const before = rowsByList.get(list) || new Map();
  const rows = new Map();
  items.forEach((item, index) => {
    const key = keyOf(item, index);
    const isRepeat = rows.has(key);
    const row = (!isRepeat && before.get(key)) || makeRow(item);
    if (row.update) row.update(item);
    rows.set(isRepeat ? row : key, row);
  });
  rowsByList.set(list, rows);
  arrange(
    list,
    Array.from(rows.values(), (row) => row.element),
  );
}
