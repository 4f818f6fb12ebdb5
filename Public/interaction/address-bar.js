import { hrefOf, routeOf } from "../runtime/links.js";

/** How many history entries, up to the current one, stand for open modals. */
const modalEntries = () => (history.state && history.state.modals) || 0;

/** @param {string} route */
const isShown = (route) => hrefOf(route) === hrefOf(routeOf(location));

/**
 * A history entry's state. It keeps what others have noted there.
 * @param {number} modals
 */
const entry = (modals) => ({ ...history.state, modals });

/** Keeps the browser's history and the session's route in step, whichever of them moves. */
export class AddressBar {
  /**
   * @param {(input: Input) => Promise<boolean>} send
   * @param {string} route Where the session is.
   */
  constructor(send, route) {
    this.send = send;
    this.route = route;
    this.modals = 0;
    /** @type {Set<Promise<boolean>>} The person's unanswered Inputs; each may add one entry. */
    this.causes = new Set();
    this.addsEntry = false;
    // While Back or Forward is unanswered, the session's route is out of date.
    this.journeys = 0;
    this.movedOffline = false;
    this.isRewinding = false;
  }

  /**
   * Notes an Input of the person's own: a change of route before its answer is a step in history.
   * @param {Promise<boolean>} answer
   */
  expect(answer) {
    this.causes.add(answer);
    answer.then(() => this.causes.delete(answer));
    return answer;
  }

  /**
   * @param {string} route
   * @param {number} modals How many open modals Back may close.
   */
  show(route, modals) {
    if (route !== this.route && this.causes.size > 0) {
      this.addsEntry = true;
      this.causes.delete([...this.causes][0]);
    }
    this.route = route;
    this.modals = modals;
    if (this.movedOffline) this.leadSession();
    else this.followSession();
  }

  /** Call when Back or Forward has changed the address. */
  moved() {
    if (!this.isRewinding) return this.leadSession();
    this.isRewinding = false;
    this.followSession();
  }

  /** @private */
  async leadSession() {
    const closings = Math.max(this.modals - modalEntries(), 0);
    const isOnRoute = isShown(this.route) && this.journeys === 0;
    const inputs = isOnRoute
      ? Array(closings).fill({ name: "back" })
      : [{ name: "navigate", value: routeOf(location) }];
    this.movedOffline = false;
    this.journeys += 1;
    const answers = await Promise.all(inputs.map(this.send));
    this.journeys -= 1;
    this.addsEntry = false;
    this.movedOffline = answers.includes(false);
    if (!this.movedOffline) this.followSession();
  }

  /** @private */
  followSession() {
    if (this.journeys > 0 || this.isRewinding) return;
    let modals = modalEntries();
    if (modals > this.modals) {
      this.isRewinding = true;
      history.go(this.modals - modals);
      return;
    }
    const href = hrefOf(this.route);
    if (!isShown(this.route)) {
      // A modal with a route of its own needs only the entry that every modal gets.
      if (!this.addsEntry || modals > 0) history.replaceState(entry(modals), "", href);
      else if (this.modals === 0) history.pushState(entry(modals), "", href);
    }
    while (modals < this.modals) history.pushState(entry(++modals), "", href);
    this.addsEntry = false;
  }
}
