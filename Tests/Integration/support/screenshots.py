"""Photographs the gallery, some alerts, the example walls, and the starter once its charts have something to show."""

import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from .access import ADMIN_TOKEN, share, sign_in
from .alert_scenes import troubled_wall
from .charts import gallery_configuration
from .house import House, example
from .server import CHECKOUT, Server

SAMPLES = 60


def photograph(
    browser: Browser, url: str, name: str, size: tuple[int, int], headers: dict[str, str] | None = None
) -> None:
    page = browser.new_page(
        viewport={"width": size[0], "height": size[1]}, color_scheme="dark", locale="en-GB", extra_http_headers=headers
    )
    page.goto(url)
    page.wait_for_timeout(3000)
    page.screenshot(path=CHECKOUT / f"docs/images/{name}.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path="/usr/bin/chromium")
        gallery = Server(Path(folder, "gallery"), gallery_configuration()).start()
        try:
            photograph(browser, gallery.url, "gallery", (1600, 900))
        finally:
            gallery.close()
        with troubled_wall(Path(folder, "alerts")) as wall:
            photograph(browser, f"{wall.url}/alerts", "alerts", (390, 900), sign_in(wall, "", ADMIN_TOKEN))
            photograph(browser, share(wall, board="status")["url"], "status-page", (900, 680))
        with House() as house:
            for name, settings in {"business": {}, "home": house.environment}.items():
                with closing(example(f"{name}.yaml", Path(folder, name), settings).start()) as wall:
                    photograph(browser, wall.url, name, (1440, 1100))
        with closing(example("lobby.yaml", Path(folder, "lobby")).start()) as wall:
            photograph(browser, f"{wall.url}/kiosk/today", "lobby", (1600, 900))
        server = Server(Path(folder)).start()
        try:
            session = server.open("/boards/overview")
            while len(session.outputs.get(("widget:activity", "points"), [])) < SAMPLES:
                event = session.stream.next()
                assert event, "the stream ended"
                session.receive(event)
            photograph(browser, server.url, "overview", (1440, 810))
        finally:
            server.close()


if __name__ == "__main__":
    main()
