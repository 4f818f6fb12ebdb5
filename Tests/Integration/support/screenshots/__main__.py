"""Makes the pictures whose names begin with any of the arguments, or all of them."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from ..chromium import launch_chromium
from ..web import PATIENCE
from . import SHOOTS
from .studio import Studio


def main(prefixes: list[str]) -> None:
    if unknown := [prefix for prefix in prefixes if not any(name.startswith(prefix) for name in SHOOTS)]:
        sys.exit(f"No picture is called {' or '.join(unknown)}. There are: {' '.join(sorted(SHOOTS))}")
    chosen = {shoot: name for name, shoot in SHOOTS.items() if name.startswith(tuple(prefixes or [""]))}
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for shoot, name in chosen.items():
            with tempfile.TemporaryDirectory() as folder, Studio(browser, Path(folder), name) as studio:
                shoot(studio)


main(sys.argv[1:])
