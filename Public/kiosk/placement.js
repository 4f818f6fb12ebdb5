import { setTheme } from "../dashboard/theme.js";
import { routeOf, setAttributes } from "../runtime/kit.js";

/** Against burn-in: the places that a screen goes round, in steps of a thousandth of its shorter side. */
const ORBIT = [0, 1, 2, 3, 2, 1, 0, -1, -2, -3, -2, -1];
const MINUTES_AT_A_PLACE = 2;
const LARGEST_MARGIN = 15;

const root = document.documentElement;
// A kiosk's route has none of these, so the history entry carries them across reloads.
const asked = { ...(history.state || {}).screen };
if (routeOf(location).startsWith("/kiosk")) {
  const query = new URLSearchParams(location.search);
  for (const name of ["theme", "rotate", "margin"]) if (query.has(name)) asked[name] = query.get(name);
  history.replaceState({ ...history.state, screen: asked }, "");
}

let placed = 0;

/**
 * Scales, turns, insets and shifts the page for as long as `scene` fills a screen. A mirror of one is left alone.
 * @param {Scene} scene
 */
export function placeOnScreen(scene) {
  if (!scene.session.send) return;
  const place = () => {
    const { shift = true, margin, rotate } = { ...JSON.parse(root.dataset.kiosk || "{}"), ...asked };
    const step = shift ? Math.floor(scene.now() / 60000 / MINUTES_AT_A_PLACE) : 0;
    const unit = shift ? Math.max(Math.round(Math.min(innerWidth, innerHeight) / 1000), 1) : 0;
    const lengths = {
      "--margin": Math.min(Math.max(Number.parseFloat(margin) || 0, 0), LARGEST_MARGIN),
      "--shift-x": `${ORBIT[step % ORBIT.length] * unit}px`,
      "--shift-y": `${ORBIT[(step + ORBIT.length / 4) % ORBIT.length] * unit}px`,
    };
    for (const [name, value] of Object.entries(lengths)) {
      if (root.style.getPropertyValue(name) !== String(value)) root.style.setProperty(name, String(value));
    }
    const angle = [90, 180, 270].find((angle) => angle === Number(rotate));
    if (root.dataset.rotate === (angle && String(angle))) return;
    setAttributes(root, { "data-rotate": angle });
    dispatchEvent(new Event("resize"));
  };
  placed += 1;
  root.classList.add("on-kiosk");
  setTheme(["light", "dark"].find((theme) => theme === asked.theme) || null);
  place();
  scene.onTick(place);
  // The kiosk that follows a pairing is drawn before that is removed.
  scene.onRemove(() => {
    if (--placed > 0) return;
    root.classList.remove("on-kiosk");
    setAttributes(root, { "data-rotate": null });
  });
}
