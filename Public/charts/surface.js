import { h } from "../runtime/vitrine.js";

/** @typedef {import("./types").Picture & import("./types").Subject} Picture */

/** A canvas with a pixel for each of the screen's. When a chart has only moved on, it shifts, and paints just the ends. */
export class Surface {
  constructor() {
    this.canvas = h("canvas");
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    /** @type {Picture | null} */
    this.shown = null;
    // A browser that is short of memory may take the pixels away.
    this.canvas.addEventListener("contextrestored", () => {
      if (this.shown) this.paint(this.shown, 0, Infinity);
    });
  }

  /** @param {Picture} picture */
  show(picture) {
    const { canvas, context, shown } = this;
    const { rows, frame, ratio } = picture;
    const [width, height] = [picture.width, picture.height].map((length) => Math.round(length * ratio));
    const isSameSize = canvas.width === width && canvas.height === height;
    if (!isSameSize) Object.assign(canvas, { width, height });
    // At the fractional size of its box it would be resampled, which is slow and blurs.
    if (!isSameSize || !shown || shown.ratio !== ratio)
      Object.assign(canvas.style, { width: `${width / ratio}px`, height: `${height / ratio}px` });
    this.shown = picture;
    const start =
      shown && isSameSize && picture.key && shown.key === picture.key ? shown.rows.indexOf(rows[0]) : -1;
    const shift = shown && start >= 0 ? Math.round((shown.frame.xs[start] - frame.xs[0]) * ratio) : -1;
    if (!shown || shift < 0) return this.paint(picture, 0, Infinity);

    let kept = 0;
    while (kept < rows.length && rows[kept] === shown.rows[start + kept]) kept += 1;
    context.globalCompositeOperation = "copy";
    context.drawImage(canvas, -shift, 0);
    context.globalCompositeOperation = "source-over";
    const reach = frame.band + picture.em;
    this.paint(picture, 0, Math.max(frame.left, frame.xs[0]) + reach);
    this.paint(picture, Math.min(frame.xs[kept - 1], frame.right - shift / ratio) - reach, Infinity);
  }

  /**
   * Paints anew between two places.
   * @private
   * @param {Picture} picture
   * @param {number} from
   * @param {number} to
   */
  paint({ frame, ratio, em, paint }, from, to) {
    const { canvas, context } = this;
    const { left, right, xs, band } = frame;
    /** @type {(start: number, end: number) => void} */
    const clip = (start, end) => {
      const edge = Math.round(start * ratio);
      context.beginPath();
      context.rect(edge, 0, Math.min(Math.round(end * ratio), canvas.width) - edge, canvas.height);
      context.clip();
    };
    context.save();
    clip(from, to);
    context.clearRect(0, 0, canvas.width, canvas.height);
    clip(left - em / 3, right + em / 3);
    context.scale(ratio, ratio);
    const [first, after] = [from - band - em, to + band + em].map(
      (edge) => xs.filter((x) => x < edge).length,
    );
    paint(context, Math.max(first - 1, 0), Math.min(after + 1, xs.length));
    context.restore();
  }
}
