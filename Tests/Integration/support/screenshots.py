"""Photographs the starter, once its charts have something to show."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from .server import CHECKOUT, Server

SAMPLES = 60


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder)).start()
        try:
            session = server.open("/boards/overview")
            while len(session.outputs.get(("widget:activity", "points"), [])) < SAMPLES:
                event = session.stream.next()
                assert event, "the stream ended"
                session.receive(event)
            browser = playwright.chromium.launch(executable_path="/usr/bin/chromium")
            page = browser.new_page(viewport={"width": 1440, "height": 810}, color_scheme="dark", locale="en-GB")
            page.goto(server.url)
            page.wait_for_timeout(3000)
            page.screenshot(path=CHECKOUT / "docs/images/overview.png")
        finally:
            server.close()


if __name__ == "__main__":
    main()
