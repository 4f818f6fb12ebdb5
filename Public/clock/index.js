import { defineWidget } from "../dashboard/board/frame.js";
import { formatClock, formatTime } from "../dashboard/format.js";
import { keepFitted } from "../figures/fit.js";
import { h, setText } from "../runtime/kit.js";

defineWidget("clock", (scene) => {
  const [digits, period] = [h("span"), h("span.unit")];
  const time = h("div.figure", digits, period);
  const date = h("p.caption");
  const element = h("div.number", time, date);
  const update = () => {
    const { data, timezone } = scene.get("state") || {};
    if (!data) return;
    const zone = data.timezone || timezone;
    const [, figures, rest] = formatClock(scene.now(), zone, data).match(/^(.*?)(\s\D+)?$/) || [];
    setText(digits, figures);
    setText(period, rest);
    time.style.setProperty("--length", String(figures.length + (rest || "").length / 2));
    setText(date, formatTime(scene.now(), { weekday: "long", day: "numeric", month: "short" }, zone));
    keepFitted(element);
  };
  scene.onTick(update);
  return { element, isCompact: true, update };
});
