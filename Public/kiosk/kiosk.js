import { routeOf } from "../runtime/links.js";
import { defineScene, h, icon, setText, updateList } from "../runtime/vitrine.js";
import { fitBoard, turnPages } from "./fit.js";
import { showPage } from "./pages.js";
import { attendToScreen } from "./screen.js";

/** @typedef {{ start: number, end: number | null, isPaused: boolean }} Turn */

const SECONDS_PER_PAGE = 8;

// A kiosk's route has no query, so the history entry carries `?theme=` across reloads.
const theme = new URLSearchParams(location.search).get("theme") || (history.state || {}).theme;
if (theme && routeOf(location).startsWith("/kiosk")) {
  document.documentElement.dataset.theme = theme;
  history.replaceState({ ...history.state, theme }, "");
}

defineScene("kiosk", (scene) => {
  const content = scene.selectedTab();
  const heading = h("h1");
  const pause = h("span.kiosk-pause", { hidden: true }, icon("pause"), "Paused");
  const boards = h("nav", { "aria-label": "Boards" });
  const line = h("div");
  const pages = h("span.muted.kiosk-pages");
  const header = h("header", heading, scene.text("title", h("span.muted")), pages, boards, pause);
  const element = h("div.kiosk", header, h("main", content), h("div.kiosk-progress", line));

  function drawBoards() {
    /** @type {{ id: string, title: string }[]} */
    const tabs = scene.get("tabs") || [];
    const current = tabs.find((tab) => tab.id === scene.get("selected"));
    setText(heading, current && current.title);
    updateList(
      boards,
      tabs,
      (tab) => tab.id,
      ({ id }) => {
        const button = h("button.quiet", { type: "button", onclick: () => scene.send("select", id) });
        return { element: button, update: (tab) => setText(button, tab.title) };
      },
    );
    // By the next frame the widgets' sizes have arrived too.
    requestAnimationFrame(() => fit());
  }

  /** @param {boolean} [turns] */
  function fit(turns) {
    fitBoard(content);
    setText(pages, showPage(content, scene.get("selected"), { turns, isAttended: scene.get("isAttended") }));
  }

  /** @param {Turn} turn */
  function drawTurn({ start, end, isPaused }) {
    pause.hidden = !isPaused;
    line.hidden = end === null;
    if (end === null) return;
    line.style.animation = "none";
    // Reading the layout makes the browser start the animation afresh.
    line.getBoundingClientRect();
    line.style.animation = `kiosk-progress ${end - start}ms linear ${start - scene.now()}ms both`;
  }

  scene.on("tabs", drawBoards);
  scene.on("selected", drawBoards);
  scene.on("turn", drawTurn);
  scene.on("isAttended", (isAttended) => {
    element.classList.toggle("attended", isAttended);
    fit();
  });
  scene.onTick(() => {
    const isDue = Math.round(scene.now() / 1000) % SECONDS_PER_PAGE === 0 && !scene.get("isAttended");
    fit(isDue);
    if (isDue) turnPages(content);
  });
  if (scene.accepts("touch")) attendToScreen(scene);
  return element;
});
