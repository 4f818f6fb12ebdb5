import { defineScene, h, icon, outsideLink, setText, updateList } from "../runtime/kit.js";
import { followLayout } from "./grid.js";
import { pastNotice, rangePicker } from "./range-picker.js";
import { keepSections } from "./section.js";
import { variablePicker } from "./variable-picker.js";

defineScene("boardControls", (scene) => {
  const [pickers, links] = [h("div.pickers"), h("div.board-links")];
  const notices = h("div", { role: "status" });
  const bar = h(
    "div.board-bar",
    scene.text("heading", h("h2", { dir: "auto" })),
    pickers,
    links,
    rangePicker(scene),
  );
  const element = h("div.board-controls", bar, pastNotice(scene), notices);

  const hideIfEmpty = () => {
    bar.hidden = !scene.get("heading") && !scene.get("range") && !pickers.firstChild && !links.firstChild;
  };
  scene.on("variables", (/** @type {import("./variable-picker.js").Variable[]} */ variables) =>
    updateList(
      pickers,
      variables,
      ({ name }) => name,
      ({ name }) => variablePicker(scene, name),
    ),
  );
  scene.on("links", (/** @type {{ title: string, url: string }[]} */ all) =>
    updateList(
      links,
      all,
      ({ title, url }) => title + url,
      ({ title, url }) => ({ element: outsideLink(url, title, " ", icon("outside")) }),
    ),
  );
  scene.on("notices", (/** @type {string[]} */ texts) =>
    updateList(notices, texts, String, () => {
      const text = h("span");
      return { element: h("p.board-notice", icon("warning"), text), update: (value) => setText(text, value) };
    }),
  );
  for (const name of ["heading", "variables", "range", "links"]) scene.on(name, hideIfEmpty);
  followLayout(scene, element);
  followZoom(scene, element);
  keepSections(scene);
  return element;
});

/**
 * Makes the stretch that is selected in one of the board's charts its range.
 * @param {Scene} scene
 * @param {HTMLElement} controls
 */
function followZoom(scene, controls) {
  /** @param {Event} event */
  const zoom = (event) => {
    const board = controls.closest(".board");
    if (!board || !board.contains(/** @type {Node} */ (event.target))) return;
    if (!scene.get("range") || !scene.accepts("setRange")) return;
    event.preventDefault();
    scene.send("setRange", /** @type {CustomEvent} */ (event).detail);
  };
  document.addEventListener("zoom", zoom);
  scene.onRemove(() => document.removeEventListener("zoom", zoom));
}
