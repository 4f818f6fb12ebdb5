import { clickedRoute, routeOf } from "./links.js";
import { AddressBar } from "./live/address-bar.js";
import { Connection } from "./live/connection.js";
import { SignIn } from "./live/sign-in.js";
import { Notices } from "./notices.js";
import { deferScenes, whenDrawable } from "./stage/deferred.js";
import { Focus } from "./stage/focus.js";
import { Stage } from "./stage/stage.js";

/** Joins one connection to one stage, and both to the browser's window. */
function start() {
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
  /** @param {import("./live/outbox.js").Input} input */
  const send = (input) => addressBar.expect(connection.send(input));
  const stage = new Stage({ send, now: () => connection.now() });
  const focus = new Focus(stage);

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
    } else if (type === "navigation") {
      addressBar.show(data.route, stage.modals.filter((modal) => modal.isDismissible).length);
      focus.follow();
    } else if (type === "effect") {
      if (data.name === "toast") notices.toast(data.value);
      if (data.name === "reload") location.reload();
    }
    if (type === "navigation" || data.name === "title") document.title = stage.title || appName;
  }

  // Browsers allow six connections to a host across all tabs, so a hidden one gives its stream up.
  const connectIfVisible = () => (document.hidden ? connection.close() : connection.open());
  document.addEventListener("visibilitychange", connectIfVisible);
  addEventListener("online", connectIfVisible);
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

deferScenes("views", ["vitrine:screen"]);
// Every module has registered its views by then.
document.addEventListener("DOMContentLoaded", start);
