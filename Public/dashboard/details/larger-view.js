import { defineScene, h, icon, setText, updateList } from "../../runtime/vitrine.js";
import { setFigure } from "../board/figure.js";
import { placeholder } from "../board/frame.js";
import { healthBadges, healthNote, setHealth } from "../board/health.js";
import { Chart } from "../charts/chart.js";

/** @typedef {import("../../runtime/vitrine.js").Scene} Scene */

defineScene("widgetDetail", (scene) => {
  const chart = new Chart(scene);
  const body = h("div.widget-body", { hidden: true }, chart.element);
  const note = h("p.caption.data-note");
  const view = h(
    "section.widget-detail",
    h(
      "header",
      scene.text("title", h("h1")),
      scene.text("choice", h("span.muted")),
      healthBadges(scene),
      rangePicker(scene),
    ),
    h("div.card", figures(scene), body, note, placeholder(scene), healthNote(scene)),
    downloads(scene),
  );
  scene.on("chart", (data) => chart.show(data));
  scene.on("state", (state) => {
    setHealth(view, state);
    setText(note, state.data && state.data.note);
    body.hidden = state.phase !== "ready";
  });
  return view;
});

/** @param {Scene} scene */
function figures(scene) {
  const parts = ["Latest", "Lowest", "Mean", "Highest"].map((name) => {
    const figure = h("dd.figure");
    return { figure, element: h("div", { hidden: true }, h("dt.caption", name), figure) };
  });
  const draw = () => {
    const { value, format } = scene.get("chart") || {};
    const { min, mean, max } = scene.get("summary") || {};
    [value, min, mean, max].forEach((shown, index) => {
      parts[index].element.hidden = shown == null;
      setFigure(parts[index].figure, shown, format);
    });
  };
  scene.on("chart", draw);
  scene.on("summary", draw);
  return h("dl.detail-figures", ...parts.map(({ element }) => element));
}

/** @param {Scene} scene */
function rangePicker(scene) {
  const picker = h("div.ranges", { role: "group", "aria-label": "Range" });
  const draw = () => {
    /** @type {{ id: string, title: string }[]} */
    const ranges = scene.get("ranges") || [];
    picker.hidden = ranges.length < 2;
    updateList(
      picker,
      ranges,
      ({ id }) => id,
      ({ id, title }) => {
        const element = h(
          "button.quiet",
          { type: "button", onclick: () => scene.send("selectRange", id) },
          title,
        );
        return {
          element,
          update: () => element.setAttribute("aria-pressed", String(scene.get("range") === id)),
        };
      },
    );
  };
  scene.on("ranges", draw);
  scene.on("range", draw);
  return picker;
}

/** @param {Scene} scene */
function downloads(scene) {
  const links = h("div.actions");
  scene.on("downloads", (/** @type {{ title: string, url: string }[]} */ files) =>
    updateList(
      links,
      files,
      ({ url }) => url,
      ({ title, url }) => ({
        element: h("a.button", { href: url, download: true }, icon("download"), title),
      }),
    ),
  );
  return links;
}
