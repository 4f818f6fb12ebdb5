"""One card of each type of widget, from the example that stands beside its picture."""

from datetime import timedelta
from functools import partial
from urllib.parse import urlsplit

from ..pushing import push
from ..server import Server
from ..stand_ins import Handler, StandIn
from .household import MildWeather, diary
from .metrics import prometheus, wandering
from .past import Site, relive
from .studio import ZONE, Studio, makes

# The rows of a board stretch to fill a window, so this one is too low for any.
WINDOW = (1200, 200)
PROMETHEUS = "http://localhost:9090"
PLAN = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 100" font-family="sans-serif" font-size="13">
<path fill="#eef2f8" stroke="#456" stroke-width="3" d="M2 2h396v96H2zM130 2v36m0 26v34M270 2v36m0 26v34"/>
<g text-anchor="middle" fill="#234"><text x="66" y="55">Kitchen</text><text x="200" y="55">Desks</text>
<text x="334" y="55">Meeting room</text></g></svg>"""
MENU = b"""<body style="font-family: sans-serif; margin: 24px; background: #fffaf0"><h2>Canteen</h2>
<p>Lentil soup with bread<p>Mushroom risotto<p>Baked cod with greens<p>Apple crumble"""


class Intranet(StandIn):
    def answer(self, request: Handler, path: str, query: dict[str, list[str]]) -> None:
        request.send(200, *((PLAN, "image/svg+xml") if path.endswith(".svg") else (MENU, "text/html")))


def photograph(studio: Studio, server: Server, typed: str = "") -> None:
    page = studio.open_as("", server, "/", WINDOW, scale=1.25)
    card = page.locator(f'[data-scene^="widget:"][data-kind="{studio.name.removeprefix("widgets/")}"]').first
    card.wait_for()
    if typed:
        card.get_by_role("searchbox").fill(typed)
    box = card.bounding_box()
    assert box
    page.set_viewport_size({"width": WINDOW[0], "height": round(box["y"] + box["height"]) + 16})
    studio.save(card)


def as_written(studio: Studio) -> None:
    photograph(studio, studio.serve(studio.example()))


def on_prometheus(studio: Studio) -> None:
    photograph(studio, studio.serve(studio.example({PROMETHEUS: prometheus(studio)})))


def on_intranet(studio: Studio) -> None:
    photograph(studio, studio.serve(studio.example({"https://intranet.example.com": studio.keep(Intranet()).url})))


for kinds, shoot in {
    "bars blank clock gauge list pie repositories table text": as_written,
    "chart heatmap timeline": on_prometheus,
    "iframe image": on_intranet,
}.items():
    for kind in kinds.split():
        # A function of its own for each, since one call makes one of them.
        makes(f"widgets/{kind}")(partial(shoot))


@makes("widgets/number")
def number(studio: Studio) -> None:
    server, figures = studio.server(studio.example()), wandering("revenue", 11_000, 0.08)
    relive(
        server, timedelta(hours=25), lambda step: push(server, "revenue", round(figures[step // 2] - 900 + 12 * step))
    )
    push(server, "revenue", 12480)
    photograph(studio, server)


@makes("widgets/status")
def status(studio: Studio) -> None:
    site, api = studio.keep(Site()), studio.keep(Site())
    addresses = {"https://example.com": site.url, "https://api.example.com": api.url}
    server = studio.server(studio.example(addresses | {"db.internal:5432": urlsplit(site.url).netloc}))
    relive(server, timedelta(days=1), lambda step: setattr(api, "status", 502 if 100 < step < 108 else 200))
    photograph(studio, server)


@makes("widgets/links")
def links(studio: Studio) -> None:
    photograph(studio, studio.serve(studio.example({"http://nas.local": studio.keep(Site()).url})))


@makes("widgets/lookup")
def lookup(studio: Studio) -> None:
    photograph(studio, studio.serve(studio.example()), typed="A-102")


@makes("widgets/button")
def button(studio: Studio) -> None:
    photograph(studio, studio.serve(studio.example({"http://localhost:9000": studio.keep(Site()).url})))


@makes("widgets/agenda")
def agenda(studio: Studio) -> None:
    plans = {"Platform team": (0, ""), "Payments team": (4, ""), "Search team": (19, ""), "Web team": (23, "")}
    shelf = studio.keep(diary(plans))
    photograph(studio, studio.serve(studio.example({"https://example.com": shelf.url})))


@makes("widgets/weather")
def weather(studio: Studio) -> None:
    url = studio.keep(MildWeather(ZONE)).url
    photograph(studio, studio.serve(studio.example({"latitude": f'url: "{url}", latitude'})))
