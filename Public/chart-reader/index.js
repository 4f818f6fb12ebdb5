import { formatClock, formatDate } from "../dashboard/format.js";
import { setColor } from "../dashboard/mappings.js";
import { arrange, h, svg, t } from "../runtime/kit.js";
import { readingsOf } from "./readings.js";
import { Zoom } from "./zoom.js";

/** @typedef {import("../charts/plot.js").Plot} Plot */
/** @typedef {NonNullable<Plot["picture"]>} Picture */

const MOST_LINES = 8;

/** @type {WeakMap<Plot, Reader>} */
const readers = new WeakMap();

/** @param {Plot} plot */
export function readerOf(plot) {
  const reader = readers.get(plot) || new Reader(plot);
  readers.set(plot, reader);
  return reader;
}

/** The values under the pointer, or at the point that the keys have reached; and the same moment in the board's other charts. */
class Reader {
  /** @param {Plot} plot */
  constructor(plot) {
    this.plot = plot;
    /** @type {number | null} Along the bottom, in the rows' own terms. */
    this.place = null;
    /** @type {number | null} The height of the series to pick out. */
    this.y = null;
    /** Whether the place is that of another chart's reader. */
    this.isEcho = false;
    this.zoom = new Zoom(plot);
    this.cursor = svg("svg", { "aria-hidden": "true" });
    this.box = h("div.chart-tooltip", { hidden: true, role: "status" });
    plot.element.append(this.cursor, this.box);
    plot.onDrawn = () => {
      this.zoom.review();
      this.draw();
    };
  }

  /** @param {PointerEvent & KeyboardEvent} event */
  handle(event) {
    const { picture, element } = this.plot;
    if (!picture || picture.rows.length === 0) return;
    if (event.type === "keydown") return this.press(event, picture);
    if (event.type === "blur" || event.type === "pointercancel") {
      this.zoom.cancel();
      return this.moveTo(null);
    }
    // What a finger has pointed at stays until it points elsewhere.
    if (event.type === "pointerleave") return event.pointerType === "touch" ? undefined : this.moveTo(null);
    const box = element.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top].map(
      (length) => (length * element.clientWidth) / box.width,
    );
    const { first, last, x: at } = picture.frame;
    const place =
      first + (last - first) * (Math.min(Math.max((x - at(first)) / (at(last) - at(first)), 0), 1) || 0);
    this.y = y;
    this.zoom.drag(event, place);
    this.moveTo(place);
  }

  /**
   * @private
   * @param {KeyboardEvent} event
   * @param {Picture} picture
   */
  press({ key, shiftKey }, picture) {
    if (key === "Enter") return this.zoom.commit();
    const { first, last } = picture.frame;
    const all = placesOf(picture);
    const places = all.filter((place) => place >= first && place <= last);
    const from = this.place === null || this.isEcho ? null : all[rowAt(this.place, picture)];
    if (key === "ArrowUp" || key === "ArrowDown") {
      const heights = from === null ? [] : readingsOf(picture, all.indexOf(from)).map(({ y }) => y);
      const { y } = this;
      const ahead =
        key === "ArrowUp"
          ? heights.reverse().find((h) => y === null || h < y)
          : heights.find((h) => y === null || h > y);
      if (ahead !== undefined) this.y = ahead;
      return this.draw();
    }
    const earlier = places.filter((place) => from === null || place < from).pop();
    const later = from === null ? earlier : places.find((place) => place > from);
    const to = { ArrowLeft: earlier, ArrowRight: later, Home: places[0], End: places[places.length - 1] }[
      key
    ];
    if (to === undefined) return;
    if (shiftKey) this.zoom.extend(from === null ? to : from, to);
    else this.zoom.cancel();
    this.moveTo(to);
  }

  /**
   * @private
   * @param {number | null} place
   */
  moveTo(place) {
    const { element, data } = this.plot;
    const board = data && data.axis === "time" && element.closest(".board");
    for (const other of board ? board.querySelectorAll(".chart-plot") : [element]) {
      /** @type {Plot} */
      const plot = Reflect.get(other, "plot");
      if (plot !== this.plot && !(plot.data && plot.data.axis === "time")) continue;
      const reader = readerOf(plot);
      Object.assign(reader, { place, isEcho: reader !== this });
      if (place === null) reader.y = null;
      reader.draw();
    }
  }

  draw() {
    const { place, plot } = this;
    const { picture } = plot;
    this.box.hidden = true;
    if (place === null || !picture || picture.rows.length === 0) return arrange(this.cursor, []);
    const { frame, em, width } = picture;
    const row = rowAt(place, picture);
    const x = this.isEcho || picture.holds ? frame.x(place) : frame.xs[row];
    if (!(x >= frame.left - 1 && x <= frame.right + 1)) return arrange(this.cursor, []);
    const readings = this.isEcho ? [] : readingsOf(picture, row);
    const dots = readings
      .filter(({ hasDot }) => hasDot)
      .map(({ color, y }) => colored(svg("circle.chart-point", { cx: x, cy: y, r: 0.33 * em }), color));
    arrange(this.cursor, [svg("path.chart-cursor", { d: `M${x},${frame.top}V${frame.bottom}` }), ...dots]);
    if (this.isEcho) return;

    /** @type {{ time: number, text: string }[]} */
    const events = (picture.data.axis === "time" && plot.scene.get("events")) || [];
    const reach = (/** @type {number} */ time) =>
      Math.abs(frame.x(time) - frame.x(place)) < em / 2 ||
      (time >= frame.first && time <= frame.last && rowAt(time, picture) === row);
    const notes = events
      .filter(({ time }) => reach(time))
      .slice(-3)
      .map(({ time, text }) => h("p.chart-note", `${formatClock(time, picture.zone)} ${text}`));
    arrange(this.box, [
      h("p", heading(picture.holds ? place : picture.rows[row][0], picture)),
      ...notes,
      ...lines(readings, this.y),
    ]);
    this.box.hidden = false;
    const boxWidth = this.box.offsetWidth;
    this.box.style.left = `${Math.max(Math.min(x > width / 2 ? x - em - boxWidth : x + em, width - boxWidth), 0)}px`;
  }
}

