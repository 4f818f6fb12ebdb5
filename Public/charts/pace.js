/** A frame costs more than the charts in it, so those whose news come one after another share frames this far apart. */
const PAUSE = 500;

/** @type {Set<() => void>} */
const waiting = new Set();
let isResting = false;

/**
 * Runs a job in the next frame that charts get: at once, unless they have just had one.
 * @param {() => void} job
 */
export function inTurn(job) {
  waiting.add(job);
  // Outputs that came together go together.
  if (!isResting) Promise.resolve().then(run);
  isResting = true;
}

function run() {
  isResting = waiting.size > 0;
  if (!isResting) return;
  for (const job of waiting) requestAnimationFrame(job);
  waiting.clear();
  setTimeout(run, PAUSE);
}
