import { said, svg, t } from "../runtime/kit.js";

const SUN =
  "M12 8a4 4 0 100 8 4 4 0 000-8M12 2.5v2m0 15v2M2.5 12h2m15 0h2M5.3 5.3l1.4 1.4m10.6 10.6l1.4 1.4M5.3 18.7l1.4-1.4M17.3 6.7l1.4-1.4";
const MOON = "M19.5 14.5A8 8 0 019.5 4.5a8 8 0 1010 10";
const LOW_SUN = "M5.3 10.6A3.4 3.4 0 1111 7M8 1.8v1M1.8 8h1m.8-4.4l.7.7m8.1-.7l-.7.7";
const LOW_MOON = "M5 11a4.2 4.2 0 011.5-7.8A4 4 0 0011 7";
const LOW_CLOUD = "M9.5 20a3.5 3.5 0 01-.4-7 4.7 4.7 0 019.1-.7A3.9 3.9 0 0118 20z";
const CLOUD = "M7 18.5a4 4 0 01-.5-8 5.5 5.5 0 0110.7-1 4.5 4.5 0 01-.2 9z";
const HIGH_CLOUD = "M7 14.5a3.7 3.7 0 01-.5-7.4 5.5 5.5 0 0110.6-.8 4.1 4.1 0 01-.1 8.2z";
const SLEET = { cloud: HIGH_CLOUD, water: "M8.5 17.5l-1 4M16.5 17.5l-1 4M12 19.5v.1" };
const RAIN = { cloud: HIGH_CLOUD, water: "M8.5 17.5l-1 4m5-4l-1 4m5-4l-1 4" };
const SNOW = { cloud: HIGH_CLOUD, water: "M8 18v.1m4-.1v.1m4-.1v.1M10 21.5v.1m4-.1v.1" };

/** @type {[number, Record<string, string>][]} From each of the WMO's codes on: its paths, by their class. */
const WEATHER = [
  [3, { cloud: CLOUD }],
  [45, { cloud: `${HIGH_CLOUD}M4 18h16M7 21.5h10` }],
  [51, { cloud: HIGH_CLOUD, water: "M8 18v.5m4 1.5v.5m4-2.5v.5" }],
  [56, SLEET],
  [61, RAIN],
  [66, SLEET],
  [71, SNOW],
  [80, RAIN],
  [85, SNOW],
  [95, { cloud: HIGH_CLOUD, sun: "M12.5 16l-2.5 3.3h4l-2.5 3.3" }],
];

/**
 * @param {number} code
 * @param {boolean} isDay
 * @returns {Record<string, string>}
 */
function paths(code, isDay) {
  if (code < 2) return isDay ? { sun: SUN } : { cloud: MOON };
  if (code === 2) return isDay ? { sun: LOW_SUN, cloud: LOW_CLOUD } : { cloud: `${LOW_MOON}${LOW_CLOUD}` };
  return WEATHER.filter(([from]) => from <= code).reverse()[0][1];
}

/**
 * The sky as an icon, which is blank where it is not known.
 * @param {{ code: number | null, isDay: boolean, summary: string | null }} weather
 */
export function sky({ code, isDay, summary }) {
  const parts = code === null || !summary ? {} : paths(Math.floor(code), isDay);
  return svg(
    "svg.icon.sky",
    { viewBox: "0 0 24 24", role: "img", "aria-label": said(summary) || t("Unknown") },
    svg("title", said(summary)),
    ...Object.entries(parts).map(([name, d]) => svg(`path.${name}`, { d })),
  );
}
