import { h, setIcon } from "../runtime/kit.js";

/**
 * Whether a name fits a pattern in which * stands for anything, whatever their case.
 * @param {string} name
 * @param {string} pattern
 */
function fits(name, pattern) {
  const [text, [first, ...rest]] = [name.toLowerCase(), pattern.toLowerCase().split("*")];
  const last = rest.pop();
  if (last === undefined || !text.startsWith(first)) return text === first;
  let place = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, place);
    if (found < 0) return false;
    place = found + part.length;
  }
  return text.slice(place).endsWith(last);
}

/**
 * The icon that its widget gives a row.
 * @param {Scene} scene
 */
export function rowIcon(scene) {
  const element = h("span.picture.row-icon", { hidden: true });
  return {
    element,
    /** @param {string} name */
    update(name) {
      /** @type {import("../dashboard/board/types").State} */
      const { look: { icons = [] } = {} } = scene.get("state") || {};
      const [, icon] = icons.find(([pattern]) => fits(name, pattern)) || [];
      // A blank keeps the names of the other rows in line.
      setIcon(element, icon || (icons.length > 0 ? { path: "M0 0" } : undefined));
    },
  };
}
