import { defineScene, h, hrefOf, setText } from "../runtime/vitrine.js";
import { stayAwake } from "./screen.js";

defineScene("pairing", (scene) => {
  const code = h("p.pairing-code");
  scene.on("code", (text) => setText(code, `${text.slice(0, 3)} ${text.slice(3)}`));
  scene.onRemove(stayAwake());
  const address = new URL(hrefOf("/displays"), document.baseURI).href.replace(/^https?:\/\//, "");
  return h(
    "section.full-screen",
    h("h1", "Pair this screen"),
    code,
    h("p.muted", "As an admin, open ", h("strong", address), " and enter this code."),
  );
});
