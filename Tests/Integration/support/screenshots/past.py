"""Gives a server a past, by running it quickly through some days on a clock of its own."""

import time
from collections.abc import Callable
from datetime import timedelta

import yaml

from ..clock import FakeClock
from ..server import Server
from ..stand_ins import Handler, StandIn

STEPS = 180
QUICK: dict[str, dict[str, object]] = {
    "check": {"every": "100ms", "retries": 0},
    "heartbeat": {"every": "100ms", "grace": "25h"},
}


class Site(StandIn):
    """What a check calls. Its body holds what any example looks for."""

    status = 200

    def answer(self, request: Handler, path: str, query: dict[str, list[str]]) -> None:
        request.send(self.status, {"status": "ok", "found": "Mug"})


def hurried(node: object) -> object:
    """A configuration whose checks are made ten times a second, and which sends no alert."""
    if isinstance(node, list):
        return [hurried(item) for item in node]
    if not isinstance(node, dict):
        return node
    keys = {key: hurried(value) for key, value in node.items() if key not in ("notify", "notify-on", "remind")}
    return keys | QUICK.get(str(keys.get("type")), {})


def relive(server: Server, span: timedelta, act: Callable[[int], object]) -> None:
    """Calls `act` with each step from 0 to `STEPS`, and leaves the server running as it was configured."""
    config, env, clock = (server.folder / "vitrine.yaml").read_text(), server.env, FakeClock(server.folder)
    server.configure(yaml.safe_dump(hurried(yaml.safe_load(config)), sort_keys=False))
    server.env = env | clock.env
    for step in range(STEPS + 1):
        clock.set(f"-{round(span.total_seconds() * (1 - step / STEPS)) + 1}")
        if step == 0:
            server.start()
        act(step)
        time.sleep(0.15)
    server.stop()
    server.configure(config)
    server.env = env
    server.start()
