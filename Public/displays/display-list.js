import { defineScene, h, hrefOf, icon, setText, t, updateList } from "../runtime/kit.js";
import { options, remoteControl, setStatus } from "./parts.js";

/** @typedef {import("./parts.js").Display} Display */

defineScene("displayList", (scene) => {
  const list = h("ul.display-list");
  const [before, after] = t("Open {0} on a TV.", "\0").split("\0");
  const advice = h("p", before, h("code", hrefOf("/kiosk")), after);
  const none = h("div.notice", { hidden: true }, icon("screen"), h("h2", t("No displays yet")), advice);
  const all = h("section.card", { hidden: true }, h("h2", t("All displays")), remoteControl(scene).element);
  all.append(scene.button("revoke", { class: "quiet" }, t("Revoke all")));

  /** @param {Display} display */
  function makeRow({ id }) {
    const [name, status] = [h("h2"), h("p.display-status")];
    const link = h("a.card", { href: hrefOf(`/displays/${id}`) }, h("div", name, status), icon("forward"));
    /** @param {Display} display */
    const update = (display) => {
      setText(name, display.name);
      setStatus(status, display, scene.now());
    };
    return { element: h("li", link), update };
  }

  function draw() {
    /** @type {Display[] | undefined} */
    const displays = scene.get("displays");
    if (!displays) return;
    updateList(list, displays, (display) => display.id, makeRow);
    none.hidden = displays.length > 0;
    all.hidden = displays.length < 2;
  }

  scene.on("displays", draw);
  scene.onTick(draw);
  const header = h(
    "header",
    h("h1", t("Displays")),
    scene.button("pair", { class: "primary" }, t("Pair a screen")),
  );
  return h("section.displays", header, none, list, all);
});

defineScene("pairDisplay", (scene) => {
  const code = h("input", {
    required: true,
    autofocus: true,
    autocomplete: "off",
    autocapitalize: "characters",
  });
  const name = h("input", { required: true, maxlength: 64, placeholder: t("Lobby") });
  scene.on("code", (scanned) => {
    if (!scanned || code.value) return;
    code.value = scanned;
    name.focus();
  });
  const playlist = options(scene, "playlists", h("select"));
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    scene.send("submit", { code: code.value, name: name.value, playlist: playlist.value });
  };
  return h(
    "form",
    { onsubmit },
    h("h2", t("Pair a screen")),
    h("label", t("Code on the screen"), code),
    h("label", t("Name"), name),
    h("label", t("Playlist"), playlist),
    scene.text("alertMessage", h("p.display-error", { role: "alert" })),
    h("div.actions", scene.button("cancel", t("Cancel")), h("button.primary", t("Pair"))),
  );
});