/**
 * @param {Picture} picture
 * @returns {number[]}
 */
function placesOf({ data, rows }) {
  return rows.map((row, index) => (data.axis === "category" ? index : row[0]));
}

/**
 * @param {number} place
 * @param {Picture} picture
 */
function rowAt(place, picture) {
  const places = placesOf(picture);
  if (picture.holds) return Math.max(places.filter((other) => other <= place).length - 1, 0);
  return places.reduce(
    (best, other, n) => (Math.abs(other - place) < Math.abs(places[best] - place) ? n : best),
    0,
  );
}

/**
 * Of many series, those around the one that is nearest to `y`.
 * @param {Charts.Reading[]} readings
 * @param {number | null} y
 */
function lines(readings, y) {
  const distances = readings.map((reading) => (y === null ? 0 : Math.abs(reading.y - y)));
  const nearest = distances.indexOf(Math.min(...distances));
  const start = Math.max(Math.min(nearest - MOST_LINES / 2, readings.length - MOST_LINES), 0);
  const shown = readings.slice(start, start + MOST_LINES).map(({ name, text, color, isDashed }, n) => {
    const isPicked = y !== null && readings.length > 1 && start + n === nearest;
    const attributes = { "data-dashed": isDashed, "aria-current": isPicked && "true" };
    return colored(
      h("div", attributes, h("i.chart-key"), h("span.one-line", name), h("strong", text)),
      color,
    );
  });
  const rest = readings.length > MOST_LINES ? t("and {0} more", readings.length - MOST_LINES) : "";
  return [...shown, h("p", readings.length > 0 ? rest : t("No value"))];
}

/**
 * @param {Element} element
 * @param {string} [color]
 */
function colored(element, color) {
  setColor(/** @type {HTMLElement} */ (element), color);
  return element;
}

/**
 * @param {any} place
 * @param {Picture} picture
 */
function heading(place, { data, zone }) {
  if (data.axis !== "time") return String(place);
  return data.isDaily
    ? formatDate(place, "UTC")
    : `${formatDate(place, zone)}, ${formatClock(place, zone, { seconds: true })}`;
}
