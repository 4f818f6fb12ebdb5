import { arrange } from "../../runtime/dom.js";
import { h, svg } from "../../runtime/vitrine.js";
import { formatClock, formatDate, formatNumber } from "../format.js";
import { seriesLook } from "./plot.js";

/**
 * @typedef {object} Drawn
 * @property {import("./plot.js").ChartData} data
 * @property {import("./plot.js").Row[]} rows
 * @property {number[]} shown
 * @property {import("./plot.js").Layout} layout
 * @property {string | null} zone
 */

const MOST_LINES = 8;

/** The values under the pointer, or at the point that the arrow keys have reached. */
export class Tooltip {
  /** @param {HTMLElement} plot */
  constructor(plot) {
    /** @type {Drawn | null} */
    this.drawn = null;
    /** @type {number | null} */
    this.x = null;
    this.index = 0;
    this.cursor = svg("svg", { "aria-hidden": "true" });
    this.box = h("div.chart-tooltip", { hidden: true, role: "status" });
    plot.append(this.cursor, this.box);
    plot.addEventListener("pointermove", ({ clientX }) => {
      const { left, width } = plot.getBoundingClientRect();
      this.moveTo(((clientX - left) * plot.clientWidth) / width);
    });
    plot.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step || !this.drawn || event.altKey) return;
      event.preventDefault();
      event.stopPropagation();
      const { xs } = this.drawn.layout;
      const next = xs[this.x === null ? xs.length - 1 : this.index + step];
      if (next !== undefined) this.moveTo(next);
    });
    for (const type of ["pointerleave", "blur"]) plot.addEventListener(type, () => this.moveTo(null));
  }

  /** @param {Drawn} drawn */
  describe(drawn) {
    this.drawn = drawn;
    this.moveTo(this.x);
  }

  /**
   * @private
   * @param {number | null} x
   */
  moveTo(x) {
    this.x = x;
    this.box.hidden = true;
    arrange(this.cursor, []);
    if (x === null || !this.drawn || this.drawn.rows.length === 0) return;
    const { data, rows, shown, layout, zone } = this.drawn;
    const { xs, y, top, bottom, width, em } = layout;
    this.index = xs.reduce((best, place, n) => (Math.abs(place - x) < Math.abs(xs[best] - x) ? n : best), 0);
    const [place, ...values] = rows[this.index];
    const at = xs[this.index];

    const present = shown.filter((index) => values[index] != null).sort((a, b) => values[b] - values[a]);
    const dots = (data.style === "bar" ? [] : present).map((index) =>
      svg("circle.chart-point", seriesLook(index), { cx: at, cy: y(values[index]), r: 0.33 * em }),
    );
    arrange(this.cursor, [svg("path.chart-cursor", { d: `M${at},${top}V${bottom}` }), ...dots]);

    const lines = present.slice(0, MOST_LINES).map((index) => {
      const name = h("span.one-line", data.series.length > 1 ? data.series[index] : "");
      const figure = h("strong", formatNumber(values[index], data.format));
      return h("div", seriesLook(index), h("i.chart-key"), name, figure);
    });
    const rest = present.length > MOST_LINES ? `and ${present.length - MOST_LINES} more` : "";
    const heading = data.axis === "time" ? moment(place, zone, data.isDaily) : String(place);
    arrange(this.box, [h("p", heading), ...lines, h("p", present.length > 0 ? rest : "No value")]);
    this.box.hidden = false;
    const boxWidth = this.box.offsetWidth;
    const beside = at > width / 2 ? at - em - boxWidth : at + em;
    this.box.style.left = `${Math.max(Math.min(beside, width - boxWidth), 0)}px`;
  }
}

/**
 * @param {number} time
 * @param {string | null} zone
 * @param {boolean} [isDay]
 */
function moment(time, zone, isDay) {
  if (isDay) return formatDate(time, "UTC");
  return `${formatDate(time, zone)}, ${formatClock(time, zone, { seconds: true })}`;
}
