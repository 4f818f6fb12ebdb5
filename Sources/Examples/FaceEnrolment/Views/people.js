import { defineScene, h, updateList } from "../runtime/vitrine.js";
import { portrait } from "./portrait.js";

defineScene("people", (scene) => {
  const list = h("ul.people");
  const empty = h("p.notice", { hidden: true }, "Nobody is enrolled yet.");

  /** @param {{ id: number, name: string, face: { hue: number } }} person */
  function makeRow({ id, name, face }) {
    const onclick = () => scene.send("remove", id);
    const remove = h("button.quiet", { onclick, "aria-label": `Remove ${name}` }, "Remove");
    return { element: h("li.card", portrait(face.hue), h("span", name), remove) };
  }

  scene.on("people", (people) => {
    empty.hidden = people.length > 0;
    updateList(list, people, (person) => person.id, makeRow);
  });
  const enrol = scene.button("enrol", { class: "primary" }, "Enrol a face");
  return h("section", h("header.actions", h("h1", "People"), enrol), empty, list);
});
