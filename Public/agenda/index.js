import { defineWidget } from "../dashboard/board/frame.js";
import { formatClock, formatTime, zoneOffset } from "../dashboard/format.js";
import { wholeRows } from "../groups/whole-rows.js";
import { h, setText, t, updateList } from "../runtime/kit.js";

const DAY = 864e5;

/**
 * @typedef {object} AgendaEvent
 * @property {string} title
 * @property {string | null} detail
 * @property {boolean} allDay Its times are then the midnights in UTC of its first day and its last.
 * @property {number} start
 * @property {number | null} end
 * @property {boolean} now
 */

/** @typedef {{ day: string, when: string, event: AgendaEvent }} Row */

defineWidget("agenda", (scene) => {
  // A kiosk must not scroll away from what is on now.
  const list = h("ol.agenda.scrolls.stays");
  const [word, until] = [h("strong"), h("span")];
  const free = h("p.agenda-free", word, " ", until);
  const nothing = h("p.agenda-empty");
  const { footer, update: fit } = wholeRows(scene, list);

  const draw = () => {
    const { data, timezone, health, notes = {} } = scene.get("state") || {};
    if (!data) return;
    /** @type {AgendaEvent[]} */
    const events = data.events;
    const dates = calendar(scene.now(), timezone);
    // What cannot be read may be on, so only a whole and fresh calendar says that nothing is.
    const isKnown = health.level === "ok";
    free.hidden = !data.free || !isKnown || events.some(({ now }) => now);
    setText(word, data.free);
    setText(until, events.length > 0 ? t("until {0}", dates.moment(events[0].start, events[0].allDay)) : "");
    list.hidden = events.length === 0;
    nothing.hidden = !list.hidden;
    setText(nothing, isKnown ? notes.empty || t("Nothing planned") : t("Nothing known"));
    updateList(list, dates.rows(events), (_, index) => index, eventRow);
    fit();
  };
  // The names of the days change at midnight.
  scene.onTick(() => Math.floor(scene.now() / 1000) % 30 === 0 && draw());
  return { element: h("div.column", free, list, nothing, footer), update: draw };
});

/**
 * Names days and times as they are seen from `now`.
 * @param {number} now
 * @param {string | null} zone
 */
function calendar(now, zone) {
  /** @type {(time: number, isDay?: boolean) => number} */
  const dayOf = (time, isDay) => Math.floor((time + (isDay ? 0 : zoneOffset(time, zone))) / DAY);
  const today = dayOf(now);
  /** @param {number} day */
  const name = (day) =>
    [t("Today"), t("Tomorrow")][day - today] ||
    formatTime(day * DAY, { weekday: "short", day: "numeric", month: "short" }, "UTC");
  /** @type {(time: number, isDay: boolean) => string} */
  const moment = (time, isDay) => {
    const day = dayOf(time, isDay);
    const date = day === today + 1 ? t("tomorrow") : name(day);
    return isDay ? date : `${day === today ? "" : `${date}, `}${formatClock(time, zone)}`;
  };
  /** @type {(event: AgendaEvent, day: number) => string} */
  const when = ({ start, end, allDay, now: isOn }, day) => {
    if (end === null) return formatClock(start, zone);
    if (allDay) return dayOf(end, true) <= day ? t("All day") : t("Until {0}", moment(end, true));
    if (dayOf(end - 1) <= day && dayOf(start) === day)
      return `${formatClock(start, zone)}–${formatClock(end, zone)}`;
    return isOn
      ? t("Until {0}", moment(end, false))
      : t("{0} to {1}", formatClock(start, zone), moment(end, false));
  };
  return {
    moment,
    /**
     * @param {AgendaEvent[]} events
     * @returns {Row[]}
     */
    rows(events) {
      const days = events.map(({ start, allDay, now: isOn }) =>
        isOn ? today : Math.max(dayOf(start, allDay), today),
      );
      return events.map((event, index) => ({
        day: days[index] === days[index - 1] ? "" : name(days[index]),
        when: when(event, days[index]),
        event,
      }));
    },
  };
}

function eventRow() {
  const [day, title, facts] = [h("span.agenda-day"), h("span.one-line", { dir: "auto" }), h("p.caption")];
  const mark = h("span.agenda-now", t("Now"));
  const element = h("li", day, h("div", h("p.agenda-title", title, mark), facts));
  return {
    element,
    /** @param {Row} row */
    update(row) {
      setText(day, row.day);
      setText(title, row.event.title || t("No title"));
      setText(facts, [row.when, row.event.detail].filter(Boolean).join(" · "));
      element.title = `${title.textContent}: ${facts.textContent}`;
      mark.hidden = !row.event.now;
      element.classList.toggle("on", row.event.now);
      element.classList.toggle("first-of-day", row.day !== "");
    },
  };
}
