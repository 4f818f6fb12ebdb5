import { retryDelay } from "./backoff.js";

const POST_TIMEOUT = 10000;
// Well under what the server takes in a second, so that no batch is refused for its size.
const LARGEST_BATCH = 50;
// A refused Input may never be acknowledged, but the rest of its batch still will be.
const ACK_GRACE = 1000;

/** @typedef {{ scene?: string, name: string, value?: unknown }} Input */

/** One session's Inputs: numbered, posted one batch at a time, and retried under the same numbers. */
export class Outbox {
  /**
   * @param {string} session
   * @param {() => void} onSessionGone
   */
  constructor(session, onSessionGone) {
    this.session = session;
    this.onSessionGone = onSessionGone;
    /** @type {(Input & { seq: number })[]} */
    this.unposted = [];
    /** @type {Map<number, (wasApplied: boolean) => void>} */
    this.unacknowledged = new Map();
    this.lastSeq = 0;
    this.postedSeq = 0;
    this.isPosting = false;
  }

  /**
   * @param {Input} input
   * @returns {Promise<boolean>} True once acknowledged, false if dropped.
   */
  send(input) {
    const seq = ++this.lastSeq;
    this.unposted.push({ ...input, seq });
    if (!this.isPosting) this.drain();
    return new Promise((resolve) => this.unacknowledged.set(seq, resolve));
  }

  /**
   * Answers the senders of every Input up to `lastSeq`.
   * @param {number} lastSeq
   * @param {boolean} wasApplied
   */
  settle(lastSeq, wasApplied) {
    for (const [seq, resolve] of this.unacknowledged) {
      if (seq > lastSeq) break;
      this.unacknowledged.delete(seq);
      resolve(wasApplied);
    }
  }

  /** Acks that were under way went down with the old stream. */
  resume() {
    this.settle(this.postedSeq, true);
  }

  discard() {
    this.unposted = [];
    this.settle(this.lastSeq, false);
  }

  /** @private */
  async drain() {
    this.isPosting = true;
    let failures = 0;
    while (this.unposted.length > 0) {
      const batch = this.unposted.slice(0, LARGEST_BATCH);
      const status = await this.post(batch);
      if (status === 0 || status === 408 || status === 429 || status >= 500) {
        const delay = retryDelay(failures++);
        await new Promise((resolve) => setTimeout(resolve, delay));
      } else if (status === 404) {
        this.discard();
        this.onSessionGone();
      } else {
        const { seq } = batch[batch.length - 1];
        failures = 0;
        this.postedSeq = seq;
        this.unposted.splice(0, batch.length);
        if (status >= 400) setTimeout(() => this.settle(seq, false), batch.length > 1 ? ACK_GRACE : 0);
      }
    }
    this.isPosting = false;
  }

  /**
   * @private
   * @param {Input[]} batch
   * @returns {Promise<number>} The reply's status, or 0 if there was none.
   */
  async post(batch) {
    const request = new AbortController();
    const deadline = setTimeout(() => request.abort(), POST_TIMEOUT);
    try {
      const reply = await fetch(`live/${this.session}`, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(batch),
        credentials: "same-origin",
        signal: request.signal,
      });
      const refusal = await reply.text();
      if (reply.status === 400) console.warn(refusal);
      return reply.status;
    } catch (_unreachable) {
      return 0;
    } finally {
      clearTimeout(deadline);
    }
  }
}
