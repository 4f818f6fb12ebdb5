import { h } from "../runtime/kit.js";

/** A canvas with a pixel for each of the screen's. */
export class Surface {
  constructor() {
    this.canvas = h("canvas", { role: "img" });
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    /** @type {Charts.Drawn | null} */
    this.shown = null;
    // A browser that is short of memory may take the pixels away.
    this.canvas.addEventListener("contextrestored", () => this.shown && this.paint(this.shown, 0, Infinity));
  }

  /** @param {Charts.Drawn} picture */
  show(picture) {
    const { canvas, shown } = this;
    const { ratio } = picture;
    this.shown = picture;
    if (!shown || shown.width !== picture.width || shown.height !== picture.height || shown.ratio !== ratio) {
      // At the fractional size of its box it would be resampled, which is slow and blurs.
      for (const side of /** @type {const} */ (["width", "height"])) {
        canvas[side] = Math.round(picture[side] * ratio);
        canvas.style[side] = `${canvas[side] / ratio}px`;
      }
    } else if (picture.extras && picture.extras.shift(this, shown, picture)) return;
    this.paint(picture, 0, Infinity);
  }

  /**
   * Paints anew between two places.
   * @param {Charts.Drawn} picture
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
