import { chart } from "../charts/chart.js";
import { setFigure } from "../dashboard/board/figure.js";
import { contents, placeholder } from "../dashboard/board/frame.js";
import { healthBadges, healthNote, setHealth } from "../dashboard/board/health.js";
import { noteSize } from "../dashboard/board/resize.js";
import { defineScene, h, icon, said, setText, t, updateList } from "../runtime/kit.js";

const USUAL_FIGURES = ["last", "min", "mean", "max"];

defineScene("widgetDetail", (scene) => {
  const [present, body] = [h("div.widget-body", { hidden: true }), h("div.widget-body", { hidden: true })];
  noteSize(scene, body);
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
    h("div.card", figures(scene), present, body, note, placeholder(scene), healthNote(scene)),
    downloads(scene),
  );
  drawWidget(scene, present, body);
  scene.on("state", (state) => {
    setHealth(view, state);
    setText(note, said(state.data && state.data.note));
    body.hidden = state.phase !== "ready";
  });
  return view;
});

/**
 * Draws the widget's past, and above that its figures if it has one for each series.
 * @param {Scene} scene
 * @param {HTMLElement} present
 * @param {HTMLElement} past
 */
function drawWidget(scene, present, past) {
  /** @type {Map<HTMLElement, import("../dashboard/board/frame.js").Content>} */
  const drawings = new Map();
  const draw = () => {
    const [type, state, data] = ["type", "state", "chart"].map((name) => scene.get(name));
    const own = contents.get(type);
    if (!own || !state || !data) return;
    /** @type {(place: HTMLElement, make: NonNullable<typeof own>, data: unknown) => void} */
    const show = (place, make, data) => {
      const drawing = drawings.get(place) || make(scene);
      if (!drawings.has(place)) place.append(drawing.element);
      drawings.set(place, drawing);
      if (drawing.update) drawing.update(data, state);
    };
    present.hidden = !state.data || !state.data.figures;
    present.dataset.kind = type;
    if (!present.hidden) show(present, own, state.data);
    const isTabular = data.series.length > 1 && data.legend !== "list";
    const legend = isTabular ? { legend: "table", legendFigures: data.legendFigures || USUAL_FIGURES } : {};
    show(past, type === "heatmap" || type === "timeline" ? own : chart, { ...data, ...legend });
  };
  for (const name of ["type", "state", "chart"]) scene.on(name, draw);
}

/** @param {Scene} scene */
function figures(scene) {
  const parts = [t("Latest"), t("Lowest"), t("Mean"), t("Highest")].map((name) => {
    const [term, figure] = [h("dt.caption", name), h("dd.figure")];
    return { term, figure, element: h("div", { hidden: true }, term, figure) };
  });
  const draw = () => {
    const { value, format, reduction } = scene.get("chart") || {};
    setText(parts[0].term, said(reduction) || t("Latest"));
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
export function rangePicker(scene) {
  const picker = h("div.ranges", { role: "group", "aria-label": t("Range") });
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
          said(title),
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
