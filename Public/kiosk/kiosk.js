import { defineScene, h, icon, setIcon, setText, t, updateList } from "../runtime/kit.js";
import { titleOf } from "../runtime/scenes/tabs.js";
import { fitBoard, turnPages } from "./fit.js";
import { showPage } from "./pages.js";
import { placeOnScreen } from "./placement.js";
import { attendToScreen } from "./screen.js";
import { strip } from "./strip.js";

/** @typedef {{ route: string | null, start: number, end: number | null, isPaused: boolean }} Turn */

const SECONDS_PER_PAGE = 8;

defineScene("dark", () => h("div"));

defineScene("kiosk", (scene) => {
  const content = scene.selectedTab();
  const [picture, heading] = [h("span.picture"), h("h1.one-line", { dir: "auto" })];
  const pause = h("span.kiosk-pause", { hidden: true }, icon("pause"), t("Paused"));
  const boards = h("nav", { "aria-label": t("Boards") });
  const line = h("div");
  const wall = scene.text("title", h("bdi.muted.one-line"));
  const pages = h("span.muted.kiosk-pages");
  const header = h("header", picture, heading, wall, pages, boards, pause);
  const element = h("div.kiosk", header, h("main", content), strip(scene), h("div.kiosk-progress", line));

  function drawBoards() {
    /** @type {import("../runtime/scenes/tabs.js").Tab[]} */
    const tabs = scene.get("tabs") || [];
    const current = tabs.find((tab) => tab.id === scene.get("selected"));
    setText(heading, current && titleOf(current));
    wall.hidden = heading.textContent === wall.textContent;
    setIcon(picture, current && current.icon);
    updateList(
      boards,
      tabs,
      (tab) => tab.id,
      ({ id }) => {
        const button = h("button.quiet", { type: "button", onclick: () => scene.send("select", id) });
        return { element: button, update: (tab) => setText(button, titleOf(tab)) };
      },
    );
    // By the next frame the widgets' sizes have arrived too.
    requestAnimationFrame(() => fit());
  }

  /** @param {boolean} [turns] */
  function fit(turns) {
    element.classList.toggle("portrait", element.clientHeight > element.clientWidth);
    fitBoard(content);
    setText(pages, showPage(content, scene.get("selected"), { turns, isAttended: scene.get("isAttended") }));
  }

  /** @param {Turn} turn */
  function drawTurn({ route, start, end, isPaused }) {
    element.classList.toggle("dark", route === null);
    pause.hidden = !isPaused;
    line.hidden = end === null;
    if (end === null) return;
    line.style.animation = "none";
    // Reading the layout makes the browser start the animation afresh.
    line.getBoundingClientRect();
    line.style.animation = `kiosk-progress ${end - start}ms linear ${start - scene.now()}ms both`;
  }

  scene.on("tabs", drawBoards);
  scene.on("title", drawBoards);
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
  placeOnScreen(scene);
  if (scene.accepts("touch")) attendToScreen(scene);
  return element;
});
