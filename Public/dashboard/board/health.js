import { h, icon, said, setAttributes, setText, t } from "../../runtime/kit.js";
import { formatAge, formatClock, formatDate } from "../format.js";

/** @typedef {"ok" | "warning" | "critical" | "unknown"} Level */

/** @typedef {import("./types").State} State */

export const LEVEL_NAMES = {
  ok: t("OK"),
  warning: t("Warning"),
  critical: t("Critical"),
  unknown: t("Unknown"),
};

/**
 * Hears of a widget's states, but not of one that differs only in its time, as most of a chart's do.
 * @param {Scene} scene
 * @param {(state: State) => void} listener
 */
export function onNews(scene, listener) {
  /** @type {Record<string, unknown>} */
  let last = {};
  scene.on("state", (state) => {
    const isNews = Object.keys({ ...last, ...state }).some(
      (key) => key !== "updatedAt" && last[key] !== state[key],
    );
    last = state;
    if (isNews) listener(state);
  });
}

/** @param {State} state */
function isOld({ phase, health }) {
  return phase !== "failed" && phase !== "loading" && (health.stale || Boolean(health.error));
}

/**
 * @param {HTMLElement} element
 * @param {State} state
 */
export function setHealth(element, state) {
  element.dataset.phase = state.phase;
  element.dataset.level = state.health.level;
  element.classList.toggle("old", isOld(state));
}

/**
 * Shows a level in `mark` as a shape and a colour, or hides the mark if there is none.
 * @param {HTMLElement} mark
 * @param {Level | null} level
 */
export function setLevelMark(mark, level) {
  mark.hidden = !level;
  if (!level || mark.dataset.level === level) return;
  mark.dataset.level = level;
  mark.textContent = "";
  mark.append(icon(level), h("span", LEVEL_NAMES[level]));
}

/** @param {Level | null} level */
export function alarming(level) {
  return level === "warning" || level === "critical" ? level : null;
}

/** @param {Scene} scene */
export function healthBadges(scene) {
  const sample = h("span.widget-badge.sample", { hidden: true }, t("Sample"), h("span", t(" data")));
  const remark = h("span.widget-badge.remark", { hidden: true });
  const past = h("span.widget-badge.remark.as-of", { hidden: true });
  const level = h("span.widget-badge.level-mark", { hidden: true });
  const failure = h("span.widget-badge", { hidden: true }, icon("unknown"), " ", t("Failed"));
  const acknowledged = h("span.widget-badge.acknowledged", { hidden: true });
  const retry = scene.button("retry", { hidden: true, class: "quiet" }, icon("reload"));
  onNews(scene, (state) => {
    const { asOf, timezone } = state;
    setText(remark, said(state.remark));
    remark.hidden = !state.remark;
    past.hidden = !asOf;
    if (asOf)
      setText(past, t("Not live: as of {0}, {1}", formatDate(asOf, timezone), formatClock(asOf, timezone)));
    sample.hidden = !state.isSample;
    retry.hidden = !scene.accepts("retry") || !(state.isSample || isOld(state));
    retry.title = state.isSample ? t("Try the real source") : t("Retry");
    failure.hidden = state.phase !== "failed";
    acknowledged.hidden = !state.health.silenced && state.health.takeover !== "acknowledged";
    setText(acknowledged, state.health.silenced ? t("Silenced") : t("Acknowledged"));
    setLevelMark(level, alarming(state.health.level));
  });
  return h("div.widget-badges", remark, past, sample, failure, level, acknowledged, retry);
}

/**
 * The age of a value that is no longer live, and the cause.
 * @param {Scene} scene
 */
export function healthNote(scene) {
  const age = h("strong");
  const cause = h("span");
  const note = h("footer.widget-note", { hidden: true, tabindex: 0 }, icon("clock"), age, cause);
  const draw = () => {
    /** @type {State | undefined} */
    const state = scene.get("state");
    setAttributes(note, { hidden: !state || !isOld(state) });
    if (!state || note.hidden) return;
    const when = state.updatedAt === null ? "" : `, ${formatAge(state.updatedAt, scene.now())}`;
    setText(age, state.health.stale ? t("Stale") + when : state.isUnjudged ? "" : t("Last value") + when);
    setText(cause, state.health.error);
    note.title = state.health.error || "";
  };
  scene.on("state", draw);
  scene.onTick(draw);
  return note;
}
