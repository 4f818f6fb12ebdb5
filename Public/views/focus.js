const CONTROLS = "a[href], button, input, select, textarea";

/** @param {Element} element */
const isUsable = (element) =>
  /** @type {HTMLElement} */ (element).offsetParent !== null && !element.matches(":disabled");

/** @param {Iterable<Element>} elements */
export function focusFirst(elements) {
  const first = /** @type {HTMLElement | undefined} */ ([...elements].find(isUsable));
  if (first) first.focus({ preventScroll: true });
}

/**
 * If `change` takes the focused control away, the focus stays nearby rather than falling back to the top of the page.
 * @param {HTMLElement} screen
 * @param {() => void} change
 */
export function keepingFocus(screen, change) {
  const focused = document.activeElement;
  if (!focused || !screen.contains(focused) || !focused.matches(CONTROLS)) return change();
  const around = [];
  for (let part = focused.parentElement; part && screen.contains(part); part = part.parentElement)
    around.push(part);
  change();
  if (isUsable(focused) || screen.offsetParent === null) return;
  // Not another control: a second Enter would then delete the next row too.
  const place = around.find(isUsable);
  if (!place) return;
  if (!place.hasAttribute("tabindex")) place.tabIndex = -1;
  place.focus({ preventScroll: true });
}
