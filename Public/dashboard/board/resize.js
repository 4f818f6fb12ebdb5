/**
 * Calls `listener` whenever `element` changes size, until its scene goes.
 * @param {Scene} scene
 * @param {Element} element
 * @param {() => void} listener
 */
export function onResize(scene, element, listener) {
  const observer = new ResizeObserver(listener);
  observer.observe(element, { box: "border-box" });
  scene.onRemove(() => observer.disconnect());
}

/** @param {Element} element In em. */
export function sizeOf(element) {
  const em = Number.parseFloat(getComputedStyle(element).fontSize);
  return [element.clientWidth / em, element.clientHeight / em];
}

/**
 * Stands in for container queries, which old TVs lack: `data-under` has `w20` while it is at most 20em wide.
 * @param {Scene} scene
 * @param {HTMLElement} body
 */
export function noteSize(scene, body) {
  onResize(scene, body, () => {
    const [w, h] = sizeOf(body);
    const steps = "w20 w24 w30 w50 h4 h11 h14".split(" ");
    body.dataset.under = steps.filter((step) => (step < "w" ? h : w) <= Number(step.slice(1))).join(" ");
  });
  return body;
}
