import { defineScene, h, setText, t } from "../runtime/kit.js";

const LENGTHS = {
  "30m": t("30 minutes"),
  "2h": t("2 hours"),
  "8h": t("8 hours"),
  "1d": t("1 day"),
  "7d": t("1 week"),
};

defineScene("silenceForm", (scene) => {
  const widgets = h("input", { required: true, placeholder: "db-*, errors", autocapitalize: "off" });
  const [onlyRow, rowName] = [h("input", { type: "checkbox", checked: true }), h("span")];
  const row = h("label", { hidden: true }, onlyRow, " ", t("Only"), " ", rowName);
  const lengths = Object.entries(LENGTHS).map(([value, text]) =>
    h("option", { value, selected: value === "2h" }, text),
  );
  const length = h("select", ...lengths);
  const reason = h("input", { maxlength: 500, placeholder: t("Planned upgrade") });
  scene.on("widget", (id) => {
    widgets.value = widgets.value || id || "";
  });
  scene.on("row", (name) => {
    row.hidden = name === null;
    setText(rowName, name);
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    scene.send("submit", {
      widgets: widgets.value.split(/[\s,]+/).filter(Boolean),
      rows: !row.hidden && onlyRow.checked ? [scene.get("row")] : null,
      for: length.value,
      reason: reason.value,
    });
  };
  return h(
    "form.silence-form",
    { onsubmit },
    h("h2", t("Silence")),
    h("label", t("Widgets"), widgets),
    row,
    h("label", t("For"), length),
    h("label", t("Reason"), reason),
    scene.text("alertMessage", h("p", { role: "alert" })),
    h("div.actions", scene.button("cancel", t("Cancel")), h("button.primary", t("Silence"))),
  );
});
