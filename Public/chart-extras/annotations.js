import { extent } from "../dashboard/board/geometry.js";

/**
 * The bands of an axis's thresholds, and its guides.
 * @param {ReturnType<typeof import("../charts/side-axis.js").sideAxis>} axis
 * @param {Charts.Frame} frame
 * @param {Charts.Subject} subject
 */
export function guideShapes({ scale, from, to, y }, { left, right }, { em, resolve }) {
  /** @type {(low: number, high: number, color: string) => Charts.Shape} */
  const band = (low, high, color) => [
    "path.chart-band",
    { d: `M${left},${y(low)}H${right}V${y(high)}H${left}Z`, fill: resolve(color) },
  ];
  const zones = (scale.marking === "bands" && scale.zones) || [];
  const shapes = zones.map(({ low = from, high = to, level }) =>
    band(low, high, level === "warning" ? "yellow" : "red"),
  );
  for (const { from: start, to: end, color, title } of scale.guides || []) {
    const [low, high] = extent([start, end]);
    if (high < from || low > to) continue;
    const line = { d: `M${left},${Math.round(y(start)) + 0.5}H${right}`, stroke: resolve(color || "muted") };
    shapes.push(end === null ? ["path.chart-guide", line] : band(low, high, color || "muted"));
    const isBeneath = y(high) < 1.5 * em || end !== null;
    if (title)
      shapes.push(["text", { x: left + 0.4 * em, y: y(high) + (isBeneath ? 1.1 : -0.4) * em }, title]);
  }
  return shapes;
}

/**
 * @param {Charts.Drawn} picture
 * @param {{ time: number }[]} events
 * @returns {Charts.Shape[]}
 */
export function eventShapes({ data, em, frame: { x, first, last, top, bottom } }, events) {
  const [side, point] = [0.35 * em, 0.5 * em];
  return events
    .filter(({ time }) => data.axis === "time" && time >= first && time <= last)
    .map(({ time }) => [
      "path.chart-event",
      { d: `M${x(time)},${bottom}V${top}l${side},${-point}h${-2 * side}l${side},${point}` },
    ]);
}
