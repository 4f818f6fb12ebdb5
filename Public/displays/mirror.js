import { h, setAttributes, t, updateList } from "../runtime/kit.js";
import { Connection } from "../runtime/live/connection.js";
import { whenDrawable } from "../runtime/stage/deferred.js";
import { Stage } from "../runtime/stage/stage.js";

/** @typedef {import("./parts.js").Display} Display */

const USUAL_SIZE = { width: 1920, height: 1080 };

/**
 * Draws a display's own Outputs. A frame as large as its screen gives them the same layout, and is then scaled down.
 * @param {Scene} scene
 */
export function mirror(scene) {
  const frame = h("iframe", { title: t("Live mirror"), tabindex: -1, inert: true });
  const offline = h("p", t("Offline"));
  const element = h("div.mirror", frame, offline);
  let isFollowing = false;
  const stage = new Stage({ now: () => scene.now() });
  const connection = new Connection({
    address: () => `api/displays/${scene.get("display").id}/live`,
    onEvent: whenDrawable((type, data) => {
      if (type === "navigation") copyStyles();
      stage.receive(type, data);
    }),
    onOffline: () => stage.show([], false),
  });

  // The page gains more as the display comes to scenes and charts that need them.
  function copyStyles() {
    const inner = frame.contentDocument;
    if (!inner) return;
    const { dataset } = document.documentElement;
    setAttributes(inner.documentElement, { class: "on-kiosk", "data-theme": dataset.theme });
    const sheets = [...document.querySelectorAll("link[rel=stylesheet][href]")];
    updateList(
      inner.head,
      sheets,
      (sheet) => sheet.getAttribute("href"),
      (sheet) => ({ element: /** @type {Element} */ (sheet.cloneNode()) }),
    );
  }

  frame.addEventListener("load", () => {
    copyStyles();
    /** @type {Document} */ (frame.contentDocument).body.append(stage.element);
  });

  function fit() {
    /** @type {Display | undefined} */
    const display = scene.get("display");
    const { width, height } = (display && display.resolution) || USUAL_SIZE;
    const scale = Math.min(element.clientWidth / width, (innerHeight * 0.6) / height);
    const margin = (element.clientWidth - width * scale) / 2;
    const style = {
      width: `${width}px`,
      height: `${height}px`,
      transform: `translateX(${margin}px) scale(${scale})`,
    };
    Object.assign(frame.style, style);
    element.style.height = `${height * scale}px`;
    offline.hidden = !display || display.online;
  }

  // A hidden tab gives this stream up, as it does its own.
  function follow() {
    const shouldFollow = !document.hidden && Boolean(scene.get("display"));
    if (shouldFollow === isFollowing) return;
    isFollowing = shouldFollow;
    if (isFollowing) connection.open();
    else connection.close();
  }

  scene.on("display", fit);
  scene.on("display", follow);
  scene.onTick(fit);
  scene.onTick(copyStyles);
  document.addEventListener("visibilitychange", follow);
  scene.onRemove(() => {
    document.removeEventListener("visibilitychange", follow);
    connection.dispose();
    stage.show([], false);
  });
  return element;
}
