/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
const TOUCH_INTERVAL = 2000;

/**
 * Keeps the screen awake while something is due, and tells the server its size and when a person uses it.
 * @param {Scene} scene
 */
export function attendToScreen(scene) {
  let lastTouch = 0;
  /** @type {(() => void) | null} */
  let letSleep = null;
  /** @param {boolean} isAwake */
  const setAwake = (isAwake) => {
    if (letSleep && !isAwake) letSleep();
    letSleep = isAwake ? letSleep || stayAwake() : null;
    document.documentElement.classList.toggle("asleep", !isAwake);
  };
  scene.on("turn", ({ route }) => setAwake(route !== null));
  // The body is turned with the screen, so that a mirror is upright.
  const reportSize = () => {
    const { offsetWidth: width, offsetHeight: height } = document.body;
    scene.send("resize", { width, height, scale: devicePixelRatio });
  };

  /** @param {Event} event */
  function touch(event) {
    const { key } = /** @type {KeyboardEvent} */ (event);
    if (STEPS[key] && !(event.target instanceof HTMLInputElement)) {
      scene.send("step", STEPS[key]);
    } else if (!scene.get("isAttended") || scene.now() - lastTouch > TOUCH_INTERVAL) {
      lastTouch = scene.now();
      scene.send("touch");
    }
  }

  const touches = ["mousedown", "touchstart", "wheel", "keydown"];
  for (const type of touches) addEventListener(type, touch, { capture: true, passive: true });
  addEventListener("resize", reportSize);
  // A modal refuses Inputs, so the size is offered until the server has it.
  scene.onTick(() => scene.get("resolution") === null && reportSize());
  reportSize();
  scene.onRemove(() => {
    for (const type of touches) removeEventListener(type, touch, { capture: true });
    removeEventListener("resize", reportSize);
    setAwake(false);
    document.documentElement.classList.remove("asleep");
  });
}

/**
 * Holds a wake lock where the browser has them, which is over HTTPS and on localhost.
 * @returns {() => void} Lets the screen sleep again.
 */
export function stayAwake() {
  /** @type {Promise<WakeLockSentinel | null>} */
  let lock = Promise.resolve(null);
  // A page that was hidden has lost its lock.
  const request = () => {
    if (navigator.wakeLock && !document.hidden) lock = navigator.wakeLock.request("screen").catch(() => null);
  };
  document.addEventListener("visibilitychange", request);
  request();
  return () => {
    document.removeEventListener("visibilitychange", request);
    lock.then((held) => held && held.release());
  };
}
