// If signing in has not helped, trying again at once would be a loop.
const PAUSE = 300000;

/**
 * Whether a reply is what a proxy gives once its sign-in has expired.
 * @param {Response} reply To a request that follows no redirects.
 */
export function isTurnedAway({ type, status }) {
  return type === "opaqueredirect" || status === 401 || status === 403;
}

/** Takes the page to a proxy's sign-in, which only loading it anew can reach. */
export class SignIn {
  constructor() {
    // In the page's own time, which starts with each load.
    this.notBefore = PAUSE;
  }

  /** The sign-in that this page was loaded with has worked. */
  noteSuccess() {
    this.notBefore = 0;
  }

  /** A page that would not load stays, since a browser's error page never comes back by itself. */
  async reloadIfAsked() {
    // Sign-in pages refuse to be framed.
    if (window.top !== window || performance.now() < this.notBefore) return;
    /** @type {RequestInit} */
    const request = { cache: "no-store", credentials: "same-origin", redirect: "manual" };
    const reply = await fetch(location.href, request).catch(() => null);
    if (!reply || !isTurnedAway(reply)) return;
    // Vitrine itself forbids a name that it does not know, and no sign-in mends that.
    const isOwnRefusal = /allowed.?hosts/i.test(await reply.text().catch(() => ""));
    if (isOwnRefusal || performance.now() < this.notBefore) return;
    this.notBefore = performance.now() + PAUSE;
    location.reload();
  }
}
