import { setAttributes } from "../dom.js";
import { actionLink, defineScene, h, hrefOf, setText, updateList } from "../vitrine.js";

/** @typedef {{ id: string, title: string, route: string }} Tab */

defineScene("tabs", (scene) => {
  const bar = h("nav", { "aria-label": "Sections" });

  /** @param {Tab} tab */
  function makeTab({ id }) {
    // Unlike going to its route, selecting a tab returns to where it was left.
    const element = actionLink(() => scene.send("select", id));
    /** @param {Tab} tab */
    const update = ({ title, route }) => {
      setText(element, title);
      setAttributes(element, { href: hrefOf(route), "aria-current": id === scene.get("selected") && "page" });
    };
    return { element, update };
  }

  function draw() {
    updateList(bar, scene.get("tabs") || [], (tab) => tab.id, makeTab);
    const current = /** @type {HTMLElement | null} */ (bar.querySelector("[aria-current]"));
    if (current) bar.scrollLeft = current.offsetLeft - (bar.clientWidth - current.offsetWidth) / 2;
  }

  scene.on("tabs", draw);
  scene.on("selected", draw);
  const logo = h("img", { src: "assets/runtime/icon.svg", alt: "" });
  const brand = h("div.brand", logo, scene.text("title", h("span")));
  const header = h("header", brand, bar, scene.slot("account"));
  return h("div.tabs", header, scene.slot("banner"), h("main", scene.selectedTab()));
});
