import { defineScene, h, icon, said, setText } from "../../runtime/kit.js";

defineScene("board", (scene) => {
  const advice = h("p");
  const command = h("pre");
  const hint = h("div.notice", { hidden: true }, icon("empty"), advice, command);
  scene.on("hint", (value) => {
    hint.hidden = !value;
    if (!value) return;
    setText(advice, said(value.text));
    setText(command, value.command);
    command.hidden = !value.command;
  });
  const grid = scene.slots();
  grid.classList.add("board-grid");
  return h("section.board", scene.text("title", h("h1.unseen")), scene.slot("~controls"), hint, grid);
});
