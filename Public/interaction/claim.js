import { retryDelay } from "../runtime/live/backoff.js";

const CLAIM_ATTEMPTS = 5;

/**
 * Trades a `claim` effect for its cookie, which a stream cannot set. The session has its new rights already.
 * @param {string} value
 */
export async function claim(value) {
  const request = { method: "POST", body: JSON.stringify({ claim: value }) };
  for (let failures = 0; failures < CLAIM_ATTEMPTS; failures++) {
    const reply = await fetch("claim", { ...request, credentials: "same-origin" }).catch(() => null);
    if (reply && reply.status < 500) return;
    await new Promise((resolve) => setTimeout(resolve, retryDelay(failures)));
  }
}
