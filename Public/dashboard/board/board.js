import { defineScene, h, icon, setText } from "../../runtime/vitrine.js";

defineScene("board", (scene) => {
  const advice = h("p");
  const command = h("pre");
  const hint = h("div.notice", { hidden: true }, icon("empty"), advice, command);
  scene.on("hint", (value) => {
    hint.hidden = !value;
    if (!value) return;
    setText(advice, value.text);
    setText(command, value.command);
    command.hidden = !value.command;
  });
  const grid = scene.slots();
  grid.classList.add("board-grid");
  return h("section.board", scene.text("title", h("h1.unseen")), scene.slot("~controls"), hint, grid);
});
