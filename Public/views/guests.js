/** Views that were written for a scene of their own: an app's, and the dashboard's number and chart. */

import { h, setAttributes, setText, t } from "../runtime/kit.js";
import { draw } from "../runtime/stage/kinds.js";
import { loadWidget } from "./widgets.js";

const PREFIX = "output.";

/**
 * Passes a value on if it has changed.
 * @param {Scene} guest
 * @param {string} name
 * @param {unknown} value
 */
function give(guest, name, value) {
  const old = guest.get(name);
  if (old !== value && JSON.stringify(old) !== JSON.stringify(value)) guest.receiveOutput(name, value);
}

/** @type {Views.Draw} */
export function script(node, scope) {
  const element = h("div.v-script");
  const { screen } = scope;
  const bound = Object.keys(node.values || {})
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => name.slice(PREFIX.length));
  const guest = screen.host(element, node.options, async ({ name, value, onRefusal = console.warn }) => {
    if (name !== "~expect") return screen.send(node, scope, { name, value }, onRefusal);
    const missing = /** @type {string[]} */ (value).filter((output) => !bound.includes(output));
    if (missing.length > 0)
      onRefusal(
        `the scene "${guest.kind}" has no Output named "${missing.join('" or "')}"; bind it on its ScriptView.`,
      );
    return missing.length === 0;
  });
  element.append(draw(guest));
  return {
    element,
    update(values, { isDisabled }) {
      setAttributes(element, { inert: isDisabled });
      for (const name of bound) for (const value of values[PREFIX + name] || []) give(guest, name, value);
    },
  };
}

/**
 * The dashboard's card, around a part of it that is loaded when first shown.
 * @param {"number" | "chart"} kind
 * @param {Views.Scope} scope
 * @param {(values: any) => { points: unknown[], data: object }} describe
 * @returns {Views.Drawn}
 */
function widget(kind, { screen }, describe) {
  const [heading, body] = [h("h2.one-line"), h("div.widget-body")];
  const element = h(`article.widget.v-${kind}`, h("header", heading), body);
  const guest = screen.host(element, { kind, inputs: [] });
  /** @type {{ element: Element, update: (data: any, series: number) => void } | undefined} */
  let content;
  /** @type {any} */
  let latest;
  let isAsked = false;

  function show() {
    if (!content) return;
    const { points, data } = describe(latest);
    // `detail` is what a chart remembers its series' colours by.
    give(guest, "state", { title: latest.label, detail: latest.label, timezone: null });
    guest.receiveOutput("points", points);
    content.update(data, 0);
  }

  // It is loaded once it takes up room, which nothing hidden does.
  const sight = new IntersectionObserver(async (entries) => {
    if (isAsked || !entries.some(({ boundingClientRect }) => boundingClientRect.width > 0)) return;
    isAsked = true;
    sight.disconnect();
    const make = await loadWidget(kind).catch(() => null);
    if (!screen.guests.has(guest)) return;
    if (!make)
      return body.append(h("p.muted", { role: "alert" }, t("This could not be loaded. Reload the page.")));
    content = make(guest);
    if (content) body.append(content.element);
    show();
  });
  sight.observe(element);
  guest.onRemove(() => sight.disconnect());

  return {
    element,
    update(values) {
      const isNews = !latest || values.value !== latest.value || values.points !== latest.points;
      latest = values;
      setText(heading, values.label);
      element.classList.toggle("v-trending", kind === "number" && Boolean(values.points));
      if (isNews) show();
    },
  };
}

/** @type {Views.Draw} */
export const number = ({ options: { format } }, scope) =>
  widget("number", scope, ({ value, points = [] }) => ({
    points: points.map((/** @type {number | null} */ figure, /** @type {number} */ index) => [index, figure]),
    data: { value, format },
  }));

/** @type {Views.Draw} */
export function chart({ options }, scope) {
  const data = { ...options, marks: [] };
  return widget("chart", scope, ({ points }) => ({ points, data }));
}
