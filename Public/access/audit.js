import { formatTime } from "../dashboard/format.js";
import { defineScene, h, icon, setText, t, updateList } from "../runtime/kit.js";
import { bindText } from "../runtime/text-input.js";

/**
 * @typedef {object} Entry
 * @property {number} time
 * @property {string | null} who
 * @property {string | null} via
 * @property {string | null} subject
 * @property {string | null} address
 * @property {string} what
 * @property {string | null} target
 * @property {string | null} detail
 */

/** @type {Record<string, string>} */
const DEEDS = {
  "sign-in": t("Signed in"),
  "sign-in-refused": t("Sign-in refused"),
  "sign-out": t("Signed out"),
  "sign-in-ended": t("Sign-in ended"),
  action: t("Started"),
  "action-succeeded": t("Finished"),
  "action-failed": t("Failed"),
  "action-refused": t("Not allowed to run"),
  acknowledge: t("Acknowledged"),
  silence: t("Silenced"),
  "silence-ended": t("Ended the silence of"),
  share: t("Shared"),
  "share-revoked": t("Revoked a link to"),
  "display-paired": t("Paired"),
  "display-command": t("Steered"),
  "display-revoked": t("Revoked"),
};

/** @type {Intl.DateTimeFormatOptions} */
const WHEN = {
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
};

defineScene("auditLog", (scene) => {
  const filter = h("input", { type: "search", placeholder: t("Filter"), "aria-label": t("Filter entries") });
  scene.on("filter", bindText(scene, filter, "filter"));
  const list = h("ol.card", { hidden: true });
  const nothing = h("h2");
  const none = h("div.notice", { hidden: true }, icon("empty"), nothing);
  const more = h(
    "p.muted",
    { hidden: true },
    t("There are older entries. Filter to find them, or GET /api/audit."),
  );

  const draw = () => {
    /** @type {Entry[] | undefined} */
    const entries = scene.get("entries");
    if (!entries) return;
    updateList(
      list,
      entries,
      (_, place) => place,
      () => row(scene),
    );
    list.hidden = entries.length === 0;
    none.hidden = !list.hidden;
    setText(nothing, scene.get("filter") ? t("No entry matches") : t("Nothing has been recorded yet"));
    more.hidden = !scene.get("isCut");
  };
  for (const name of ["entries", "isCut", "timezone", "filter"]) scene.on(name, draw);
  return h("section.audit", h("header", h("h1", t("Audit")), filter), none, list, more);
});

/** @param {Scene} scene */
function row(scene) {
  const [time, who, way, deed, target, detail] = [
    h("time.muted"),
    h("strong"),
    h("p.muted"),
    h("span"),
    h("strong"),
    h("p.muted"),
  ];
  const element = h("li", time, h("div", who, way), h("div", deed, " ", target, detail));
  /** @param {Entry} entry */
  const update = (entry) => {
    element.classList.toggle("refused", /refused|failed/.test(entry.what));
    setText(time, formatTime(entry.time, WHEN, scene.get("timezone")));
    setText(who, entry.who || t("Someone"));
    setText(
      way,
      [entry.via, entry.subject !== entry.who && entry.subject, entry.address].filter(Boolean).join(" · "),
    );
    setText(deed, DEEDS[entry.what] || entry.what);
    setText(target, entry.target);
    setText(detail, entry.detail);
  };
  return { element, update };
}
