import { defineScene, h, setOutsideLink, setText, updateList } from "../../runtime/vitrine.js";

/** @typedef {{ name: string, value: unknown, link: string | null }} Field */

defineScene("record", (scene) => {
  const list = h("dl.card", { hidden: true });
  const notice = h("p.notice", "Loading…");
  scene.on("fields", (/** @type {Field[] | null} */ fields) => {
    updateList(list, fields || [], ({ name }) => name, fieldRow);
    list.hidden = !fields || fields.length === 0;
    notice.hidden = !list.hidden;
    setText(notice, fields ? "This row is no longer in the table." : "Loading…");
  });
  return h("section.record", scene.text("title", h("h1")), list, notice);
});

/** @param {Field} field */
function fieldRow({ name }) {
  const shown = h("a");
  return {
    element: h("div", h("dt", name), h("dd", shown)),
    /** @param {Field} field */
    update({ value, link }) {
      setText(shown, value == null || value === "" ? "–" : value);
      setOutsideLink(shown, link);
    },
  };
}
