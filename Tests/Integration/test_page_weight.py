"""What a browser has to download before it can draw."""

import gzip
from urllib.parse import urlsplit

from playwright.sync_api import expect
from support.server import CHECKOUT


def loaded_for_the_starter(server, page):
    paths = []
    page.on("request", lambda request: paths.append(urlsplit(request.url).path))
    page.goto(server.url)
    expect(page.locator('[data-scene="widget:activity"] .chart-y').first).to_be_visible()
    return {path for path in paths if path.endswith((".js", ".css"))}


def test_the_starters_first_board_loads_under_60_kb_and_nothing_of_other_screens(serve, page):
    server = serve()
    paths = loaded_for_the_starter(server, page)
    assert {path.split("/")[2] for path in paths} == {"runtime", "dashboard", "figures", "charts"}

    replies = [server.request("GET", path, headers={"Accept-Encoding": "gzip"}) for path in paths]
    assert all(reply.headers["Content-Encoding"] == "gzip" and gzip.decompress(reply.body) for reply in replies)
    assert sum(len(reply.body) for reply in replies) < 60_000


def test_scripts_and_styles_are_served_as_they_are_written(serve):
    server, public = serve(), CHECKOUT / "Public"
    for script in public.rglob("*.js"):
        assert server.request("GET", f"/assets/{script.relative_to(public)}").body == script.read_bytes()
    for styles in public.rglob("*.css"):
        folder = styles.relative_to(public).parts[0]
        assert styles.read_bytes() in server.request("GET", f"/assets/{folder}/styles.css").body
