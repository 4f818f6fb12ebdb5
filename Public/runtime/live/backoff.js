const FIRST_DELAY = 250;
const LONGEST_DELAY = 5000;

/**
 * Milliseconds to wait before trying again. Jitter keeps a wall of screens from returning as one.
 * @param {number} failures How many attempts in a row have failed before this one.
 * @param {number} [longest]
 */
export function retryDelay(failures, longest = LONGEST_DELAY) {
  return Math.min(FIRST_DELAY * 2 ** failures, longest) * (0.5 + Math.random() / 2);
}
