import { clickedRoute, routeOf } from "./links.js";
import { AddressBar } from "./live/address-bar.js";
import { Connection } from "./live/connection.js";
import { SignIn } from "./live/sign-in.js";
import { Notices } from "./notices.js";
import { deferScenes, load, whenDrawable } from "./stage/deferred.js";
import { Stage } from "./stage/stage.js";
import { said } from "./words.js";

/** Joins one connection to one stage, and both to the browser's window. */
function start() {
  if (!window.ResizeObserver || !window.AbortController) return document.body.classList.add("refused");
  const appName = document.title;
  const notices = new Notices();
  const signIn = new SignIn();
  const connection = new Connection({
    address: () => `live?route=${encodeURIComponent(routeOf(location))}&compact=1`,
    onEvent: whenDrawable(receive),
    onOffline: (since, refusal) => notices.showOffline(since, refusal),
    onTurnedAway: () => signIn.reloadIfAsked(),
  });
  const addressBar = new AddressBar((input) => connection.send(input));
  /** @param {Input} input */
  const send = (input) => addressBar.expect(connection.send(input));
  const stage = new Stage({ send, now: () => connection.now() });
  /** @type {import("../interaction/focus.js").Focus | undefined} */
  let focus;
  const interact = async () => {
    const { Focus } = await load("interaction");
    focus = focus || new Focus(stage);
  };

  /**
   * @param {string} type
   * @param {any} data
   */
  function receive(type, data) {
    stage.receive(type, data);
    if (type === "hello") {
      notices.showOnline();
      signIn.noteSuccess();
      reloadIfOutdated(data.build);
      follow(data.look);
    } else if (type === "navigation") {
      addressBar.show(data.route, stage.modals.filter((modal) => modal.isDismissible).length);
      const layer = /** @type {HTMLElement | null} */ (
        document.querySelector("[data-layer=board]:only-child")
      );
      if (focus) focus.follow();
      else if (!layer || stage.modals.length > 0) interact();
      else if (top === self && document.activeElement === document.body) layer.focus();
    } else if (type === "effect") {
      if (data.name === "toast") notices.toast(said(data.value));
      if (data.name === "reload") location.reload();
      if (data.name === "look" && !data.scene) follow(data.value);
    }
    if (type === "navigation" || data.name === "title") document.title = stage.title || appName;
  }

  // Browsers allow six connections to a host across all tabs, so a hidden one gives its stream up.
  const connectIfVisible = () => (document.hidden ? connection.close() : connection.open());
  document.addEventListener("visibilitychange", connectIfVisible);
  addEventListener("online", connectIfVisible);
  for (const type of ["pointerover", "keydown"]) addEventListener(type, interact, { once: true });
  addEventListener("pagehide", () => connection.close());
  addEventListener("pageshow", ({ persisted }) => persisted && connectIfVisible());
  stage.element.addEventListener("click", (event) => {
    const route = clickedRoute(event);
    if (route === null) return;
    event.preventDefault();
    send({ name: "navigate", value: route });
  });

  document.body.append(stage.element, notices.element);
  connectIfVisible();
}

/**
 * Reloads once for each new build, so that a cache that keeps the old page cannot cause a loop.
 * @param {string} build
 */
function reloadIfOutdated(build) {
  const meta = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=build]"));
  const state = history.state || {};
  if (build === meta.content || build === state.reloadedFor) return;
  history.replaceState({ ...state, reloadedFor: build }, "");
  location.reload();
}

/** @param {string} [look] How the server dresses its page now. */
function follow(look) {
  if ((look || undefined) !== document.documentElement.dataset.look)
    load("look").then(({ restyle }) => restyle());
}

// As far as CSS can tell, such a browser has no gaps between flex items.
if (!CSS.supports("inset: 0")) load("old-browsers");
deferScenes("interaction", ["modal", "push"]);
deferScenes("views", ["vitrine:screen"]);
// Every module has registered its views by then.
document.addEventListener("DOMContentLoaded", start);
