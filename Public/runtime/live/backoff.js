const FIRST_DELAY = 250;
const LONGEST_DELAY = 5000;

/**
 * Milliseconds to wait before trying again. Jitter keeps a wall of screens from returning as one.
 * @param {number} failures How many attempts in a row have failed before this one.
 */
export function retryDelay(failures) {
  return Math.min(FIRST_DELAY * 2 ** failures, LONGEST_DELAY) * (0.5 + Math.random() / 2);
}
