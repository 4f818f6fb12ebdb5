import { actionButtons, runReports } from "../actions/parts.js";
import { setLevelMark } from "../dashboard/board/health.js";
import { defineScene, h, hrefOf, icon, said, setText, t, updateList } from "../runtime/kit.js";
import { formatLength, formatMoment } from "../status/spans.js";

/** @typedef {import("./types").Alert} Alert */
/** @typedef {import("./types").Silence} Silence */
/** @typedef {import("./types").FailingNotifier} FailingNotifier */

/** @param {{ id: string }} item */
const idOf = ({ id }) => id;

/** @param {unknown[]} parts */
const line = (...parts) => parts.filter(Boolean).join(" · ");

defineScene("alertList", (scene) => {
  const [notifiers, open, silences, past] = [0, 1, 2, 3].map(() => h("ul.alert-list"));
  const allClear = h("div.notice", { hidden: true }, icon("ok"), h("h2", t("No open alerts")));
  const more = h("p.muted");
  const acknowledgeAll = scene.button("acknowledgeAll", { hidden: true }, t("Acknowledge all"));
  const silence = scene.button("silence", { hidden: !scene.accepts("silence") }, t("Silence…"));
  const silenced = h("section", { hidden: true }, h("h2", t("Silences")), silences);
  const earlier = h("section", { hidden: true }, h("h2", t("Past alerts")), past);

  function draw() {
    /** @type {Alert[] | undefined} */
    const alerts = scene.get("open");
    if (!alerts) return;
    updateList(notifiers, scene.get("failingNotifiers") || [], ({ name }) => name, notifierRow);
    updateList(open, alerts, idOf, (alert) => openRow(scene, alert));
    updateList(silences, scene.get("silences") || [], idOf, (/** @type {Silence} */ one) =>
      silenceRow(scene, one),
    );
    updateList(past, scene.get("past") || [], idOf, (/** @type {Alert} */ alert) => pastRow(scene, alert));
    allClear.hidden = alerts.length > 0;
    setText(more, scene.get("more") ? t("And {0} more.", scene.get("more")) : "");
    const raised = alerts.filter(({ state }) => state === "raised");
    acknowledgeAll.hidden = !scene.accepts("acknowledgeAll") || raised.length < 2;
    silenced.hidden = !silences.firstChild;
    earlier.hidden = !past.firstChild;
  }

  for (const name of ["open", "more", "past", "silences", "failingNotifiers", "mayRun"]) scene.on(name, draw);
  scene.onTick(draw);
  const header = h("header", h("h1", t("Alerts")), h("div.actions", acknowledgeAll, silence));
  return h("section.alerts", header, notifiers, allClear, open, more, silenced, earlier);
});

function notifierRow() {
  const [title, cause] = [h("strong"), h("p")];
  return {
    element: h(
      "li.card",
      { "data-level": "warning", role: "alert" },
      icon("warning"),
      h("div", title, cause),
    ),
    /** @param {FailingNotifier} notifier */
    update({ name, error, waiting }) {
      setText(
        title,
        waiting
          ? t("The notifier {0} is failing, with {1} waiting", name, waiting)
          : t("The notifier {0} is failing", name),
      );
      setText(cause, error);
    },
  };
}

/**
 * @param {Scene} scene
 * @param {Alert} alert
 */
function openRow(scene, { id }) {
  const [mark, title, summary, facts] = [h("span.level-mark"), h("a"), h("p"), h("p.muted")];
  const acknowledge = h("button", { type: "button", onclick: () => scene.send("acknowledge", id) });
  const silence = h("button", { type: "button", onclick: () => scene.send("silence", id) }, t("Silence"));
  const [buttons, reports] = [actionButtons(scene, () => ({ alert: id })), runReports(scene)];
  const isAdmin = scene.accepts("acknowledge");
  const actions = h("div.actions", buttons.element, ...(isAdmin ? [acknowledge, silence] : []));
  const element = h("li.card", mark, h("div", h("strong", title), summary, facts, reports.element), actions);
  /** @param {Alert} alert */
  const update = (alert) => {
    element.dataset.level = alert.level;
    element.classList.toggle("attended", alert.state !== "raised" || Boolean(alert.silenceReason));
    setLevelMark(mark, alert.level);
    setText(title, alert.title);
    title.href = hrefOf(alert.url);
    setText(summary, [`${said(alert.summary)}.`, alert.detail].filter(Boolean).join(" "));
    const since = formatMoment(alert.since, scene.now(), scene.get("timezone"));
    const known = line(
      t("For {0}, since {1}", formatLength(scene.now() - alert.since), since),
      alert.isRecovering && t("Recovering"),
      alert.isGone && t("No longer reported"),
      alert.acknowledgedBy && t("Acknowledged by {0}", alert.acknowledgedBy),
      alert.silenceReason && `${t("Silenced")}: ${alert.silenceReason}`,
    );
    setText(facts, known);
    setText(acknowledge, alert.isGone ? t("Acknowledge and end") : t("Acknowledge"));
    acknowledge.hidden = alert.state !== "raised" && !alert.isGone;
    silence.hidden = Boolean(alert.silenceReason);
    buttons.update(alert.actions || []);
    reports.update(
      alert.actions || [],
      ({ row, started = 0 }) => started >= alert.since && (!row || row === alert.row),
    );
    actions.hidden = !isAdmin && buttons.element.hidden;
  };
  return { element, update };
}

/**
 * @param {Scene} scene
 * @param {Silence} silence
 */
function silenceRow(scene, { id, widgets, rows, reason, author, until }) {
  const facts = h("p.muted");
  const title = h("strong", rows ? t("{0} of {1}", rows.join(", "), widgets.join(", ")) : widgets.join(", "));
  const end = h("button", { type: "button", onclick: () => scene.send("endSilence", id) }, t("End now"));
  return {
    element: h("li.card", icon("pause"), h("div", title, facts), h("div.actions", end)),
    update: () =>
      setText(
        facts,
        line(
          t("Until {0}", formatMoment(until, scene.now(), scene.get("timezone"))),
          t("Set by {0}", author),
          reason,
        ),
      ),
  };
}

/**
 * @param {Scene} scene
 * @param {Alert} alert
 */
function pastRow(scene, { title, url, cause, detail, since, ended, acknowledgedBy }) {
  const facts = h("p.muted");
  // The detail of one that has not recovered says why it ended.
  const words = detail && !cause.includes(detail) ? `${cause} ${detail}` : cause;
  const text = h("div", h("strong", h("a", { href: hrefOf(url) }, title)), h("p", words), facts);
  const length = formatLength((ended || since) - since);
  const update = () => {
    const start = formatMoment(since, scene.now(), scene.get("timezone"));
    setText(
      facts,
      line(t("For {0}, from {1}", length, start), acknowledgedBy && t("Acknowledged by {0}", acknowledgedBy)),
    );
  };
  return { element: h("li.past", text), update };
}
