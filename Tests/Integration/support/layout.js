// Gives a sentence for each text that is cut off or lies over another. It has to run in Chromium 69 too.
(() => {
  const FIGURES = ".figure:not(.wordy), .item-figure, td.numeric, .bars strong, .pie-legend strong";
  // These are meant to be scrolled through, a part at a time.
  const FLOWING = ".layer, .prose, nav, .arranged, .widget-notice p, pre, .search ul";
  const faults = [];
  const isOnItsSide = Number(document.documentElement.dataset.rotate) % 180 === 90;
  const upright = (box) =>
    isOnItsSide ? { left: box.top, right: box.bottom, top: box.left, bottom: box.right } : box;
  const boxOf = (element) => upright(element.getBoundingClientRect());
  const { right: width, bottom: height } = upright({
    left: 0,
    top: 0,
    right: innerWidth,
    bottom: innerHeight,
  });
  const nameOf = (node) => {
    const scene = (node.closest ? node : node.parentElement).closest("[data-scene]");
    return `"${node.textContent.trim().slice(0, 30)}" in ${scene ? scene.dataset.scene : "the page"}`;
  };
  const shared = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = ({ left, right, top, bottom }, least) => right - left > least && bottom - top > least;
  const ancestorsOf = (node) =>
    node.parentElement ? [node.parentElement, ...ancestorsOf(node.parentElement)] : [];
  const isSeen = (element) =>
    getComputedStyle(element).visibility === "visible" && !element.closest(".cut, .cut-column, .unseen");

  /** The part of a line of text that is drawn. */
  function drawnPart(node, { left, right, top, bottom }) {
    // A line's box is taller than its letters.
    const slack = (bottom - top) * 0.2;
    let box = { left, right, top: top + slack, bottom: bottom - slack };
    for (const parent of ancestorsOf(node)) {
      const style = getComputedStyle(parent);
      const clips = style.overflowX !== "visible" && style.display !== "inline";
      if (!clips && !parent.matches(".widget")) continue;
      const inside = shared(box, boxOf(parent));
      const isCounted = parent.matches(".scrolls, .weather-strip, .table-pager") || style.webkitLineClamp > 0;
      const isShortened = style.textOverflow === "ellipsis" && !node.parentElement.closest(FIGURES);
      if (!hasArea(inside, 1)) {
        const isMeant = isCounted || isShortened || parent.matches(`${FLOWING}, .untitled > header, .stage`);
        if (!isMeant) faults.push(`${nameOf(node)} is out of sight`);
        return null;
      }
      const isCutAcross = inside.right - inside.left < box.right - box.left - 1.5;
      const isCutDown = inside.bottom - inside.top < box.bottom - box.top - 1.5;
      const scrollsAcross = parent.matches("nav");
      if ((isCutAcross && !isShortened && !scrollsAcross) || (isCutDown && !parent.matches(FLOWING)))
        faults.push(`${nameOf(node)} is cut off by ${parent.tagName}.${parent.getAttribute("class")}`);
      box = inside;
    }
    return box;
  }

  const texts = [];
  const scope = document.querySelector(".search, .modal") || document.querySelector(".stage");
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, range] = [walker.currentNode, document.createRange()];
    if (!node.textContent.trim() || !isSeen(node.parentElement)) continue;
    range.selectNodeContents(node);
    for (const line of range.getClientRects()) {
      const box = hasArea(line, 1) && drawnPart(node, upright(line));
      if (box) texts.push({ node, box });
    }
  }
  const cards = [...scope.querySelectorAll(".widget")]
    .filter(isSeen)
    .map((node) => ({ node, box: boxOf(node) }));
  for (const all of [texts, cards]) {
    all.forEach((one, place) => {
      for (const other of all.slice(place + 1)) {
        if (one.node !== other.node && hasArea(shared(one.box, other.box), 1.5))
          faults.push(`${nameOf(one.node)} lies over ${nameOf(other.node)}`);
      }
    });
  }
  for (const { node, box } of cards) {
    const mustFit = node.closest(".kiosk, .fitted");
    if (box.left < -1 || box.right > width + 1 || (mustFit && (box.top < -1 || box.bottom > height + 1)))
      faults.push(`${nameOf(node)} leaves the screen`);
    if (node.offsetHeight < 3 * Number.parseFloat(getComputedStyle(node).fontSize))
      faults.push(`${nameOf(node)} has collapsed`);
  }

  // Where `gap` does nothing between flex items, margins have to.
  for (const row of scope.querySelectorAll(
    ".widget *, .board-controls *, .widget-detail *, .kiosk > header",
  )) {
    const { display, flexDirection, columnGap } = getComputedStyle(row);
    if (!/flex/.test(display) || flexDirection !== "row" || !(Number.parseFloat(columnGap) > 3)) continue;
    const parts = [...row.children].filter(
      (part) => part.offsetWidth !== 0 && getComputedStyle(part).position !== "absolute",
    );
    const boxes = parts.map(boxOf).filter((box) => hasArea(box, 1));
    if (boxes.some((box, n) => n > 0 && Math.abs(box.left - boxes[n - 1].right) < 1))
      faults.push(`the parts of ${row.tagName}.${row.className} touch, at ${nameOf(row)}`);
  }
  return [...new Set(faults)];
})();
