import { webAddress } from "../../runtime/links.js";
import { h, icon } from "../../runtime/vitrine.js";
import { defineWidget } from "../board/frame.js";

defineWidget("image", () => {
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
  };
  const image = h("img.embedded", {
    referrerpolicy: "no-referrer",
    onload: () => settle(false),
    onerror: () => settle(true),
  });
  return {
    element: h("div.column", image, problem),
    update({ url, alt, fit }) {
      const address = webAddress(url) || "";
      if (image.hidden || image.getAttribute("src") !== address) image.src = address;
      image.alt = alt || "";
      image.style.objectFit = fit;
    },
  };
});
