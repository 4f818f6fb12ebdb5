import { sizeOf } from "../dashboard/board/resize.js";

/** @type {Set<Element>} */
const pending = new Set();
const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.isConnected) fitSoon(target);
    else resizes.unobserve(target);
  }
});

/** @param {Element} element A number or a gauge, which may now need another size. */
function fitSoon(element) {
  if (pending.size === 0) requestAnimationFrame(fitAll);
  pending.add(element.closest(".layer") || element.parentElement || element);
}

/**
 * Keeps a number or a gauge as large as its tile allows.
 * @param {HTMLElement} element
 * @param {unknown[]} shape Whatever else changes the room that it needs.
 */
export function keepFitted(element, ...shape) {
  // All digits are equally wide.
  const key = String([String(partOf(element, ".figure").textContent).replace(/\d/g, "0"), shape]);
  if (key === element.dataset.shape) return;
  element.dataset.shape = key;
  resizes.observe(element);
  fitSoon(element);
}

/** @type {(element: Element, selector: string) => HTMLElement} */
const partOf = (element, selector) => /** @type {any} */ (element.querySelector(selector));

/** Those side by side get the smallest of their sizes and the highest of their places, and so one baseline. */
function fitAll() {
  for (const layer of pending) {
    const all = /** @type {HTMLElement[]} */ ([...layer.querySelectorAll("[data-shape]")]);
    const wishes = all.filter((element) => element.clientWidth).map(wishOf);
    for (const { element, row, ...own } of wishes) {
      const peers = [own, ...wishes.filter((other) => other.row === row && !other.isOld)];
      const [size, dial] = [0, 1].map((n) => Math.min(...peers.map(({ sizes }) => sizes[n])));
      const top = Math.min(...peers.map(({ spare }) => Math.max(spare - size * 1.1, 0) / 2));
      element.classList.toggle("beside", own.isBeside);
      for (const [name, length] of Object.entries({ size, dial, top }))
        element.style.setProperty(`--${name}`, `${length.toFixed(2)}px`);
    }
  }
  pending.clear();
}

/**
 * @param {HTMLElement} element
 * @param {number} index
 */
function wishOf(element, index) {
  const [figure, { clientWidth: width, clientHeight: height }] = [partOf(element, ".figure"), element];
  const em = width / sizeOf(element)[0];
  const card = /** @type {HTMLElement} */ (element.closest(".each, .widget") || element);
  // In a low tile, the line or the dial goes beside the figure.
  const isBeside = height < 5.5 * em && width > 3.4 * height;
  const [isGauge, isTrend] = [".gauge", ".trending"].map((kind) => element.matches(kind));
  const isDial = isGauge && !isBeside;
  const hasLine = isDial
    ? !card.matches(".each")
    : partOf(element, ".caption:not(.gauge-scale)").textContent ||
      element.querySelector("strong:not([hidden])");
  const free = height - (hasLine ? 1.35 * em : 0);
  const dial = Math.min(width, 1.5 * (isDial ? free : height));
  const isWordy = figure.matches(".wordy");
  const length = isWordy
    ? Number(figure.style.getPropertyValue("--length")) * 0.7
    : ((figure.scrollWidth + 1) * sizeOf(figure)[0]) / figure.clientWidth;
  const across = isDial ? dial * 0.64 : isBeside && (isGauge || isTrend) ? width * 0.58 : width - 2;
  const tallest = Math.min(
    free / 1.1,
    Math.max(height * (isTrend && !isBeside ? 0.42 : 0.56), (isBeside ? 3 : 1.6) * em),
  );
  const size = Math.min(across / Math.max(length || 0, 2.6), isDial ? dial / 4.4 : tallest);
  const { offsetTop } = /** @type {HTMLElement} */ (element.offsetParent);
  return {
    element,
    isBeside,
    isOld: card.matches(".old"),
    row: isWordy
      ? index
      : card.matches(".each")
        ? card
        : String([card.offsetTop, card.offsetHeight, offsetTop, isDial]),
    sizes: [Math.floor(Math.max(size, isWordy ? Math.min(1.3 * em, height / 5) : 0)), dial],
    spare: (isTrend && !isBeside) || isWordy ? 0 : free,
  };
}
