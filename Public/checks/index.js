import { actionButtons, onActions, ownRunReports } from "../actions/parts.js";
import { chart } from "../charts/chart.js";
import { healthNote, setHealth, setLevelMark } from "../dashboard/board/health.js";
import { formatDate } from "../dashboard/format.js";
import { rangePicker } from "../details/index.js";
import { defineScene, h, said, setText, t, updateList } from "../runtime/kit.js";
import { formatLength, formatMoment } from "../status/spans.js";
import { aged, formatLatency, formatUptime, setStrip } from "../status/tile.js";

/** @typedef {import("../status/types").Check} Check */
/** @typedef {import("../status/types").Outage} Outage */

const DAY = 86400000;

defineScene("checkDetail", (scene) => {
  const [mark, widget, cause] = [h("span.widget-badge.level-mark"), h("span.muted"), h("p.check-cause")];
  const silenced = h("span.widget-badge", { hidden: true }, t("Silenced"));
  const badges = h("div.widget-badges", silenced, mark);
  const header = h("header", scene.text("title", h("h1")), widget, badges, rangePicker(scene));
  const buttons = actionButtons(scene, () => ({ row: scene.get("title") }));
  onActions(scene, () => buttons.update());
  const card = h(
    "div.card",
    cause,
    h(
      "div.check-actions",
      buttons.element,
      ownRunReports(scene, { isOwn: ({ row }) => !row || row === scene.get("title") }),
    ),
    figures(scene),
    strip(scene),
    latencies(scene),
    healthNote(scene),
  );
  const view = h("section.widget-detail.check-detail", header, card, outages(scene));
  const draw = () => {
    const [state, found] = [scene.get("state"), scene.get("check")];
    if (!state || found === undefined) return;
    const [check] = found ? aged([found], state.health) : [];
    setHealth(view, state);
    view.dataset.level = check ? check.level : "unknown";
    setLevelMark(mark, check ? check.level : "unknown");
    setText(widget, state.title);
    silenced.hidden = !state.health.silenced;
    setText(
      cause,
      check ? check.detail : state.phase === "loading" ? "" : t("The widget shows no such check now."),
    );
  };
  for (const name of ["state", "check"]) scene.on(name, draw);
  return view;
});

/** @param {Scene} scene */
function figures(scene) {
  const list = h("dl.check-figures");
  const draw = () => {
    /** @type {Partial<Check>} */
    const { latency, certificateDays: days } = scene.get("check") || {};
    const uptimes = scene.get("uptimes") || [];
    /** @type {{ title: string }[]} */
    const ranges = scene.get("ranges") || [];
    const all = ranges.map(({ title }, n) => [
      t("Up in {0}", said(title)),
      uptimes[n] ? formatUptime(uptimes[n].percent) : t("No data"),
    ]);
    if (latency != null) all.unshift([t("Latency"), formatLatency(latency)]);
    if (days != null) {
      const end = formatDate(scene.now() + days * DAY, (scene.get("state") || {}).timezone);
      all.push([
        t("Certificate, until about {0}", end),
        days < 0 ? t("Expired") : days === 1 ? t("1 day") : t("{0} days", days),
      ]);
    }
    updateList(list, all, ([name]) => name, figure);
  };
  for (const name of ["check", "uptimes", "ranges"]) scene.on(name, draw);
  return list;
}

/** @param {string[]} entry */
function figure([name]) {
  const value = h("dd");
  return {
    element: h("div", h("dt.caption", name), value),
    /** @param {string[]} entry */
    update: ([, text]) => setText(value, text),
  };
}

/** @param {Scene} scene */
function strip(scene) {
  const element = h("div.check-strip", { "aria-hidden": "true" });
  const draw = () => {
    /** @type {{ id: string }[]} */
    const ranges = scene.get("ranges") || [];
    const uptime = (scene.get("uptimes") || [])[ranges.findIndex(({ id }) => id === scene.get("range"))];
    setStrip(element, uptime && uptime.strip);
  };
  for (const name of ["uptimes", "range"]) scene.on(name, draw);
  return element;
}

/** @param {Scene} scene */
function latencies(scene) {
  const drawing = chart(scene);
  const body = h("div.widget-body", { hidden: true }, drawing.element);
  const draw = () => {
    const [data, points] = [scene.get("chart"), scene.get("points")];
    body.hidden = !data || !points || points.length === 0;
    if (!body.hidden) drawing.update(data);
  };
  for (const name of ["chart", "points"]) scene.on(name, draw);
  return body;
}

/** @param {Scene} scene */
function outages(scene) {
  const [list, none] = [h("ul"), h("p.muted", { hidden: true }, t("None has been recorded."))];
  const row = () => {
    const [length, start, cause] = [h("strong"), h("span.muted"), h("p")];
    /** @param {Outage} outage */
    const update = (outage) => {
      const down = formatLength((outage.end || scene.now()) - outage.start - outage.unknown);
      const known = outage.end ? down : t("{0} so far", down);
      setText(
        length,
        outage.unknown > 0 ? t("{0}, and {1} without data", known, formatLength(outage.unknown)) : known,
      );
      setText(
        start,
        t("From {0}", formatMoment(outage.start, scene.now(), (scene.get("state") || {}).timezone)),
      );
      setText(cause, outage.cause);
    };
    return { element: h("li", length, start, cause), update };
  };
  const draw = () => {
    /** @type {Outage[] | undefined} */
    const all = scene.get("outages");
    if (!all) return;
    updateList(list, all, ({ start }) => start, row);
    none.hidden = all.length > 0;
  };
  scene.on("outages", draw);
  scene.onTick(draw);
  return h("section.card.check-outages", h("h2", t("Outages")), list, none);
}
