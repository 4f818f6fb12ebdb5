import { arrange } from "../../runtime/dom.js";
import { h, icon, setAttributes, setText, svg, updateList } from "../../runtime/vitrine.js";
import { onResize } from "../board/resize.js";
import { setRouteLink } from "../board/route-link.js";
import { formatNumber } from "../format.js";
import { drawAxes, drawSeries, layOut, seriesLook } from "./plot.js";
import { Tooltip } from "./tooltip.js";

/** A plot with its legend and tooltip. It draws the scene's `points` at whatever size it is given. */
export class Chart {
  /** @param {import("../../runtime/vitrine.js").Scene} scene */
  constructor(scene) {
    this.scene = scene;
    /** @type {import("./plot.js").ChartData | null} */
    this.data = null;
    /** @type {string | null} The series that a click in the legend has singled out. */
    this.only = null;
    this.frame = 0;
    this.drawing = svg("svg", { "aria-hidden": "true" });
    this.waiting = h("p.chart-waiting", { hidden: true });
    this.plot = h("div.chart-plot", { tabindex: 0, role: "group" }, this.drawing, this.waiting);
    this.tooltip = new Tooltip(this.plot);
    this.legend = h("div.chart-legend");
    this.element = h("div.chart", this.plot, this.legend);

    scene.on("points", () => this.drawSoon());
    onResize(scene, this.plot, () => this.drawSoon());
  }

  /** @param {import("./plot.js").ChartData | null} data */
  show(data) {
    this.data = data;
    this.drawSoon();
  }

  /**
   * Options and points arrive one after the other, and are drawn together.
   * @private
   */
  drawSoon() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.data && this.draw(this.data));
  }

  /**
   * @private
   * @param {import("./plot.js").ChartData} data
   */
  draw(data) {
    /** @type {import("./plot.js").Row[]} */
    const rows = this.scene.get("points") || [];
    const { title, timezone, isOfRange } = this.scene.get("state") || {};
    const all = data.series.map((_, index) => index);
    const chosen = all.filter((index) => data.series[index] === this.only);
    const shown = chosen.length > 0 ? chosen : all;
    this.drawLegend(data, rows, shown);

    const { clientWidth: width, clientHeight: height } = this.plot;
    if (width === 0) return;
    const em = Number.parseFloat(getComputedStyle(this.plot).fontSize);
    const layout = layOut(data, rows, shown, { width, height, em }, this.scene.now());
    const parts =
      rows.length > 0
        ? [...drawAxes(data, rows, layout, timezone), ...drawSeries(data, rows, shown, layout)]
        : [];
    arrange(this.drawing, parts);
    setText(this.waiting, isOfRange ? "Nothing in this range" : "No points yet");
    this.waiting.hidden = rows.length > 0;
    this.plot.setAttribute("aria-label", `Chart of ${title}. Arrow keys read its points.`);
    this.tooltip.describe({ data, rows, shown, layout, zone: timezone });
  }

  /**
   * @private
   * @param {import("./plot.js").ChartData} data
   * @param {import("./plot.js").Row[]} rows
   * @param {number[]} shown
   */
  drawLegend({ series, axis, format, current, routes }, rows, shown) {
    this.legend.hidden = series.length < 2 && !routes;
    const latest =
      axis === "time" && series.length <= 6 && (current ? [0, ...current] : rows[rows.length - 1]);
    const entries = series.map((name, index) => ({ name, index }));
    updateList(
      this.legend,
      entries.map((entry) => ({
        ...entry,
        value: latest ? formatNumber(latest[entry.index + 1], format) : "",
        isShown: shown.includes(entry.index),
        route: routes && routes[entry.index],
      })),
      ({ name }) => name,
      ({ name }) => {
        const figure = h("strong");
        const onclick = () => {
          this.only = this.only === name ? null : name;
          this.drawSoon();
        };
        const element = h("button.quiet", { type: "button", title: name, onclick });
        element.append(h("i.chart-key"), h("span.one-line", name), figure);
        const link = h("a", { title: `Open ${name}` }, icon("forward"));
        return {
          element: h("span", element, link),
          update({ index, value, isShown, route }) {
            setAttributes(element, { ...seriesLook(index), "aria-pressed": String(isShown) });
            setText(figure, value);
            setRouteLink(link, route);
            link.hidden = !link.href;
          },
        };
      },
    );
  }
}
