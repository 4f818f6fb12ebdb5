import { isWithin } from "../dashboard/mappings.js";

/** @type {Record<string, string | undefined>} */
export const LEVEL_COLORS = { warning: "yellow", critical: "red", unknown: "gray" };

/**
 * @param {number} value
 * @param {Charts.Scale} scale
 */
export function levelOf(value, { zones = [] }) {
  const zone = zones.find((interval) => isWithin(value, interval));
  return zone ? zone.level : "ok";
}

/**
 * Hatches a cell that is not well, and a critical one both ways, so that colour is not the only sign.
 * @param {CanvasRenderingContext2D} context
 * @param {string} level
 * @param {{ left: number, top: number, width: number, height: number }} cell
 * @param {Charts.Subject} subject
 */
export function markLevel(context, level, { left, top, width, height }, { em, resolve }) {
  if (level !== "warning" && level !== "critical") return;
  const pitch = 0.6 * em;
  context.save();
  context.beginPath();
  context.rect(left, top, width, height);
  context.clip();
  context.beginPath();
  for (let x = Math.floor((left - height) / pitch) * pitch; x < left + width; x += pitch) {
    for (const [start, end] of [
      [0, height],
      [height, 0],
    ].slice(0, level === "critical" ? 2 : 1)) {
      context.moveTo(x + start, top + height);
      context.lineTo(x + end, top);
    }
  }
  Object.assign(context, { globalAlpha: 0.45, lineWidth: 0.09 * em, strokeStyle: resolve("surface") });
  context.stroke();
  context.restore();
}
