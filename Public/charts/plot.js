import { onResize } from "../dashboard/board/resize.js";
import { h, setAttributes, setText, svg, t, updateList } from "../runtime/kit.js";
import { load } from "../runtime/stage/deferred.js";
import { bottomLabels } from "./frame.js";
import { inTurn } from "./pace.js";
import { Surface } from "./surface.js";

/** @type {Charts.Subject["extras"]} Unset until a chart has needed them. */
export let extras;

/** Draws the scene's `points` along an axis, at most once a frame and only while they can be seen. */
export class Plot {
  /**
   * @param {Scene} scene
   * @param {(subject: Charts.Subject) => Charts.Picture} compose
   * @param {() => void} annotate Writes what goes with its points, such as a legend. It runs before they are drawn.
   */
  constructor(scene, compose, annotate) {
    this.scene = scene;
    this.compose = compose;
    /** @type {Charts.ChartData | null} */
    this.data = null;
    /** @type {Charts.Drawn | null} */
    this.picture = null;
    /** @type {number[] | null} */
    this.window = null;
    /** @type {{ width: number, height: number, em: number, style: CSSStyleDeclaration } | null} */
    this.box = null;
    /** @type {Map<string, string>} */
    this.colors = new Map();
    this.frame = 0;
    this.isInSight = false;
    /** Whether it can do without the extras. */
    this.isPlain = false;
    this.isReady = false;
    this.onDrawn = () => {};
    this.surface = new Surface();
    this.shapes = svg("svg", { "aria-hidden": "true" });
    this.waiting = h("p.chart-waiting", { hidden: true });
    this.element = h(
      "div.chart-plot",
      { tabindex: 0, role: "group" },
      this.shapes,
      this.surface.canvas,
      this.waiting,
    );
    Object.assign(this.element, { plot: this });
    this.refresh = () => {
      if (!this.isReady) return;
      annotate();
      if (this.isInSight) this.draw();
    };
    for (const name of ["points", "figures", "events"]) scene.on(name, () => this.show(this.data));
    this.followLooks();
    this.listen();
  }

  /** None while they are still those of other series. */
  get rows() {
    /** @type {Charts.Row[]} */
    const rows = this.scene.get("points") || [];
    return this.data && rows.length > 0 && rows[0].length === this.data.series.length + 1 ? rows : [];
  }

  /** @param {Charts.ChartData | null} data */
  show(data) {
    this.data = data;
    if (!data) return;
    this.isReady = Boolean(extras || (this.isPlain && !this.scene.get("events")));
    if (!this.isReady)
      load("chart-extras").then((module) => {
        extras = module;
        this.show(this.data);
      });
    else if (this.picture && this.picture.rows.length > 0) inTurn(this.refresh);
    else requestAnimationFrame(this.refresh);
  }

  /** @param {string} text What a screen reader says in its place. */
  describe(text) {
    setAttributes(this.element, {
      "aria-label": t("Chart of {0}. Arrow keys read its points.", this.scene.get("state").title),
    });
    setAttributes(this.surface.canvas, { "aria-label": text });
  }

  drawSoon() {
    if (this.frame) return;
    this.frame = requestAnimationFrame(() => {
      this.frame = 0;
      this.refresh();
    });
  }

  /** @private */
  followLooks() {
    const forget = () => {
      this.box = null;
      this.colors.clear();
      this.drawSoon();
    };
    const sight = new IntersectionObserver((entries) => {
      this.isInSight = entries[entries.length - 1].isIntersecting;
      this.drawSoon();
    });
    const [theme, scheme] = [new MutationObserver(forget), matchMedia("(prefers-color-scheme: dark)")];
    sight.observe(this.element);
    theme.observe(document.documentElement, { attributeFilter: ["data-theme", "data-look"] });
    scheme.addListener(forget);
    onResize(this.scene, this.element, forget);
    this.scene.onRemove(() => {
      sight.disconnect();
      theme.disconnect();
      scheme.removeListener(forget);
    });
  }

  /**
   * Nobody points at a TV, so it never loads what reads a chart.
   * @private
   */
  listen() {
    /** @type {PointerEvent | null} */
    let press = null;
    /** @param {any} event */
    const pass = (event) => {
      if (event.type === "pointerdown") press = event;
      if (event.type === "keydown") {
        if (event.altKey || !/^(Arrow|Home|End|Enter)/.test(event.key)) return;
        event.preventDefault();
        event.stopPropagation();
      }
      load("chart-reader").then(({ readerOf }) => readerOf(this).handle(event));
    };
    for (const type of ["down", "move", "up", "leave", "cancel"])
      this.element.addEventListener(`pointer${type}`, pass);
    for (const type of ["keydown", "blur"]) this.element.addEventListener(type, pass);
    // A tap reads it and a drag zooms, so neither opens the larger view.
    this.element.onclick = (event) => {
      if (press && (press.pointerType === "touch" || Math.abs(press.clientX - event.clientX) > 4))
        event.stopPropagation();
    };
  }

  /** @private */
  draw() {
    const { data, rows, scene, element, colors } = this;
    if (!this.box) {
      const style = getComputedStyle(element);
      this.box = {
        width: element.clientWidth,
        height: element.clientHeight,
        em: Number.parseFloat(style.fontSize),
        style,
      };
    }
    const { style, ...box } = this.box;
    if (!data || box.width === 0) return;
    const { timezone, isOfRange } = scene.get("state");
    /** @param {string} color */
    const resolve = (color) => {
      if (!colors.has(color)) colors.set(color, style.getPropertyValue(`--${color}`).trim() || color);
      return String(colors.get(color));
    };
    const subject = {
      ...box,
      data,
      rows,
      ratio: devicePixelRatio,
      now: scene.now(),
      zone: timezone,
      window: this.window,
      resolve,
      extras,
    };
    const picture = { ...subject, ...this.compose(subject) };
    this.picture = picture;
    this.surface.show(picture);
    const events = scene.get("events");
    updateList(
      this.shapes,
      rows.length > 0
        ? picture.shapes.concat(bottomLabels(picture), events ? extras.eventShapes(picture, events) : [])
        : [],
      ([selector, , text]) => selector + text,
      ([selector, , text]) => {
        const shape = svg(selector, text || null);
        return { element: shape, update: ([, attributes]) => setAttributes(shape, attributes) };
      },
    );
    const hasFigure = rows.some((row) => row.some((value, column) => column > 0 && value !== null));
    setText(
      this.waiting,
      rows.length > 0 ? t("No values") : isOfRange ? t("Nothing in this range") : t("No points yet"),
    );
    setAttributes(this.waiting, { hidden: hasFigure });
    this.onDrawn();
  }
}
