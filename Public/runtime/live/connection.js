import { retryDelay } from "./backoff.js";
import { eventParser } from "./event-parser.js";
import { Outbox } from "./outbox.js";

// The server pings every 10 s, so this is two missed pings.
const LONGEST_SILENCE = 25000;

/**
 * @typedef {object} ConnectionOptions
 * @property {() => string} url Asked for anew at each attempt.
 * @property {(type: string, data: any) => void} onEvent `hello` gains `isNewSession`.
 * @property {(lastHeard: number | null, refusal: string) => void} onOffline The next `hello` ends it.
 * @property {number} [pollInterval] Milliseconds between replies, for a `poll=1` address.
 */

/** A stream of events that comes back after every failure, and the way to post Inputs to it. */
export class Connection {
  /** @param {ConnectionOptions} options */
  constructor(options) {
    this.options = options;
    /** @type {Outbox | null} */
    this.outbox = null;
    /** @type {AbortController | null} */
    this.stream = null;
    /** @type {number | null} */
    this.lastHeard = null;
    // The key to the session. It stays in memory, since a duplicated tab copies its storage.
    this.lastEventId = "";
    // Why the server turned the last attempt down, if it did.
    this.refusal = "";
    this.isOnline = false;
    this.failures = 0;
    this.clockOffset = 0;
    this.timer = 0;
  }

  /** The server's time, in milliseconds. */
  now() {
    return Date.now() + this.clockOffset;
  }

  /**
   * @param {import("./outbox.js").Input} input
   * @returns {Promise<boolean>} True once acknowledged, false if dropped, as it is when offline.
   */
  send(input) {
    return this.isOnline && this.outbox ? this.outbox.send(input) : Promise.resolve(false);
  }

  /** Opens the stream, in place of any that is open. */
  open() {
    this.goOffline();
    this.follow();
  }

  /** Gives the stream up. The server keeps the session for a while, and `open` resumes it. */
  close() {
    clearTimeout(this.timer);
    if (this.stream) this.stream.abort();
    this.stream = null;
    this.isOnline = false;
  }

  /** @private */
  goOffline() {
    this.close();
    this.options.onOffline(this.lastHeard, this.refusal);
  }

  /** @private */
  async follow() {
    const stream = new AbortController();
    this.stream = stream;
    const endedCleanly = await this.read(stream).catch(() => false);
    if (this.stream !== stream) return;
    if (endedCleanly && this.options.pollInterval) {
      this.after(this.options.pollInterval, () => this.follow());
      return;
    }
    this.goOffline();
    if (this.outbox) this.outbox.dropUnposted();
    this.after(retryDelay(this.failures++), () => this.follow());
  }

  /**
   * @private
   * @param {AbortController} stream
   */
  async read(stream) {
    const watch = () => this.after(LONGEST_SILENCE, () => stream.abort());
    watch();
    this.refusal = "";
    const reply = await fetch(this.options.url(), {
      headers: this.lastEventId ? { "Last-Event-ID": this.lastEventId } : {},
      cache: "no-store",
      credentials: "same-origin",
      signal: stream.signal,
    });
    if (!reply.ok) this.refusal = String((await reply.json()).error || "");
    const isStream = /^text\/event-stream/.test(reply.headers.get("Content-Type") || "");
    if (!reply.ok || !reply.body || !isStream) return false;
    const reader = reply.body.getReader();
    const parse = eventParser((event) => this.receive(event));
    for (;;) {
      const { value } = await reader.read();
      if (!value || this.stream !== stream) return true;
      watch();
      parse(value);
      this.lastHeard = this.now();
    }
  }

  /**
   * @private
   * @param {import("./event-parser.js").ServerEvent} event
   */
  receive({ type, data: json, id }) {
    const data = JSON.parse(json);
    if (id !== null) this.lastEventId = id;
    if ((type === "hello" || type === "ping") && data.time) this.clockOffset = data.time - Date.now();
    if (type === "hello") data.isNewSession = this.attach(data.session);
    if (type === "ack" && this.outbox) this.outbox.settle(data.seq, true);
    this.options.onEvent(type, data);
  }

  /**
   * @private
   * @param {string} session
   * @returns {boolean} Whether it is a new session.
   */
  attach(session) {
    this.isOnline = true;
    this.failures = 0;
    if (this.outbox && this.outbox.session === session) return false;
    if (this.outbox) this.outbox.discard();
    const outbox = new Outbox(session, () => {
      if (this.isOnline && this.outbox === outbox) this.open();
    });
    this.outbox = outbox;
    return true;
  }

  /**
   * There is only ever one thing to wait for: the next bytes, or the next attempt.
   * @private
   * @param {number} delay
   * @param {() => void} action
   */
  after(delay, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }
}
