import { formatNumber } from "../dashboard/format.js";

/**
 * What a picture has in one row, from the top down.
 * @param {Charts.Drawn} picture
 * @param {number} row
 * @returns {Charts.Reading[]}
 */
export function readingsOf({ data, rows, read, lines = [] }, row) {
  if (read) return read(row);
  const readings = lines
    .filter(({ index }) => rows[row][index + 1] !== null)
    .map(({ name, index, format, color, isDashed, style, tops, bases, y }) => {
      const top = Number(tops[row]);
      const share =
        bases && data.stack === "percent" ? formatNumber(Math.abs(top - bases[row]), { unit: "%" }) : "";
      const text = formatNumber(rows[row][index + 1], format) + (share && ` · ${share}`);
      return {
        name: data.series.length > 1 ? name : "",
        text,
        color,
        isDashed,
        y: y(top),
        hasDot: style !== "bar",
      };
    });
  return readings.sort((one, other) => one.y - other.y);
}
