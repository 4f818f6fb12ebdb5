"""Follows /events all along, so that an alarm is counted however soon it ends."""

from collections import Counter

from support.pushing import events

from .node import Json, Node
from .rig import Rig, holds_within


class Watcher:
    def __init__(self, rig: Rig, node: Node, query: str = "") -> None:
        self.rig, self.node = rig, node
        self.latest: dict[str, Json] = {}
        self.readings: Counter[str] = Counter()
        # For each widget that was ever critical or failed, the first cause.
        self.alarms: dict[str, str] = {}
        self.takeovers: list[str] = []
        self.following = rig.in_background(lambda: self.follow(query))

    def follow(self, query: str) -> None:
        with events(self.node, query) as feed:
            for event in feed:
                self.record(event)

    def record(self, event: Json) -> None:
        widget, health = event["id"], event["health"]
        last = self.latest.get(widget, {"updatedAt": None, "health": {}})
        if health["error"] or health["level"] == "critical":
            details = (check["detail"] for check in event.get("checks", []) if check["level"] == "critical")
            self.alarms.setdefault(widget, health["error"] or next(details, None) or "critical")
        if "takeover" in health and "takeover" not in last["health"]:
            self.takeovers.append(widget)
        self.latest[widget] = event
        if event["updatedAt"] not in (None, last["updatedAt"]):
            self.readings[widget] += 1

    def require_stream(self) -> None:
        """Silence means that all is well only while the stream is open."""
        assert not self.following.done(), f"/events ended: {self.following.exception()!r}"

    def wait_for_readings(self, widgets: list[Json], seconds: float, least: Counter[str] | int = 1) -> int:
        """Returns how many of the widgets have still not had that many."""
        wanted = least if isinstance(least, Counter) else {widget["id"]: least for widget in widgets}

        def behind() -> int:
            self.require_stream()
            return sum(self.readings[widget] < count for widget, count in wanted.items())

        holds_within(seconds, lambda: behind() == 0)
        return behind()

    def note_alarms(self, name: str) -> None:
        self.require_stream()
        causes = Counter(self.alarms.copy().values())
        self.rig.note(name, causes.total(), 0, causes.most_common(1)[0][0] if causes else "")

    def note_takeovers(self, name: str = "False takeovers") -> None:
        self.require_stream()
        self.rig.note(name, max(len(self.takeovers), len(self.node.logged_takeovers)), 0)
