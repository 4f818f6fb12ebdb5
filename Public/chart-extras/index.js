/** What a plain chart of the latest samples does without. */
export { eventShapes, guideShapes } from "./annotations.js";
export { bandCount, paintBars } from "./bars.js";
export { earlierDay, otherTicks } from "./labels.js";
export { tabulate } from "./legend-table.js";
export { logScale } from "./log-scale.js";
export { linkSeries } from "./series-links.js";
export { shift } from "./shift.js";
export { stack } from "./stacking.js";
