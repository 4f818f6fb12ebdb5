import { withKey } from "../links.js";
import { load, loaded } from "../stage/deferred.js";
import { t } from "../words.js";
import { retryDelay } from "./backoff.js";
import { eventParser } from "./event-parser.js";
import { Seats } from "./seats.js";
import { isTurnedAway } from "./sign-in.js";

// The server pings every 10 s, so this is two missed pings.
const LONGEST_SILENCE = 25000;
// The server writes whole events, and starts at once. A stream that does neither is being buffered.
const LONGEST_STALL = 3000;
const STREAM_RETRY = 300000;
const POLL_INTERVAL = 1000;

/** @typedef {import("./types").ConnectionOptions} ConnectionOptions */

/**
 * A stream of events that comes back after every failure, and the way to post Inputs to it.
 * Where no stream is to be had, short polls stand in for one.
 */
export class Connection {
  /** @param {ConnectionOptions} options */
  constructor(options) {
    this.options = options;
    this.session = "";
    /** @type {import("../../interaction/outbox.js").Outbox | null} */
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
    this.seats = new Seats(() => {
      if (this.stream && !this.isPolling && !this.seats.hasOne) this.follow();
    });
    this.isPolling = false;
    // Until when streams are taken to be buffered.
    this.bufferedUntil = 0;
    // A poll that set out before the latest post may not hold its answer.
    this.isPollDue = false;
    this.claiming = Promise.resolve();
  }

  /** The server's time, in milliseconds. */
  now() {
    return Date.now() + this.clockOffset;
  }

  /**
   * @param {Input} input
   * @returns {Promise<boolean>} True once acknowledged, false if dropped, as it is when offline.
   */
  async send(input) {
    const { session } = this;
    const { Outbox } = this.isOnline ? loaded.interaction || (await load("interaction")) : { Outbox: null };
    if (!Outbox || session !== this.session) return false;
    const outbox = this.outbox || new Outbox(session, this);
    this.outbox = outbox;
    return outbox.send(input);
  }

  /** Opens the stream, in place of any that is open. */
  open() {
    this.goOffline();
    this.seats.request();
    this.follow();
  }

  /** Gives the stream up. The server keeps the session for a while, and `open` resumes it. */
  close() {
    this.abort();
    this.seats.leave();
    this.isOnline = false;
  }

  /** Closes it for good. */
  dispose() {
    this.close();
    if (this.seats.channel) this.seats.channel.close();
  }

  /** @private */
  abort() {
    clearTimeout(this.timer);
    if (this.stream) this.stream.abort();
    this.stream = null;
  }

  /** @private */
  goOffline() {
    this.abort();
    this.isOnline = false;
    this.options.onOffline(this.lastHeard, this.refusal);
  }

  /** @private */
  async follow() {
    this.abort();
    const stream = new AbortController();
    this.stream = stream;
    this.isPolling = !this.seats.hasOne || performance.now() < this.bufferedUntil;
    this.isPollDue = false;
    const endedCleanly = await this.read(stream).catch(() => false);
    if (this.stream !== stream) return;
    if (endedCleanly && this.isPolling) {
      this.stream = null;
      this.after(this.isPollDue ? 0 : POLL_INTERVAL, () => this.follow());
      return;
    }
    // If polls fail too, it was not buffering that held the stream up.
    this.bufferedUntil = 0;
    this.goOffline();
    if (this.outbox) this.outbox.dropUnposted();
    this.after(retryDelay(this.failures++), () => this.follow());
  }

  /**
   * @private
   * @param {AbortController} stream
   */
  async read(stream) {
    this.watch(stream, false);
    this.refusal = "";
    await this.claiming;
    const address = this.options.address();
    const poll = this.isPolling ? `${address.includes("?") ? "&" : "?"}poll=1` : "";
    const reply = await fetch(withKey(address + poll), {
      headers: this.lastEventId ? { "Last-Event-ID": this.lastEventId } : {},
      cache: "no-store",
      credentials: "same-origin",
      // Followed to another origin, a redirect would look like a server that is down.
      redirect: "manual",
      signal: stream.signal,
    });
    if (isTurnedAway(reply)) {
      this.refusal = t("Reload the page to sign in.");
      if (this.options.onTurnedAway) this.options.onTurnedAway();
    }
    if (!reply.ok) this.refusal = String((await reply.json()).error || this.refusal);
    const isStream = /^text\/event-stream/.test(reply.headers.get("Content-Type") || "");
    if (!reply.ok || !reply.body || !isStream) return false;
    const reader = reply.body.getReader();
    const parse = eventParser((event) => this.receive(event));
    for (;;) {
      const { value } = await reader.read();
      if (!value || this.stream !== stream) return true;
      const isWhole = parse(value);
      this.lastHeard = this.now();
      if (this.stream === stream) this.watch(stream, isWhole);
    }
  }

  /**
   * @private
   * @param {AbortController} stream
   * @param {boolean} isBetweenEvents
   */
  watch(stream, isBetweenEvents) {
    if (isBetweenEvents || this.isPolling) return this.after(LONGEST_SILENCE, () => stream.abort());
    this.after(LONGEST_STALL, () => {
      this.bufferedUntil = performance.now() + STREAM_RETRY;
      this.follow();
    });
  }

  /** Fetches the answer to a post now, rather than with the next poll. */
  hurry() {
    if (this.stream) this.isPollDue = true;
    else if (this.isOnline) this.follow();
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
    if (type === "effect" && data.name === "claim")
      this.claiming = load("interaction").then(({ claim }) => claim(data.value));
    const { outbox } = this;
    const held = this.options.onEvent(type, data);
    if (type !== "ack" || !outbox) return;
    // An Input is answered only once what it caused has been drawn.
    if (held instanceof Promise) held.then(() => outbox.settle(data.seq, true));
    else outbox.settle(data.seq, true);
  }

  /**
   * @private
   * @param {string} session
   * @returns {boolean} Whether it is a new session.
   */
  attach(session) {
    this.isOnline = true;
    this.failures = 0;
    if (this.session === session) return false;
    if (this.outbox) this.outbox.discard();
    [this.session, this.outbox] = [session, null];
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
