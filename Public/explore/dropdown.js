import { h, icon } from "../runtime/kit.js";

/**
 * A button that opens `panel` beneath it. Escape, a click elsewhere and a loss of focus close it.
 * @param {HTMLElement} panel
 * @param {() => void} onOpen
 * @param {import("../runtime/dom.js").Part[]} parts The button's.
 */
export function dropdown(panel, onOpen, ...parts) {
  const toggle = () => setOpen(Boolean(panel.hidden));
  const button = h(
    "button",
    { type: "button", "aria-expanded": "false", onclick: toggle },
    ...parts,
    icon("forward"),
  );
  const element = h("div.dropdown", button, panel);
  // It takes the focus from a click on its bare parts, which would otherwise close it.
  panel.tabIndex = -1;
  panel.hidden = true;

  /** @param {Event} event */
  const closeIfOutside = ({ target }) => element.contains(/** @type {Node} */ (target)) || setOpen(false);

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    panel.hidden = !isOpen;
    button.setAttribute("aria-expanded", String(isOpen));
    for (const type of ["pointerdown", "focusin"]) {
      if (isOpen) addEventListener(type, closeIfOutside);
      else removeEventListener(type, closeIfOutside);
    }
    if (!isOpen) return;
    panel.style.transform = "";
    const { left, right } = panel.getBoundingClientRect();
    panel.style.transform = `translateX(${Math.max(Math.min(innerWidth - 12 - right, 0), 12 - left)}px)`;
    onOpen();
  }

  function close() {
    setOpen(false);
    button.focus();
  }

  element.addEventListener("keydown", (event) => {
    if (panel.hidden) {
      if (event.key !== "ArrowDown") return;
      event.preventDefault();
      setOpen(true);
    } else if (event.key === "Escape") close();
    // On a kiosk, the arrow keys would change the board.
    event.stopPropagation();
  });
  return { element, button, close };
}
