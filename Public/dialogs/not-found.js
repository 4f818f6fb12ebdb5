import { defineScene, h, hrefOf, icon } from "../runtime/vitrine.js";

defineScene("notFound", (scene) =>
  h(
    "section.notice",
    icon("unknown"),
    h("h1", "Page not found"),
    h("p", "There is nothing at ", scene.text("route", h("code"))),
    h("a.button.primary", { href: hrefOf("/"), hidden: window.top !== window }, "Go to the home page"),
  ),
);
