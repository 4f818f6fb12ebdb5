"""The wall of the upgrade tests: how it is served, and what the release and this program are both asked about it."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from .access import USERS
from .clock import FakeClock
from .cluster import Redis
from .pushing import bearer
from .server import PROGRAM, Server
from .web import eventually

FIXTURES = Path(__file__).resolve().parents[1] / "upgrade"
# The release wrote at this time, and the tests go back to it, so nothing expires as the fixtures grow old.
WRITTEN = int(datetime(2026, 3, 4, 9, tzinfo=UTC).timestamp())
MINUTE, HOUR, DAY = 60, 3600, 86400
# It is part of the sources' keys, so it cannot be chosen afresh.
UPSTREAM = ("127.0.0.95", 9595)

ACKNOWLEDGED = ["backlog", "services", "latency", "queues", "nightly"]
PUSHED = ["errors", *ACKNOWLEDGED, "orders", "stock", "visits", "buyers", "note", "cleared", "stray"]
SOURCED = ["waiting", "depth", "prices", "costs", "headlines", "checks", "load", "targets", "stars"]


class Wall(Server):
    """A node of that Redis, with users. Without one it is as packaged: the token is in a file, and is the password."""

    def __init__(self, folder: Path, redis: Redis | None) -> None:
        super().__init__(folder)
        self.clock = FakeClock(folder)
        upstream = "http://{}:{}".format(*UPSTREAM)
        self.env = self.clock.env | {"UPSTREAM": upstream, "GITHUB_API_URL": upstream, "VITRINE_NODE": "a"}
        # Under libfaketime, the release finds no arguments.
        self.env["VITRINE_LISTEN"] = self.address
        if not redis:
            del self.env["VITRINE_TOKEN"]
        access = f"access: {{viewing: login, users: {USERS if redis else '{}'}}}\n"
        cluster = f'cluster: {{redis: "{redis.url}"}}\n' if redis else ""
        self.configure((FIXTURES / "wall.yaml").read_text() + access + cluster)

    def start(self, program: Path = PROGRAM) -> "Wall":
        super().start(program)
        eventually(lambda: b"\nvitrine_nodes 1\n" in self.request("GET", "/metrics", None, bearer(self)).body, "Redis")
        return self

    def set_time(self, seconds_after_writing: int) -> None:
        self.clock.set(f"{WRITTEN + seconds_after_writing - int(time.time()):+}")

    def call(self, method: str, path: str, body: Any = None) -> Any:
        """A request of the admin's, which must succeed."""
        reply = self.request(method, path, body, bearer(self))
        assert reply.status < 300, (path, reply.body)
        return reply.json if reply.body else None

    def widget(self, id: str, accept: Callable[[Any], Any] = bool) -> Any:
        """Waits until what the API says of a widget is accepted, and returns that."""
        return eventually(lambda: accept(said := self.call("GET", f"/api/widgets/{id}")) and said, id)

    def history(self, widget: str) -> dict[str, list[Any]]:
        """Each series' points. It is asked for in parts, each with too few points to be summed up."""
        series: dict[str, list[Any]] = {}
        for start, end in [(-90 * DAY, -DAY), (-DAY, DAY)]:
            span = f"from={(WRITTEN + start) * 1000}&to={(WRITTEN + end) * 1000}"
            for part in self.call("GET", f"/api/widgets/{widget}/history?{span}")["series"]:
                points = [[point[key] for key in ("time", "min", "mean", "max", "count")] for point in part["points"]]
                series.setdefault(part["name"], []).extend(points)
        return series
