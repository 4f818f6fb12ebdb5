import { formatNumber } from "../dashboard/format.js";
import { actionLink, defineScene, h, hrefOf, icon, setText, t, updateList } from "../runtime/kit.js";
import { alertBanner, fullNameIn, heading, placeholder, shownWhile } from "./parts.js";

/** @typedef {{ id: string, name: string, description: string | null, stars: number }} Repository */

defineScene("repositoryList", (scene) => {
  const list = h("ol", { onkeydown: stepThroughRows });
  const loading = placeholder(8);
  const empty = h("div.notice", icon("empty"), h("p", t("No repositories to show")));
  const more = scene.button("loadMore", { class: "more" }, t("Load more"));
  const element = h(
    "section.repository-screen",
    heading(
      scene,
      scene.text("title", h("h1")),
      scene.button("reload", { class: "reload" }, icon("reload"), t("Reload")),
      scene.button("chooseLanguage", { class: "primary" }, t("Choose a language")),
    ),
    alertBanner(scene, shownWhile(scene, "canShowSample", scene.button("showSample", t("Show sample data")))),
    h("div.card.ranking", list, loading, empty),
    more,
  );

  function drawProgress() {
    const isLoading = scene.get("isLoading") !== false;
    const hasRows = list.children.length > 0;
    element.setAttribute("aria-busy", String(isLoading));
    loading.hidden = hasRows || !isLoading;
    empty.hidden = hasRows || isLoading;
    // It stays while its own page loads, and so keeps the focus.
    more.hidden = !hasRows || !(scene.get("canLoadMore") || (isLoading && !more.hidden));
  }

  scene.on("repositories", (/** @type {Repository[]} */ repositories) => {
    const firstNew = list.children.length;
    updateList(
      list,
      repositories,
      ({ id }) => id,
      ({ id }) => makeRow(scene, id),
    );
    // Whoever asked for more carries on where the list used to end.
    const next = list.querySelectorAll("a")[firstNew];
    if (next && document.activeElement === more) next.focus({ preventScroll: true });
    drawProgress();
  });
  scene.on("isLoading", drawProgress);
  scene.on("canLoadMore", drawProgress);
  drawProgress();
  return element;
});

/**
 * @param {Scene} scene
 * @param {string} id
 */
function makeRow(scene, id) {
  const [name, stars, description] = [h("span"), h("span"), h("p")];
  const setName = fullNameIn(name);
  const link = actionLink(
    () => scene.send("selectRepository", id),
    name,
    h("span.star-count", { title: t("Stars") }, icon("star"), stars),
    description,
  );
  /** @param {Repository} repository */
  function update(repository) {
    const path = ["", "repositories", scene.get("title"), ...repository.name.split("/")];
    link.href = hrefOf(path.map(encodeURIComponent).join("/"));
    setName(repository.name);
    setText(stars, formatNumber(repository.stars));
    setText(description, repository.description);
  }
  return { element: h("li", link), update };
}

/** @param {KeyboardEvent} event */
function stepThroughRows(event) {
  const row = /** @type {Element} */ (event.target).closest("li");
  if (!row || !["ArrowDown", "ArrowUp"].includes(event.key)) return;
  const neighbour = event.key === "ArrowDown" ? row.nextElementSibling : row.previousElementSibling;
  const link = neighbour && neighbour.querySelector("a");
  if (!link) return;
  event.preventDefault();
  link.focus();
}
