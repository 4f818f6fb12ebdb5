import { formatAge } from "../dashboard/format.js";
import { h, icon, setAttributes, setText, t, updateList } from "../runtime/kit.js";

/** @typedef {import("./types").Action} Action */
/** @typedef {import("./types").Run} Run */

/** @type {Record<Run["state"], [words: string, mark: import("../runtime/icons.js").IconName]>} */
const STATES = {
  running: [t("Running"), "reload"],
  succeeded: [t("Done"), "ok"],
  failed: [t("Failed"), "critical"],
  unknown: [t("Interrupted"), "unknown"],
};

/** @param {Action} action */
const nameOf = ({ name }) => name;

/**
 * Calls `listener` when a scene's actions, their runs or this viewer's right to them have changed.
 * @param {Scene} scene
 * @param {() => void} listener
 */
export function onActions(scene, listener) {
  for (const name of ["actions", "mayRun"]) scene.on(name, listener);
}

/**
 * Those that this viewer may run.
 * @param {Scene} scene
 * @param {Action[]} [actions] The scene's own, if not given.
 * @returns {Action[]}
 */
export function runnable(scene, actions = scene.get("actions") || []) {
  const allowed = (scene.accepts("run") && scene.get("mayRun")) || [];
  return actions.filter(({ name }) => allowed.includes(name));
}

/**
 * @param {Scene} scene
 * @param {() => { row?: string, alert?: string }} subject What it is pressed for.
 */
export function actionButton(scene, subject) {
  let action = "";
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    event.stopPropagation();
    // A quick action may be over before the second half of a double click.
    if (event.detail < 2 && !element.hasAttribute("aria-disabled"))
      scene.send("run", { action, ...subject() });
  };
  /** @type {HTMLButtonElement} */
  const element = h("button.action", { type: "button", onclick });
  return {
    element,
    /** @param {Action} shown */
    update(shown) {
      action = shown.name;
      setText(element, shown.title);
      const isOff = (shown.run && shown.run.state === "running") || runnable(scene, [shown]).length === 0;
      // Unlike `disabled`, this lets it keep the focus while it runs.
      setAttributes(element, { "aria-disabled": isOff ? "true" : null });
    },
  };
}

/**
 * A button for each action that this viewer may run.
 * @param {Scene} scene
 * @param {() => { row?: string, alert?: string }} subject
 */
export function actionButtons(scene, subject) {
  const element = h("div.row-actions", { hidden: true });
  /** @param {Action[]} [actions] */
  const update = (actions) => {
    updateList(element, runnable(scene, actions), nameOf, () => actionButton(scene, subject));
    element.hidden = !element.firstChild;
  };
  return { element, update };
}

/**
 * What has come of each action's latest run.
 * @param {Scene} scene
 * @param {boolean} [isTitled] Whether each line says which action it is about.
 */
export function runReports(scene, isTitled = true) {
  const element = h("div.run-reports", { role: "status" });

  /** @param {Action & { run: Run }} first */
  function line({ run: { state } }) {
    const [heading, age, result] = [
      h("strong"),
      h("span.muted", { "aria-hidden": "true" }),
      h("span.run-result"),
    ];
    const report = h("p", { "data-state": state }, icon(STATES[state][1]), heading, " ", age, " ", result);
    /** @param {Action & { run: Run }} action */
    const update = ({ title, run }) => {
      const subject = [isTitled && title, run.about].filter(Boolean).join(" · ");
      setText(
        heading,
        (run.isElsewhere ? t("{0} elsewhere", STATES[state][0]) : STATES[state][0]) +
          (subject && `: ${subject}`),
      );
      setText(result, run.result);
      report.title = run.result || "";
      setText(age, run.ended ? formatAge(run.ended, scene.now()) : "");
    };
    return { element: report, update };
  }

  /**
   * @param {Action[]} [actions]
   * @param {(run: Run) => boolean} [isOwn] Picks those that are of interest here once they have ended.
   */
  const update = (actions = scene.get("actions") || [], isOwn = () => true) => {
    const shown = actions.filter(({ run }) => run && (run.state === "running" || isOwn(run)));
    const run = /** @type {(Action & { run: Run })[]} */ (shown);
    updateList(element, run, (action) => `${action.name} ${action.run.state}`, line);
  };
  return { element, update };
}

/**
 * The same for a scene's own actions, kept up to date.
 * @param {Scene} scene
 * @param {{ isTitled?: boolean, isOwn?: (run: Run) => boolean }} [options]
 */
export function ownRunReports(scene, { isTitled, isOwn } = {}) {
  const { element, update: show } = runReports(scene, isTitled);
  const update = () => show(undefined, isOwn);
  let isTicking = false;
  scene.on("actions", () => {
    if (!isTicking) scene.onTick(update);
    isTicking = true;
    update();
  });
  return element;
}
