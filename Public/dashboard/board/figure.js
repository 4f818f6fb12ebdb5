import { h, setText, updateList } from "../../runtime/kit.js";
import { formatNumber, numberPieces } from "../format.js";
import { mapped, setColor } from "../mappings.js";

/** The size of a unit beside its figure, as in frame.css. */
const UNIT_SCALE = 0.5;

/**
 * Shows a number with smaller units. `--length`, its width in digits, lets CSS fit it to its cell.
 * @param {HTMLElement} element
 * @param {unknown} value
 * @param {Format | null} [format]
 * @param {number} [briefFrom] The size from which it is shortened, as in 1.2M.
 */
export function setFigure(element, value, format, briefFrom = 1e9) {
  const pieces = numberPieces(value, format, format && format.decimals != null ? Infinity : briefFrom);
  setColor(element, mapped(value, format, "color"));
  element.title = formatNumber(value, format);
  updateList(
    element,
    pieces,
    (_, index) => index,
    () => {
      const span = h("span");
      return {
        element: span,
        update({ text, isUnit }) {
          setText(span, text);
          span.classList.toggle("unit", isUnit);
        },
      };
    },
  );
  const length = pieces.reduce((sum, { text, isUnit }) => sum + text.length * (isUnit ? UNIT_SCALE : 1), 0);
  element.style.setProperty("--length", String(length));
  element.classList.toggle("wordy", length > (typeof value === "string" ? 9 : 20));
}
