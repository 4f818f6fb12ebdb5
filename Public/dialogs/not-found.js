import { defineScene, h, hrefOf, icon, t } from "../runtime/kit.js";

defineScene("notFound", (scene) =>
  h(
    "section.notice",
    icon("unknown"),
    h("h1", t("Page not found")),
    h("p", t("There is nothing at"), " ", scene.text("route", h("code"))),
    h("a.button.primary", { href: hrefOf("/"), hidden: window.top !== window }, t("Go to the home page")),
  ),
);
