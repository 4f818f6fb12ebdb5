import { zoneOffset } from "../dashboard/format.js";
import { h, t } from "../runtime/kit.js";

/** In pixels. A shorter drag is a click. */
const LEAST_DRAG = 5;
const DAY = 864e5;

/** Selects a stretch of a plot. It becomes the board's range, or where there is none to follow, this plot's own. */
export class Zoom {
  /** @param {import("../charts/plot.js").Plot} plot */
  constructor(plot) {
    this.plot = plot;
    /** @type {number[] | null} Where the selection began, and where it has got to. */
    this.ends = null;
    this.pressedAt = 0;
    /** @type {unknown} The span of the data that it has zoomed in on. */
    this.span = undefined;
    this.shade = h("div.chart-selection", { hidden: true });
    this.reset = h(
      "button.chart-reset",
      { type: "button", hidden: true, onclick: () => this.show(null) },
      t("Reset zoom"),
    );
    for (const type of ["keydown", "pointerdown"])
      this.reset.addEventListener(type, (event) => event.stopPropagation());
    plot.element.append(this.shade, this.reset);
  }

  /**
   * @param {PointerEvent} event
   * @param {number} place
   */
  drag({ type, button, buttons, clientX, pointerId }, place) {
    if (type === "pointerdown" && button === 0) [this.ends, this.pressedAt] = [[place, place], clientX];
    if (!this.ends || type === "pointerdown" || (type === "pointermove" && buttons === 0)) return;
    const isDrag = Math.abs(clientX - this.pressedAt) >= LEAST_DRAG;
    if (isDrag) this.extend(place, place);
    if (type === "pointerup") return isDrag ? this.commit() : this.cancel();
    try {
      if (isDrag) this.plot.element.setPointerCapture(pointerId);
    } catch (_) {
      // The pointer has been lifted since.
    }
  }

  /**
   * @param {number} from Counts only if no selection has begun.
   * @param {number} to
   */
  extend(from, to) {
    const { picture } = this.plot;
    if (!picture || picture.data.axis === "category") return;
    this.ends = [this.ends ? this.ends[0] : from, to];
    const { x, top, bottom } = picture.frame;
    const [left, right] = this.ends.map(x).sort((a, b) => a - b);
    Object.assign(this.shade.style, {
      left: `${left}px`,
      width: `${right - left}px`,
      top: `${top}px`,
      height: `${bottom - top}px`,
    });
    this.shade.hidden = false;
  }

  /** A zoom of its own ends when the plot is given another range. */
  review() {
    const { window, data } = this.plot;
    if (window && data && data.span !== this.span) this.show(null);
  }

  cancel() {
    this.ends = null;
    this.shade.hidden = true;
  }

  commit() {
    const [from, to] = [...(this.ends || [])].sort((a, b) => a - b);
    const { picture, element, scene } = this.plot;
    this.cancel();
    if (!picture || !(to > from)) return;
    const { data, zone } = picture;
    if (data.axis !== "time" || !data.span || scene.get("state").remark) return this.show([from, to]);
    // A day is drawn at its midnight in UTC, and a range is of moments.
    const days = [Math.ceil(from / DAY) * DAY, Math.floor(to / DAY) * DAY + DAY - 1].map(
      (time) => time - zoneOffset(time, zone),
    );
    const [start, end] =
      data.isDaily && days[0] < days[1]
        ? days
        : [Math.floor(from / 1000) * 1000, Math.ceil(to / 1000) * 1000];
    const request = new CustomEvent("zoom", {
      bubbles: true,
      cancelable: true,
      detail: { from: String(start), to: String(end) },
    });
    if (element.dispatchEvent(request)) this.show([from, to]);
  }

  /**
   * @private
   * @param {number[] | null} window
   */
  show(window) {
    this.plot.window = window;
    this.span = this.plot.data && this.plot.data.span;
    this.plot.drawSoon();
    if (!window && document.activeElement === this.reset) this.plot.element.focus();
    this.reset.hidden = !window;
  }
}
