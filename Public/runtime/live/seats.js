// Frames on other sites cannot hear this site's tabs, so the two together must stay under six.
const SEATS = window.top === window ? 3 : 2;
const HEARTBEAT = 5000;

/**
 * Shares out streams among a browser's pages. Over HTTP/1.1 it allows six connections to a host, and
 * with all of them streaming nothing else could load. The pages that were shown last get a seat.
 */
export class Seats {
  /** @param {() => void} onChange Called when this page may have won or lost its seat. */
  constructor(onChange) {
    this.onChange = onChange;
    this.id = Math.random();
    // When this page asked for a seat; zero while it wants none.
    this.since = 0;
    /** @type {Map<number, { since: number, heard: number }>} */
    this.rivals = new Map();
    this.timer = 0;
    const [load] = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("navigation"));
    this.isUnlimited = Boolean(load && /^h[23]/.test(load.nextHopProtocol));
    this.channel = "BroadcastChannel" in self && !this.isUnlimited ? new BroadcastChannel("vitrine") : null;
    if (this.channel) this.channel.onmessage = ({ data }) => this.hear(data);
  }

  get hasOne() {
    if (!this.channel) return this.isUnlimited || window.top === window;
    const later = [...this.rivals.values()].filter(({ since }) => since > this.since);
    return later.length < SEATS;
  }

  request() {
    this.leave();
    // The fraction breaks ties.
    this.since = Date.now() + this.id;
    this.announce();
    this.timer = setInterval(() => this.beat(), HEARTBEAT);
  }

  leave() {
    clearInterval(this.timer);
    if (this.since === 0) return;
    this.since = 0;
    this.announce();
  }

  /** @private */
  announce() {
    if (this.channel) this.channel.postMessage({ id: this.id, since: this.since });
  }

  /**
   * A page that crashed never says that it left.
   * @private
   */
  beat() {
    this.announce();
    for (const [id, { heard }] of this.rivals) {
      if (performance.now() - heard > 3 * HEARTBEAT) this.hear({ id, since: 0 });
    }
  }

  /**
   * @private
   * @param {{ id: number, since: number }} rival
   */
  hear({ id, since }) {
    const isNew = since > 0 && !this.rivals.has(id);
    if (since > 0) this.rivals.set(id, { since, heard: performance.now() });
    else this.rivals.delete(id);
    if (this.since === 0) return;
    if (isNew && since < this.since) this.announce();
    this.onChange();
  }
}
