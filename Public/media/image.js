import { defineWidget } from "../dashboard/board/frame.js";
import { webAddress } from "../runtime/links.js";
import { retryDelay } from "../runtime/live/backoff.js";
import { h, icon } from "../runtime/vitrine.js";

const LONGEST_RETRY = 60000;

defineWidget("image", (scene) => {
  let address = "";
  let failures = 0;
  let timer = 0;
  const load = () => {
    clearTimeout(timer);
    image.src = address;
  };
  const problem = h(
    "div.widget-notice",
    { hidden: true },
    icon("unknown"),
    h("p", "The image did not load."),
  );
  /** @param {boolean} hasFailed */
  const settle = (hasFailed) => {
    problem.hidden = !hasFailed;
    image.hidden = hasFailed;
    failures = hasFailed ? failures + 1 : 0;
    if (hasFailed && address) timer = setTimeout(load, retryDelay(failures + 1, LONGEST_RETRY));
  };
  const image = h("img.embedded", {
    referrerpolicy: "no-referrer",
    onload: () => settle(false),
    onerror: () => settle(true),
  });
  scene.onRemove(() => {
    clearTimeout(timer);
    address = "";
  });
  return {
    element: h("div.column", image, problem),
    update({ url, alt, fit }) {
      address = webAddress(url) || "";
      if (image.getAttribute("src") !== address) {
        failures = 0;
        load();
      }
      image.alt = alt || "";
      image.style.objectFit = fit;
    },
  };
});
