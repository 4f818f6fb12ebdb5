"""Photographs the gallery, and the starter once its charts have something to show."""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from .charts import gallery_configuration
from .server import CHECKOUT, Server

SAMPLES = 60


def photograph(browser: Browser, url: str, name: str, width: int) -> None:
    page = browser.new_page(viewport={"width": width, "height": width * 9 // 16}, color_scheme="dark", locale="en-GB")
    page.goto(url)
    page.wait_for_timeout(3000)
    page.screenshot(path=CHECKOUT / f"docs/images/{name}.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path="/usr/bin/chromium")
        gallery = Server(Path(folder, "gallery"), gallery_configuration()).start()
        try:
            photograph(browser, gallery.url, "gallery", 1600)
        finally:
            gallery.close()
        server = Server(Path(folder)).start()
        try:
            session = server.open("/boards/overview")
            while len(session.outputs.get(("widget:activity", "points"), [])) < SAMPLES:
                event = session.stream.next()
                assert event, "the stream ended"
                session.receive(event)
            photograph(browser, server.url, "overview", 1440)
        finally:
            server.close()


if __name__ == "__main__":
    main()
