/**
 * @param {Charts.Line} line
 * @param {Charts.Subject} subject
 * @param {number} from
 * @param {number} to
 */
export function runsOf({ tops }, { data: { joinsGaps, gap = Infinity }, rows }, from, to) {
  /** @type {number[][]} */
  const runs = [];
  let last = -1;
  for (let n = joinsGaps ? 0 : from; n < (joinsGaps ? tops.length : to); n += 1) {
    if (tops[n] === null) continue;
    if (last < 0 || (!joinsGaps && n > last + 1) || rows[n][0] - rows[last][0] > gap) runs.push([]);
    runs[runs.length - 1].push(n);
    last = n;
  }
  return runs;
}

/**
 * @param {Charts.Line} line
 * @param {Charts.Brush} brush
 * @param {number} count Of all the lines.
 */
export function paintLine(
  { tops, bases, style, isDashed },
  { context, subject: { em }, frame, y, runs },
  count,
) {
  const { xs } = frame;
  /** @type {(run: number[], height: (row: number) => number, isBack?: boolean) => void} */
  const trace = (run, height, isBack) =>
    run.forEach((n, index) => {
      if (style === "steps" && index > 0) {
        const before = run[index - 1];
        context.lineTo(xs[isBack ? before : n], height(isBack ? n : before));
      }
      context.lineTo(xs[n], height(n));
    });
  const height = (/** @type {number} */ n) => y(Number(tops[n]));
  const lines = style === "points" ? [] : runs.filter((run) => run.length > 1);
  context.lineWidth = (bases || count > 10 ? 0.11 : 0.15) * em;
  context.lineJoin = "round";
  context.setLineDash(isDashed ? [0.45 * em, 0.3 * em] : []);
  for (const run of lines) {
    if (style === "area" || (bases && style === "steps")) {
      context.beginPath();
      trace(run, height);
      trace([...run].reverse(), (n) => y(bases ? bases[n] : 0), true);
      context.globalAlpha = bases ? 0.45 : 0.2 / Math.sqrt(count);
      context.fill();
      context.globalAlpha = 1;
    }
    context.beginPath();
    trace(run, height);
    context.stroke();
  }
  context.beginPath();
  for (const run of runs.filter((run) => !lines.includes(run)))
    for (const n of run) {
      context.moveTo(xs[n], height(n));
      context.arc(xs[n], height(n), 0.22 * em, 0, 2 * Math.PI);
    }
  context.fill();
}
