import { defineScene, h, hrefOf, setText, t } from "../runtime/kit.js";
import { mirror } from "./mirror.js";
import { commandForm, remoteControl, setStatus } from "./parts.js";

/** @typedef {import("./parts.js").Display} Display */

defineScene("displayDetail", (scene) => {
  const status = h("p.display-status");
  const name = h("input", { required: true, maxlength: 64 });
  const remote = remoteControl(scene);
  const address = h("pre");
  const advice = t(
    "A screen that opens this address plays as this display. It is shown only now; keep it secret.",
  );
  const startAddress = h("div", { hidden: true }, h("p.muted", advice), address);
  /** @type {Display | null} */
  let shown = null;

  scene.on("display", (/** @type {Display} */ display) => {
    // Only a real change reaches the fields, and never the one in use.
    if ((!shown || shown.name !== display.name) && document.activeElement !== name) name.value = display.name;
    if (!shown || shown.playlist !== display.playlist) remote.playlist.value = display.playlist;
    shown = display;
    setStatus(status, display, scene.now());
  });
  scene.onTick(() => shown && setStatus(status, shown, scene.now()));
  scene.onEffect("startRoute", (route) => {
    setText(address, new URL(hrefOf(route), document.baseURI).href);
    startAddress.hidden = false;
  });
  const housekeeping = h(
    "div.actions",
    scene.button("makeStartURL", t("Make a start URL")),
    scene.button("revoke", { class: "destructive" }, t("Revoke")),
  );
  return h(
    "section.displays",
    scene.text("title", h("h1")),
    status,
    mirror(scene),
    h(
      "section.card",
      remote.element,
      commandForm(scene, "name", t("Name"), t("Rename"), name),
      startAddress,
      housekeeping,
    ),
  );
});
