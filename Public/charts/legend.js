import { onResize } from "../dashboard/board/resize.js";
import { formatNumber } from "../dashboard/format.js";
import { setColor } from "../dashboard/mappings.js";
import { h, said, setAttributes, setText, t, updateList } from "../runtime/kit.js";
import { extras } from "./plot.js";

/** @typedef {Omit<Charts.Line, "tops"> & { name: string, format: Format }} Series */

/** The series of a chart, as a list or a table. A click shows one alone, and with Shift or Ctrl one more or less. */
export class Legend {
  /**
   * @param {Scene} scene
   * @param {() => void} onChoice
   */
  constructor(scene, onChoice) {
    this.scene = scene;
    this.onChoice = onChoice;
    /** @type {string[]} */
    this.only = [];
    this.key = "";
    this.list = h("div.chart-legend.scrolls");
    this.more = h("span.chart-more", { "aria-hidden": "true" });
    this.element = h("div.chart-keys", this.list, this.more);
    this.list.onscroll = () => this.count();
    onResize(scene, this.list, () => requestAnimationFrame(() => this.count()));
  }

  /** @param {Series[]} series */
  chosen(series) {
    const chosen = series.filter(({ name }) => this.only.includes(name));
    return chosen.length > 0 ? chosen : series;
  }

  /**
   * @param {Charts.ChartData} data
   * @param {Series[]} series
   * @param {Charts.Row[]} rows
   */
  show(data, series, rows) {
    const { legend, legendFigures: names = [], routes, current } = data;
    /** @type {Charts.Row[]} */
    const figures = this.scene.get("figures") || [];
    const latest =
      data.axis === "time" && series.length <= 6 && (current ? [0, ...current] : rows[rows.length - 1]);
    const shown = this.chosen(series);
    const entries = series.map((one) => {
      const own = figures.find(([name]) => name === one.name) || [];
      const values =
        names.length > 0 ? names.map((_, n) => own[n + 1]) : latest ? [latest[one.index + 1]] : [];
      const cells = values.map(
        (value, n) =>
          (legend === "table" || !names[n] ? "" : `${said(names[n])} `) +
          formatNumber(value, one.format, 1e9),
      );
      if (extras && data.isDaily && names.length === 0 && values[0] != null)
        cells[0] += extras.earlierDay(rows, one.index + 1, this.scene.now());
      return { ...one, cells, isShown: shown.includes(one), route: routes && routes[one.index] };
    });
    const key = JSON.stringify([entries, legend]);
    if (key === this.key) return;
    this.key = key;
    this.element.hidden =
      legend === "none" || (series.length < 2 && !routes && !legend && names.length === 0);
    updateList(
      this.list,
      entries,
      ({ name }) => name,
      ({ name }) => this.line(name),
    );
    requestAnimationFrame(() => this.count());
  }

  /**
   * @private
   * @param {string} name
   */
  line(name) {
    /** @param {MouseEvent} event */
    const onclick = ({ shiftKey, ctrlKey, metaKey }) => {
      const others = this.only.filter((other) => other !== name);
      const adds = shiftKey || ctrlKey || metaKey;
      this.only =
        others.length < this.only.length && (adds || others.length === 0)
          ? others
          : [...(adds ? others : []), name];
      this.onChoice();
    };
    const button = h(
      "button.quiet",
      { type: "button", title: name, onclick },
      h("i.chart-key"),
      h("span.one-line", name),
    );
    const figures = h("span.chart-figures");
    return {
      element: h("div", h("span", button), figures),
      /** @param {Series & { cells: string[], isShown: boolean, route?: string | null }} entry */
      update({ color, isDashed, isRight, cells, isShown, route }) {
        setColor(button, color);
        setAttributes(button, {
          "data-dashed": isDashed,
          "data-right": isRight && t("(right)"),
          "aria-pressed": String(isShown),
        });
        if (extras) extras.linkSeries(button, route);
        updateList(
          figures,
          cells,
          (_, n) => n,
          () => {
            const element = h("strong");
            return { element, update: (text) => setText(element, text) };
          },
        );
      },
    };
  }

  /**
   * Says how many names are out of sight.
   * @private
   */
  count() {
    const { scrollTop, clientHeight, children } = this.list;
    const hidden = /** @type {HTMLElement[]} */ ([...children]).filter(
      ({ offsetTop, offsetHeight }) =>
        offsetTop + offsetHeight > scrollTop + clientHeight + 2 || offsetTop < scrollTop - 2,
    );
    setText(this.more, hidden.length > 0 ? t("{0} more", hidden.length) : "");
  }
}
