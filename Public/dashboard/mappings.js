/** @typedef {import("./types").Interval} Interval */
/** @typedef {import("./types").Mapping} Mapping */

/**
 * @param {number} value
 * @param {Interval} interval
 */
export function isWithin(value, { low = -Infinity, high = Infinity }) {
  return value >= low && value <= high;
}

/**
 * The words or the colour that a format gives a value, if any.
 * @param {unknown} value
 * @param {{ mappings?: Mapping[] } | null | undefined} format
 * @param {"text" | "color"} part
 */
export function mapped(value, format, part) {
  for (const { numbers, is, [part]: look } of (format && format.mappings) || []) {
    const applies = numbers
      ? typeof value === "number" && numbers.some((interval) => isWithin(value, interval))
      : is === (value == null ? null : String(value).trim().toLowerCase());
    if (applies && look !== undefined) return look;
  }
  return undefined;
}

/**
 * Gives an element a colour from the file, as `--given`. Style sheets let a level override it.
 * @param {HTMLElement | SVGElement} element
 * @param {string} [color]
 */
export function setColor(element, color = "") {
  const value = /^\w/.test(color) ? `var(--${color})` : color;
  if (element.style.getPropertyValue("--given") !== value) element.style.setProperty("--given", value);
}
