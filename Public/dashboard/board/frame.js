import { defineScene, h, hrefOf, icon, said, setAttributes, setIcon, setText, t } from "../../runtime/kit.js";
import { load } from "../../runtime/stage/deferred.js";
import { healthBadges, healthNote, onNews, setHealth } from "./health.js";
import { noteSize } from "./resize.js";

/** @typedef {import("./health.js").State} State */

/** @typedef {import("./types").Content} Content */

/** @type {Map<string, (scene: Scene) => Content>} By kind, for the larger view to draw too. */
export const contents = new Map();

/**
 * Registers a kind of widget. The frame draws its title and health, and every phase but `ready`.
 * @param {string} kind
 * @param {(scene: Scene) => Content} makeContent
 */
export function defineWidget(kind, makeContent) {
  contents.set(kind, makeContent);
  defineScene(kind, (scene) => {
    const { element, update, tool, isCompact } = makeContent(scene);
    const [picture, link] = [h("span.picture", { hidden: true }), h("a", { dir: "auto" })];
    const body = noteSize(scene, h("div.widget-body", { hidden: true }, element));
    const download = h(
      "a.download",
      { download: true, title: t("Download as CSV"), hidden: true },
      icon("download"),
    );
    const header = h("header", picture, h("h2", link), tool || null, healthBadges(scene), download);
    const note = h("p.caption.data-note");
    const card = h("article.widget", header, body, note, placeholder(scene), healthNote(scene));
    card.classList.toggle("compact", Boolean(isCompact));
    card.addEventListener("click", ({ target }) => {
      if (link.href && !(/** @type {Element} */ (target).closest("a, button, footer"))) link.click();
    });
    onNews(scene, (state) => {
      // For what has no state of its own: the offline notice, and a row's record.
      document.documentElement.dataset.timezone = state.timezone || "";
      setText(link, state.title);
      setIcon(picture, state.icon);
      const detail = card.closest(".embed") ? null : state.detail;
      setAttributes(link, { href: detail && hrefOf(detail), title: state.title });
      card.classList.toggle("linked", Boolean(detail));
      const { columns, rows } = state.coarseSize || state.size;
      card.dataset.columns = String(columns);
      card.style.setProperty("--columns", String(columns));
      card.style.setProperty("--rows", String(rows));
      setAttributes(download, { href: state.download, hidden: !state.download });
      note.title = said(state.data && state.data.note);
      setText(note, note.title);
      card.classList.toggle("noted", note.title !== "");
      setHealth(card, state);
      body.hidden = state.phase !== "ready";
    });
    let isNoted = false;
    scene.on("state", (/** @type {State} */ state) => {
      if (update && !body.hidden) update(state.data, state);
      isNoted = isNoted || Boolean(state.notes || state.look);
      if (isNoted) load("notes").then(({ adorn }) => adorn(scene, card, state));
    });
    return card;
  });
}

/**
 * What stands in for a value that is loading, missing or not to be had.
 * @param {Scene} scene
 */
export function placeholder(scene) {
  const message = h("p");
  const picture = h("span", icon("empty"));
  const retry = scene.button("retry", icon("reload"), t("Retry"));
  const sample = scene.button("showSample", t("Show sample data"));
  const notice = h("div.widget-notice", { hidden: true }, picture, message, h("div.actions", retry, sample));
  const skeleton = h("div.widget-skeleton", { role: "img", "aria-label": t("Loading") });
  const element = h("div.widget-placeholder", skeleton, notice);
  onNews(scene, ({ phase, health, isPushed, isOfRange, canShowSample, notes = {} }) => {
    const hasFailed = phase === "failed";
    element.hidden = phase === "ready";
    skeleton.hidden = phase !== "loading";
    notice.hidden = phase === "loading";
    picture.hidden = hasFailed;
    const nothing = isOfRange
      ? t("Nothing in this range")
      : isPushed
        ? t("Waiting for a push")
        : t("Nothing to show");
    setText(message, hasFailed ? health.error : notes.empty || nothing);
    message.title = health.error || "";
    retry.hidden = !hasFailed || !scene.accepts("retry");
    sample.hidden = !canShowSample || !scene.accepts("showSample");
  });
  return element;
}
