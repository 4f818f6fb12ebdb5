"""Reads a chart's canvas back, in the units of its own axes."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from playwright.sync_api import Locator

from .server import CHECKOUT
from .web import eventually

COLORS = ["blue", "cyan", "purple", "pink", "gray", "green", "yellow", "orange", "red"]

COLUMN = """(card, [at, shift, colors, side]) => {
    const plot = card.querySelector(".chart-plot"), canvas = plot.querySelector("canvas");
    const style = getComputedStyle(plot);
    const labels = (kind) => [...plot.querySelectorAll(kind)];
    const xs = [at].flat().map((text) => labels(".chart-x").find((label) => label.textContent === text));
    if (xs.includes(undefined)) return null;
    const [first, last = first] = xs.map((label) => Number(label.getAttribute("x")));
    const x = Math.floor((first + (xs.length > 1 ? (last - first) * shift : shift)) * devicePixelRatio);
    const copy = Object.assign(document.createElement("canvas"), { width: 1, height: canvas.height }).getContext("2d");
    copy.drawImage(canvas, -x, 0);
    const pixels = copy.getImageData(0, 0, 1, canvas.height).data;
    const rgb = (name) => style.getPropertyValue(`--${name}`).match(/\\w\\w/g).map((pair) => parseInt(pair, 16));
    const nameAt = (y) => colors.find((name) => rgb(name).every((part, n) => Math.abs(part - pixels[4 * y + n]) < 14));
    const middle = (label) => (label.getAttribute("y") - 0.35 * parseFloat(style.fontSize)) * devicePixelRatio;
    return {
        pixels: Array.from({ length: canvas.height }, (_, y) => [nameAt(y) ?? null, pixels[4 * y + 3] / 255]),
        ticks: labels(side).map((label) => [label.textContent, middle(label)]),
    };
}"""


@dataclass
class Column:
    """One column of pixels, each a colour's name and its opacity, and the labels of an axis with their heights."""

    pixels: list[tuple[str | None, float]]
    ticks: list[tuple[str, float]]

    @property
    def colors(self) -> set[str]:
        return {name for name, alpha in self.pixels if name and alpha > 0.75}

    def value(self, y: float, parse: Callable[[str], float]) -> float:
        (low, bottom), (high, top) = [(parse(text), height) for text, height in (self.ticks[0], self.ticks[-1])]
        return low + (high - low) * (bottom - y) / (bottom - top)

    def spans(self, parse: Callable[[str], float] = float) -> dict[str, tuple[float, float]]:
        """From where to where each colour is painted solid."""
        found = {}
        for name, run in groupby(enumerate(self.pixels), lambda pixel: pixel[1][0] if pixel[1][1] > 0.75 else None):
            rows = [y for y, _ in run]
            if name:
                found[name] = (self.value(rows[-1] + 1, parse), self.value(rows[0], parse))
        return found

    def lines(self, parse: Callable[[str], float] = float) -> dict[str, float]:
        return {name: (low + high) / 2 for name, (low, high) in self.spans(parse).items()}

    def beside(self, label: str) -> tuple[str | None, float]:
        return self.pixels[int(dict(self.ticks)[label])]


def column(card: Locator, at: str | list[str], shift: float = 0, side: str = ".chart-y") -> Column:
    """Above a label and `shift` pixels on; or, given two labels, that share of the way between them."""
    found: dict[str, Any] = eventually(lambda: card.evaluate(COLUMN, [at, shift, COLORS, side]), f"the label {at}")
    return Column([(name, alpha) for name, alpha in found["pixels"]], [(text, y) for text, y in found["ticks"]])


def gallery_configuration() -> str:
    """The example, for a server in another folder."""
    folder = CHECKOUT / "deploy/examples"
    return (folder / "gallery.yaml").read_text().replace("gallery.jq]", f'"{folder}/gallery.jq"]')
