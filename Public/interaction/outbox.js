import { withKey } from "../runtime/links.js";
import { retryDelay } from "../runtime/live/backoff.js";

const POST_TIMEOUT = 10000;
// Well under what the server takes in a second, so that no batch is refused for its size.
const LARGEST_BATCH = 50;
// A batch that was refused in part is still acknowledged; one that was refused whole never is.
const ACK_GRACE = 1000;

/** @typedef {{ input: Input & { seq: number }, delivery?: Promise<number>, refusal?: string }} Entry */

/** One session's Inputs: numbered, posted one batch at a time, and retried under the same numbers. */
export class Outbox {
  /**
   * @param {string} session
   * @param {import("../runtime/live/connection.js").Connection} connection
   */
  constructor(session, connection) {
    this.session = session;
    this.connection = connection;
    /** @type {Entry[]} Those waiting behind the batch that is under way. */
    this.unposted = [];
    /** @type {Map<number, (wasApplied: boolean) => void>} */
    this.unacknowledged = new Map();
    this.lastSeq = 0;
    this.isDiscarded = false;
    this.isPosting = false;
  }

  /**
   * @param {Input} input
   * @returns {Promise<boolean>} True once acknowledged; false if dropped, or if `onRefusal` was called.
   */
  async send(input) {
    const seq = ++this.lastSeq;
    /** @type {Entry} */
    const entry = { input: { ...input, seq } };
    this.unposted.push(entry);
    if (!this.isPosting) this.drain();
    const isAcknowledged = await new Promise((resolve) => this.unacknowledged.set(seq, resolve));
    if (!isAcknowledged || !input.onRefusal) return isAcknowledged;
    // Only the reply tells of a refusal, and the ack may come first.
    await entry.delivery;
    if (entry.refusal) input.onRefusal(entry.refusal);
    return !entry.refusal;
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

  /** Clicks that piled up behind a dead connection were made offline, though nobody knew it yet. */
  dropUnposted() {
    for (const { input } of this.unposted.splice(0)) {
      const resolve = this.unacknowledged.get(input.seq);
      this.unacknowledged.delete(input.seq);
      if (resolve) resolve(false);
    }
  }

  /** Gives everything up, for a session that has gone. */
  discard() {
    this.isDiscarded = true;
    this.unposted = [];
    this.settle(this.lastSeq, false);
  }

  /** @private */
  async drain() {
    this.isPosting = true;
    while (this.unposted.length > 0) {
      const batch = this.unposted.splice(0, LARGEST_BATCH);
      const delivery = this.deliver(batch);
      for (const entry of batch) entry.delivery = delivery;
      const status = await delivery;
      if (status === 404) this.discard();
      else if (status >= 400)
        setTimeout(() => this.settle(batch[batch.length - 1].input.seq, false), ACK_GRACE);
      const { connection } = this;
      if (![401, 403, 404].includes(status)) connection.hurry();
      else if (connection.isOnline && connection.outbox === this) connection.open();
    }
    this.isPosting = false;
  }

  /**
   * Posts until the server has answered for the batch, or the session is given up.
   * @private
   * @param {Entry[]} batch
   */
  async deliver(batch) {
    for (let failures = 0; !this.isDiscarded; failures++) {
      const status = await this.post(batch);
      // It may have set out just before the session's new cookie arrived.
      const mayHaveCookieNow = (status === 401 || status === 403) && failures < 2;
      if (![0, 408, 429].includes(status) && status < 500 && !mayHaveCookieNow) return status;
      await new Promise((resolve) => setTimeout(resolve, retryDelay(failures)));
    }
    return 0;
  }

  /**
   * @private
   * @param {Entry[]} batch
   * @returns {Promise<number>} The reply's status, or 0 if there was none.
   */
  async post(batch) {
    const request = new AbortController();
    const deadline = setTimeout(() => request.abort(), POST_TIMEOUT);
    try {
      const reply = await fetch(withKey(`live/${this.session}`), {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(batch.map(({ input }) => input)),
        credentials: "same-origin",
        redirect: "manual",
        signal: request.signal,
      });
      // Only a proxy redirects a post, when its sign-in has expired.
      if (reply.type === "opaqueredirect") return 401;
      const { failed = [] } = await reply.json().catch(() => ({}));
      for (const { index, status, error } of failed) if (status === 400) batch[index].refusal = error;
      return reply.status;
    } catch (_unreachable) {
      return 0;
    } finally {
      clearTimeout(deadline);
    }
  }
}
