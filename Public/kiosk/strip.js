import { LEVEL_NAMES } from "../dashboard/board/health.js";
import { formatClock, formatTime } from "../dashboard/format.js";
import { arrange, h, icon, logo, setText, t } from "../runtime/kit.js";

/** @typedef {{ level?: keyof typeof LEVEL_NAMES, titles: string[], more: number, timezone?: string }} Strip */

/**
 * The logo, the worst state of all that the kiosk plays, and the time.
 * @param {Scene} scene
 */
export function strip(scene) {
  const [mark, word, titles, more] = [h("span"), h("strong"), h("span.one-line"), h("span")];
  const state = h("p.strip-state", { role: "status" }, mark, word, titles, more);
  const [date, time] = [h("span.muted"), h("strong")];
  const element = h("footer.kiosk-strip", { hidden: true }, logo(), state, h("time", date, time));
  const drawTime = () => {
    const { timezone = null } = scene.get("strip") || {};
    if (element.hidden) return;
    setText(date, formatTime(scene.now(), { weekday: "short", day: "numeric", month: "short" }, timezone));
    setText(time, formatClock(scene.now(), timezone));
  };
  scene.on("strip", (/** @type {Strip | null} */ shown) => {
    element.hidden = !shown;
    if (!shown) return;
    const { level } = shown;
    element.dataset.level = level || "";
    arrange(mark, level ? [icon(level)] : []);
    setText(word, !level ? "" : level === "ok" ? t("All is well") : LEVEL_NAMES[level]);
    titles.textContent = "";
    for (const title of shown.titles) titles.append(titles.firstChild ? ", " : "", h("bdi", title));
    setText(more, shown.more > 0 ? t("and {0} more", shown.more) : "");
    drawTime();
  });
  scene.onTick(drawTime);
  return element;
}
