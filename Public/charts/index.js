import { setFigure } from "../dashboard/board/figure.js";
import { defineWidget } from "../dashboard/board/frame.js";
import { h, said, setAttributes, setText } from "../runtime/kit.js";
import { chart } from "./chart.js";

defineWidget("chart", (scene) => {
  const drawing = chart(scene);
  const [reduction, figure] = [h("span.caption"), h("div.figure.one-line")];
  const headline = h("div.chart-headline", reduction, figure);
  const caption = h("p.caption");
  let shown = {};
  scene.on("state", ({ data }) => setAttributes(headline, { hidden: !data || data.value == null }));
  return {
    element: h("div.column", drawing.element, caption),
    tool: headline,
    update(data) {
      if (data === shown) return;
      shown = data;
      setFigure(figure, data.value, (data.looks && data.looks[0].isRight ? data.right : data).format);
      setText(reduction, said(data.reduction));
      setText(caption, data.caption);
      drawing.update(data);
    },
  };
});
