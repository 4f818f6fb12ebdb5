import { formatClock, formatDate, zoneOffset } from "../dashboard/format.js";
import { h, icon, said, setAttributes, setText, t, updateList } from "../runtime/kit.js";
import { dropdown } from "./dropdown.js";

/** @typedef {{ from: string, to: string, title: string | null }} Preset */
/** @typedef {Preset & { isLive: boolean, start: number | null, end: number | null, timezone: string | null }} Range */

const TYPED_TIME = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d?)(:\d\d(?::\d\d)?))?$/;
const isMilliseconds = (/** @type {string} */ text) => /^\d+$/.test(text);

/** @param {Scene} scene */
export function rangePicker(scene) {
  const [from, to] = ["now-6h", "now"].map((placeholder) =>
    h("input", { placeholder, required: true, autocapitalize: "off", spellcheck: "false" }),
  );
  const complaint = h("p.complaint", { role: "alert" });
  const hint = h("p.muted", t("Such as now-6h, now/d or 2026-03-04 09:00."));
  const form = h("form", { onsubmit }, h("label", t("From"), from), h("label", t("To"), to), hint, complaint);
  form.append(h("button.primary", t("Apply")));
  const presets = h("div.presets", { role: "group", "aria-label": t("Presets") });
  const title = h("span.one-line");
  const { element, button, close } = dropdown(
    h("div.panel.times", presets, form),
    open,
    icon("clock"),
    title,
  );
  element.classList.add("range-picker");
  element.hidden = true;
  let refusals = 0;

  function open() {
    /** @type {Range} */
    const range = scene.get("range");
    from.value = editable(range.from, range.timezone);
    to.value = editable(range.to, range.timezone);
    setText(complaint, "");
    /** @type {HTMLElement} */ (presets.querySelector("[aria-pressed=true]") || presets.firstChild).focus();
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const [{ timezone }, before] = [scene.get("range"), refusals];
    await scene.send("setRange", { from: typed(from.value, timezone), to: typed(to.value, timezone, true) });
    if (refusals === before) close();
  }

  function draw() {
    /** @type {Range | null} */
    const range = scene.get("range");
    element.hidden = !range;
    if (!range) return;
    const name = said(range.title) || (range.isLive ? span(range, range.from, range.to) : pastSpan(range));
    setText(title, name);
    setAttributes(button, { "aria-label": t("Time range: {0}", name), disabled: !scene.accepts("setRange") });
    updateList(
      presets,
      /** @type {Preset[]} */ (scene.get("presets") || []),
      (preset) => preset.title,
      (preset) => {
        const onclick = () => {
          scene.send("setRange", { from: preset.from, to: preset.to });
          close();
        };
        const choice = h("button.quiet", { type: "button", onclick }, said(preset.title));
        const update = () =>
          choice.setAttribute("aria-pressed", String(scene.get("range").title === preset.title));
        return { element: choice, update };
      },
    );
  }

  scene.onEffect("rangeRefused", (cause) => {
    refusals += 1;
    setText(complaint, cause);
  });
  scene.on("range", draw);
  scene.on("presets", draw);
  return element;
}

/**
 * Says that the board shows a time that is over, and offers the way back.
 * @param {Scene} scene
 */
export function pastNotice(scene) {
  const times = h("span");
  const onclick = () => scene.send("goLive");
  const back = h("button", { type: "button", onclick, hidden: !scene.accepts("goLive") }, t("Back to now"));
  const element = h(
    "p.board-notice.past",
    { hidden: true },
    icon("pause"),
    h("strong", t("Not live")),
    times,
    back,
  );
  scene.on("range", (/** @type {Range | null} */ range) => {
    element.hidden = !range || range.isLive;
    if (range && !range.isLive) setText(times, t("This board shows {0}.", pastSpan(range)));
  });
  return element;
}

/** @param {Range} range */
function pastSpan(range) {
  return span(range, String(range.start), String(range.end));
}

/**
 * @param {Range} range
 * @param {string} from
 * @param {string} to
 */
function span({ timezone }, from, to) {
  const seconds = Number(to) - Number(from) < 15 * 60000;
  const day = (/** @type {string} */ end) => isMilliseconds(end) && formatDate(Number(end), timezone);
  const clock = (/** @type {string} */ end) => formatClock(Number(end), timezone, { seconds });
  const name = (/** @type {string} */ end) => (day(end) ? `${day(end)}, ${clock(end)}` : end);
  return t("{0} to {1}", name(from), day(from) && day(from) === day(to) ? clock(to) : name(to));
}

/**
 * @param {string} text
 * @param {string | null} zone
 */
function editable(text, zone) {
  if (!isMilliseconds(text)) return text;
  return new Date(Number(text) + zoneOffset(Number(text), zone)).toISOString().slice(0, 19).replace("T", " ");
}

/**
 * The server reads a time in the wall's zone. Without one, times are drawn in this browser's, and so are meant in it.
 * @param {string} text
 * @param {string | null} zone
 * @param {boolean} [isEnd]
 */
function typed(text, zone, isEnd) {
  const [, day, hour, rest] = TYPED_TIME.exec(text.trim()) || [];
  if (zone || !day) return text;
  const time = Date.parse(`${day}T${hour ? hour.padStart(2, "0") + rest : isEnd ? "23:59:59.999" : "00:00"}`);
  // A browser would take 31 February for a day in March.
  return new Date(time).getDate() === Number(day.slice(8)) ? String(time) : text;
}
