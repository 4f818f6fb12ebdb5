"""Starts the program on an example of the manual, opens its pages, and saves pictures of them."""

import os
import re
import subprocess
from collections.abc import Callable
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Protocol, TypeVar

from playwright.sync_api import Browser, Locator, Page

from ..access import ADMIN_TOKEN, ENV, HASH, PASSWORD, sign_in
from ..manual import IMAGES, commands, examples, section_showing, whole_file
from ..server import PROGRAM, Server, environment
from ..web import PATIENCE

# A zone in which it is early afternoon, so that no picture shows a day that has barely begun.
ZONE = f"Etc/GMT{datetime.now(UTC).hour - 14:+d}"
# Under a fake clock the program sees no arguments, so its address has to be in the environment.
SETTINGS = {"TZ": ZONE, "VITRINE_LISTEN": "127.0.0.1:0"}
# A page does not say when its last card has been drawn.
SETTLING_MS = 2500


class Closable(Protocol):
    def close(self) -> None: ...


C = TypeVar("C", bound=Closable)


def pointed(config: str, addresses: dict[str, str]) -> str:
    """The configuration with a server on loopback in place of each address that is given."""
    for written, own in addresses.items():
        assert written in config, f"the example no longer has {written}"
        config = config.replace(written, own)
    assert "localhost" not in config, "the example would call a server that was not started for it"
    return config


def secrets(config: str) -> dict[str, str]:
    names = re.findall(r"\$\{(\w+)\}", config)
    return {name: HASH if "HASH" in name else f"secret-{name}" for name in names}


def run_line(server: Server, line: str) -> str:
    """Runs a command of the manual beside the server, and gives what it printed."""
    env = environment(server.folder, server.env | {"PATH": f"{server.folder}/bin:{os.environ['PATH']}"})
    env.pop("LD_PRELOAD", None)
    (server.folder / "bin").mkdir(exist_ok=True)
    if not (link := server.folder / "bin/vitrine").exists():
        link.symlink_to(PROGRAM)
    result = subprocess.run(
        ["sh", "-c", line], cwd=server.folder, env=env, capture_output=True, text=True, timeout=PATIENCE
    )
    assert result.returncode == 0, f"{line}: {result.stderr}"
    return result.stdout


class Studio(ExitStack):
    """All that the picture called `name` needs, which ends with it."""

    def __init__(self, browser: Browser, folder: Path, name: str) -> None:
        super().__init__()
        self.browser, self.folder, self.name = browser, folder, name

    def keep(self, thing: C) -> C:
        return self.enter_context(closing(thing))

    def example(self, addresses: dict[str, str] | None = None) -> str:
        return pointed(whole_file(examples(section_showing(self.name), "yaml")[0]), addresses or {})

    def server(self, config: str, env: dict[str, str] | None = None) -> Server:
        """It is yet to be started."""
        return self.keep(Server(self.folder, config, secrets(config) | ENV | SETTINGS | (env or {})))

    def serve(self, config: str, env: dict[str, str] | None = None) -> Server:
        """Also writes the CSV file that stands beside the example, and runs the commands that do."""
        section = section_showing(self.name)
        for content in examples(section, "csv"):
            [name] = set(re.findall(r"[\w-]+\.csv", config))
            (self.folder / name).write_text(content)
        server = self.server(config, env).start()
        for line in commands(section):
            run_line(server, line)
        return server

    def open(self, url: str, size: tuple[int, int], headers: dict[str, str] | None = None, scale: float = 1) -> Page:
        page = self.browser.new_page(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=scale,
            color_scheme="dark",
            locale="en-GB",
            timezone_id=ZONE,
            extra_http_headers=headers,
        )
        self.callback(page.close)
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(url)
        return page

    def open_as(self, user: str, server: Server, route: str, size: tuple[int, int], scale: float = 1) -> Page:
        """The admin token signs in without a name."""
        return self.open(server.url + route, size, sign_in(server, user, PASSWORD if user else ADMIN_TOKEN), scale)

    def save(self, subject: Page | Locator, name: str | None = None) -> None:
        (subject if isinstance(subject, Page) else subject.page).wait_for_timeout(SETTLING_MS)
        file = IMAGES / f"{name or self.name}.png"
        file.parent.mkdir(exist_ok=True)
        quantise = ["pngquant", "--nofs", "--strip", "--speed=1", "-"]
        picture = subject.screenshot()
        file.write_bytes(subprocess.run(quantise, input=picture, stdout=subprocess.PIPE, check=True).stdout)
        print(file.relative_to(IMAGES), flush=True)


Shoot = Callable[[Studio], None]
SHOOTS: dict[str, Shoot] = {}


def makes(*names: str) -> Callable[[Shoot], Shoot]:
    """Names the pictures that one call of the function makes."""

    def register(shoot: Shoot) -> Shoot:
        SHOOTS.update(dict.fromkeys(names, shoot))
        return shoot

    return register
