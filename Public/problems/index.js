import { defineScene, h, icon, setText, t } from "../runtime/kit.js";

defineScene("configurationErrors", (scene) => {
  const errors = h("pre", { tabindex: 0, lang: "en" });
  scene.on("errors", (/** @type {string[]} */ lines) => setText(errors, lines.join("\n")));
  const heading = h("strong", t("The configuration was not reloaded."));
  const words = h("p", icon("warning"), heading, " ", t("The last good one is still running."));
  return h("aside.configuration-errors", { role: "alert" }, words, errors);
});
