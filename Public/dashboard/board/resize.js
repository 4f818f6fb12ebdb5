/**
 * Calls `listener` whenever `element` changes size, until its scene goes.
 * @param {Scene} scene
 * @param {Element} element
 * @param {() => void} listener
 */
export function onResize(scene, element, listener) {
  if (!window.ResizeObserver) return;
  const observer = new ResizeObserver(listener);
  observer.observe(element, { box: "border-box" });
  scene.onRemove(() => observer.disconnect());
}
