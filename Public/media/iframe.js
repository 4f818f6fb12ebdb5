import { defineWidget } from "../dashboard/board/frame.js";
import { arrange, h, webAddress } from "../runtime/kit.js";

defineWidget("iframe", () => {
  const element = h("div.column");
  /** @type {string | null} */
  let shown = null;
  return {
    element,
    update({ url }, { title }) {
      if (url === shown) return;
      shown = url;
      // With this page's origin and scripts, a frame could lift its own sandbox.
      const isForeign = Object.assign(h("a"), { href: url }).origin !== location.origin;
      const sandbox = `allow-scripts allow-forms${isForeign ? " allow-same-origin" : ""}`;
      // A new frame, since changing the address of one adds to the browser's history.
      arrange(element, [
        h("iframe.embedded", { sandbox, referrerpolicy: "no-referrer", title, src: webAddress(url) }),
      ]);
    },
  };
});
