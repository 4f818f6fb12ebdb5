import { h, setText } from "../../runtime/vitrine.js";
import { setFigure } from "../board/figure.js";
import { defineWidget } from "../board/frame.js";
import { Chart } from "../charts/chart.js";

defineWidget("chart", (scene) => {
  const chart = new Chart(scene);
  const headline = h("div.figure.chart-headline.one-line");
  const caption = h("p.caption");
  scene.on("state", ({ data }) => {
    headline.hidden = !data || data.value == null;
  });
  return {
    element: h("div.column", chart.element, caption),
    tool: headline,
    update(data) {
      setFigure(headline, data.value, data.format);
      setText(caption, data.caption);
      chart.show(data);
    },
  };
});
