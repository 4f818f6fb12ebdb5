import { arrange, defineScene, h, logo, setText, svg, t } from "../runtime/kit.js";
import { placeOnScreen } from "./placement.js";
import { stayAwake } from "./screen.js";

/** The light border that a reader needs, in modules. */
const QUIET_ZONE = 4;

defineScene("pairing", (scene) => {
  const [code, address] = [h("p.pairing-code"), h("strong")];
  const picture = h("div.pairing-qr", { hidden: true });
  scene.on("code", (text) => setText(code, `${text.slice(0, 3)} ${text.slice(3)}`));
  scene.on("form", (/** @type {{ address: string, qr?: { rows: string[] } } | null} */ form) => {
    picture.hidden = !form || !form.qr;
    if (!form) return void scene.send("locate", document.baseURI);
    setText(address, form.address.replace(/^https?:\/\//, ""));
    if (form.qr)
      arrange(picture, [drawing(form.qr.rows), h("p.muted", t("Or scan this with an admin's phone."))]);
  });
  scene.onRemove(stayAwake());
  placeOnScreen(scene);
  const [before, after] = t("As an admin, open {0} and enter this code.", "\0").split("\0");
  const words = h("div", logo(), h("h1", t("Pair this screen")), code, h("p.muted", before, address, after));
  return h("section.full-screen", h("div.pairing", words, picture));
});

/** @param {string[]} rows */
function drawing(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const squares = rows.map((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")).join(""),
  );
  const box = {
    viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`,
    role: "img",
    "aria-label": t("QR code"),
  };
  return svg("svg", box, svg("path", { d: squares.join("") }));
}
