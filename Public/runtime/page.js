import { clickedRoute, hrefOf, routeOf } from "./links.js";
import { Connection } from "./live/connection.js";
import { SignIn } from "./live/sign-in.js";
import { Notices } from "./notices.js";
import { deferScenes, load, loaded, whenDrawable } from "./stage/deferred.js";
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
  let route = routeOf(location);
  /** @type {import("../interaction/controls.js").Controls} Unset until their folder has been loaded. */
  let made;
  const controls = () => {
    made = made || new loaded.interaction.Controls(stage, connection, route);
    return made;
  };
  const interact = () => load("interaction").then(controls);
  /** @type {(input: Input) => Promise<boolean>} */
  const send = async (input) => connection.isOnline && (made || (await interact())).send(input);
  /** @type {Stage} */
  const stage = new Stage({ send, now: () => connection.now() });

  /** @param {string} next A board that nobody has touched needs only its address, and the focus for scrolling. */
  function show(next) {
    if (loaded.interaction) return controls().follow(next);
    if ((history.state || {}).modals) return interact().then(() => made.follow(next));
    route = next;
    history.replaceState(history.state, "", hrefOf(route));
    const [screen] = stage.screens.slice(-1);
    if (screen && top === self && document.activeElement === document.body) screen.layer.focus();
  }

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
      if (data.look !== document.documentElement.dataset.look) restyle();
    } else if (type === "navigation") {
      show(data.route);
    } else if (type === "effect") {
      if (data.name === "toast") notices.toast(said(data.value));
      if (data.name === "reload") location.reload();
      if (data.name === "look" && !data.scene) restyle();
    }
    if (type === "navigation" || data.name === "title") document.title = stage.title || appName;
  }

  // Browsers allow six connections to a host across all tabs, so a hidden one gives its stream up.
  const connectIfVisible = () => (document.hidden ? connection.close() : connection.open());
  document.addEventListener("visibilitychange", connectIfVisible);
  addEventListener("online", connectIfVisible);
  for (const type of ["pointerover", "keydown"]) addEventListener(type, interact, { once: true });
  addEventListener("popstate", async () => (made || (await interact())).addressBar.moved());
  addEventListener("pagehide", () => connection.close());
  addEventListener("pageshow", ({ persisted }) => persisted && connectIfVisible());
  stage.element.addEventListener("click", (event) => {
    const value = clickedRoute(event);
    if (value === null) return;
    event.preventDefault();
    send({ name: "navigate", value });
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

const restyle = () => load("look").then((module) => module.restyle());

// As far as CSS can tell, such a browser has no gaps between flex items.
if (!CSS.supports("inset: 0")) load("old-browsers");
deferScenes("interaction", []);
deferScenes("views", ["vitrine:screen"]);
// Every module has registered its views by then.
document.addEventListener("DOMContentLoaded", start);
