import { defineScene, h, t, updateList } from "../runtime/kit.js";
import { bindText } from "../runtime/text-input.js";

defineScene("languageList", (scene) => {
  const list = h("ul", {
    id: `languages-${scene.id}`,
    role: "listbox",
    "aria-label": t("Languages"),
    tabindex: -1,
  });
  const field = h("input", {
    role: "combobox",
    "aria-label": t("Language"),
    "aria-controls": list.id,
    "aria-expanded": "true",
    placeholder: t("Filter, or type any language"),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    autofocus: true,
  });
  /** @type {string | null} Where the arrow keys have led since the last letter; otherwise the first counts. */
  let marked = null;
  let optionCount = 0;

  /** @type {() => string[]} */
  const languages = () => scene.get("languages") || [];
  const markedIndex = () => Math.max(languages().indexOf(marked || ""), 0);

  /** @param {string} name */
  function makeOption(name) {
    const onclick = () => scene.send("selectLanguage", name);
    return { element: h("li", { id: `${list.id}-${optionCount++}`, role: "option", onclick }, name) };
  }

  /** @param {string | null} name */
  function mark(name) {
    marked = name;
    const current = list.children[markedIndex()];
    for (const option of list.children) option.setAttribute("aria-selected", String(option === current));
    field.setAttribute("aria-activedescendant", current ? current.id : "");
    return current;
  }

  async function chooseMarked() {
    // Only once the filter is acknowledged is the list sure to match what was typed.
    if (marked === null && !(await scene.send("filter", field.value))) return;
    const name = languages()[markedIndex()];
    if (name) scene.send("selectLanguage", name);
  }

  field.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter" && !event.repeat) chooseMarked();
    const names = languages();
    if (!["ArrowDown", "ArrowUp"].includes(event.key) || names.length === 0) return;
    event.preventDefault();
    const index = markedIndex() + (event.key === "ArrowDown" ? 1 : names.length - 1);
    mark(names[index % names.length]).scrollIntoView({ block: "nearest" });
  });
  field.addEventListener("input", () => {
    mark(null);
    list.scrollTop = 0;
  });
  list.addEventListener("focus", () => field.focus());
  bindText(scene, field, "filter");
  scene.on("languages", (names) => {
    updateList(list, names, String, makeOption);
    mark(marked);
  });

  const header = h(
    "header",
    h("h2", t("Choose a language")),
    scene.button("cancel", { class: "quiet" }, t("Cancel")),
  );
  return h("section.language-picker", header, field, list);
});
