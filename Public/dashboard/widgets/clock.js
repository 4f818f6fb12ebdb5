import { h, setText } from "../../runtime/vitrine.js";
import { defineWidget } from "../board/frame.js";
import { formatTime } from "../format.js";

defineWidget("clock", (scene) => {
  const [digits, period] = [h("span"), h("span.unit")];
  const time = h("div.figure", digits, period);
  const date = h("p.caption");
  const update = () => {
    const { data, timezone } = scene.get("state") || {};
    if (!data) return;
    const zone = data.timezone || timezone;
    const second = data.seconds ? "2-digit" : undefined;
    const hourCycle = data.hour12 == null ? undefined : data.hour12 ? "h12" : "h23";
    const options = Object({ hour: "numeric", minute: "2-digit", second, hourCycle });
    const [, figures, rest] = formatTime(scene.now(), options, zone).match(/^(.*?)(\s\D+)?$/) || [];
    setText(digits, figures);
    setText(period, rest);
    time.style.setProperty("--length", String(figures.length + (rest || "").length / 2));
    setText(date, formatTime(scene.now(), { weekday: "long", day: "numeric", month: "long" }, zone));
  };
  scene.onTick(update);
  return { element: h("div.number", time, date), isCompact: true, update };
});
