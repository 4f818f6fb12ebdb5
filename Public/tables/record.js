import { healthBadges, healthNote } from "../dashboard/board/health.js";
import { formatAge } from "../dashboard/format.js";
import { defineScene, h, setOutsideLink, setText, t, updateList } from "../runtime/kit.js";
import { formatField } from "./field.js";

/** @typedef {{ name: string, value: unknown, format: object | null, link: string | null }} Field */

defineScene("record", (scene) => {
  const list = h("dl.card", { hidden: true });
  const notice = h("p.notice", t("Loading…"));
  scene.on("fields", (/** @type {Field[] | null} */ fields) => {
    updateList(list, fields || [], ({ name }) => name, fieldRow);
    list.hidden = !fields || fields.length === 0;
    notice.hidden = !list.hidden;
    setText(notice, fields ? t("This row is no longer in the table.") : t("Loading…"));
  });
  const age = h("p.caption");
  const view = h(
    "section.record",
    scene.text("title", h("h1")),
    healthBadges(scene),
    age,
    healthNote(scene),
    list,
    notice,
  );
  const draw = () => {
    const { updatedAt, health, timezone } = scene.get("state") || {};
    document.documentElement.dataset.timezone = timezone || "";
    const isOld = Boolean(health && (health.stale || health.error));
    view.classList.toggle("old", isOld);
    setText(age, updatedAt && !isOld ? t("Updated {0}", formatAge(updatedAt, scene.now(), timezone)) : "");
  };
  scene.on("state", draw);
  scene.onTick(draw);
  return view;
});

/** @param {Field} field */
function fieldRow({ name }) {
  const shown = h("a");
  return {
    element: h("div", h("dt", name), h("dd", shown)),
    /** @param {Field} field */
    update({ value, format, link }) {
      setText(shown, formatField(value, format, { second: "2-digit", timeZoneName: "short" }));
      setOutsideLink(shown, link);
    },
  };
}
