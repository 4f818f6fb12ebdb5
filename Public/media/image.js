import { defineWidget } from "../dashboard/board/frame.js";
import { h, hrefOf, icon, t, webAddress } from "../runtime/kit.js";
import { retryDelay } from "../runtime/live/backoff.js";

const LONGEST_RETRY = 60000;

defineWidget("image", (scene) => {
  let address = "";
  let failures = 0;
  let timer = 0;
  let isLoading = false;
  const load = () => {
    clearTimeout(timer);
    isLoading = true;
    image.src = address;
  };
  const problem = h(
    "div.widget-notice",
    { hidden: true },
    icon("unknown"),
    h("p", t("The image did not load.")),
  );
  /** @param {boolean} hasFailed */
  const settle = (hasFailed) => {
    isLoading = false;
    problem.hidden = !hasFailed;
    image.hidden = hasFailed;
    failures = hasFailed ? failures + 1 : 0;
    if (!address) return;
    if (image.getAttribute("src") !== address) load();
    else if (hasFailed) timer = setTimeout(load, retryDelay(failures + 1, LONGEST_RETRY));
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
    update({ url, picture, alt, fit }) {
      address = picture ? hrefOf(`/${picture}`) : webAddress(url) || "";
      // On a slow line, a camera's next frame would cancel each one before it had arrived.
      if (address && image.getAttribute("src") !== address && !(picture && isLoading)) {
        failures = 0;
        load();
      }
      image.alt = alt || "";
      image.style.objectFit = fit;
    },
  };
});
