"""The browsers that Playwright cannot drive: Chromium 69, and Debian's Firefox."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from marionette_driver.marionette import Marionette  # type: ignore[import-untyped]

from .web import PATIENCE, free_port


class OldTV:
    """A script's error fails the next order."""

    def __init__(self, home: Path) -> None:
        flags = "--no-sandbox --disable-gpu --no-proxy-server --lang=en-US --disable-background-networking"
        engine = {"QTWEBENGINE_CHROMIUM_FLAGS": flags}
        offscreen = {"QT_QPA_PLATFORM": "offscreen", "QT_QUICK_BACKEND": "software", "QTWEBENGINE_DISABLE_SANDBOX": "1"}
        own = {"PATH": os.environ["PATH"], "HOME": str(home), "XDG_RUNTIME_DIR": str(home), "LANG": "en_US.UTF-8"}
        self.process = subprocess.Popen(
            [sys.executable, "-I", Path(__file__).with_name("old_tv.py")],
            env=own | offscreen | engine,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def open(self, url: str, size: tuple[int, int] = (1920, 1080)) -> None:
        self.order(size=size, url=url)

    def evaluate(self, script: str) -> Any:
        return self.order(script=script)

    def photograph(self, path: Path) -> None:
        self.order(picture=str(path))

    def order(self, **order: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(order), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        assert answer["errors"] == [], answer["errors"]
        return answer["value"]

    def close(self) -> None:
        self.process.communicate(timeout=PATIENCE)


class Firefox:
    def __init__(self, home: Path) -> None:
        # All that is not for loopback goes to a proxy that is not there, and no name is looked up.
        nowhere = {"type": 1, "socks": "127.0.0.1", "socks_port": free_port(), "socks_remote_dns": True}
        prefs = {f"network.proxy.{name}": value for name, value in nowhere.items()}
        prefs |= {"network.proxy.failover_direct": False, "network.dns.disabled": True, "network.trr.mode": 5}
        self.driver = Marionette(
            port=free_port(),
            bin=shutil.which("firefox-esr") or shutil.which("firefox"),
            headless=True,
            workspace=str(home),
            gecko_log=str(home / "firefox.log"),
            prefs=prefs,
        )
        self.driver.start_session()

    def open(self, url: str, size: tuple[int, int] = (1920, 1080)) -> None:
        self.driver.set_window_rect(width=size[0], height=size[1])
        self.driver.navigate(url)

    def evaluate(self, script: str) -> Any:
        return self.driver.execute_script(f"return (\n{script.strip().rstrip(';')}\n)")

    def photograph(self, path: Path) -> None:
        path.write_bytes(self.driver.screenshot(format="binary", full=False))

    def close(self) -> None:
        self.driver.cleanup()
