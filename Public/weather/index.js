import { defineWidget } from "../dashboard/board/frame.js";
import { onResize } from "../dashboard/board/resize.js";
import { formatClock, formatNumber, formatTime } from "../dashboard/format.js";
import { arrange, h, said, t } from "../runtime/kit.js";
import { sky } from "./sky.js";

/** @typedef {import("./types").Forecast} Forecast */

/** A smaller chance of rain is not worth a figure. */
const LEAST_CHANCE = 20;

/** @param {number | null} figure Adding zero keeps -0.3 from becoming -0. */
const degrees = (figure) => (figure === null ? "–" : `${formatNumber(Math.round(figure) + 0)}°`);

/** @param {number | null} chance */
const chanceOfRain = (chance) =>
  h("span.weather-chance", chance !== null && chance >= LEAST_CHANCE ? `${chance}%` : "");

defineWidget("weather", (scene) => {
  const [now, hours, days] = [h("div.weather-now"), h("ol.weather-strip.hours"), h("ol.weather-strip.days")];
  const element = h("div.weather", now, hours, days);
  // A strip is shown whole or not at all, and the hours give way first.
  const fit = () => {
    for (const strip of [hours, days]) strip.hidden = strip.children.length === 0;
    for (const strip of [hours, days])
      strip.hidden = strip.hidden || element.scrollHeight > element.clientHeight + 1;
  };
  onResize(scene, element, () => requestAnimationFrame(fit));
  return {
    element,
    /** @param {Forecast} data */
    update(data) {
      arrange(now, present(data));
      arrange(
        hours,
        data.hours.map((hour) =>
          h(
            "li",
            h("span.caption", formatClock(hour.time, data.timezone).replace(/:00(?=\s\D)/, "")),
            sky(hour),
            h("strong", degrees(hour.temperature)),
            chanceOfRain(hour.chance),
          ),
        ),
      );
      arrange(
        days,
        data.days.map((day) =>
          h(
            "li",
            h(
              "span.caption",
              day.time === data.today ? t("Today") : formatTime(day.time, { weekday: "short" }, "UTC"),
            ),
            sky(day),
            h("span", h("strong", degrees(day.max)), " ", h("span.caption", degrees(day.min))),
            chanceOfRain(day.chance),
          ),
        ),
      );
      fit();
    },
  };
});

/** @param {Forecast} data */
function present(data) {
  const facts = [
    data.feelsLike !== null && t("Feels like {0}", degrees(data.feelsLike)),
    data.wind !== null && t("Wind {0} {1}", formatNumber(Math.round(data.wind)), data.windUnit || ""),
    data.humidity !== null && t("Humidity {0}%", data.humidity),
  ];
  return [
    sky(data),
    h("div.figure", degrees(data.temperature), h("span.unit", (data.unit || "").replace("°", ""))),
    h(
      "div.weather-words",
      h("p.one-line", said(data.summary)),
      h("p.caption", ...facts.filter(Boolean).map((fact) => h("span", String(fact)))),
    ),
  ];
}
