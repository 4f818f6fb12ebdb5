"""Hundreds of sources that each start a `jq`."""

from .. import walls
from ..node import Json
from ..rig import Rig
from ..target import target
from ..watcher import Watcher
from .growth import note_growth

# Longer than a case, so that each source runs once.
EVERY = 300
PATIENCE = 70


def count_wrong(watcher: Watcher, widgets: list[Json]) -> int:
    watcher.wait_for_readings(widgets, PATIENCE)
    return sum(watcher.latest.get(widget["id"], {}).get("value") != n for n, widget in enumerate(widgets))


def at_the_start(rig: Rig) -> None:
    widgets = walls.jq_widgets(rig.cleanup.enter_context(target(rig.folder / "target")), 600, EVERY)
    config = {"boards": walls.boards([widget | {"takeover": True} for widget in widgets])}
    watcher = Watcher(rig, rig.serve(config, timed_as="600 `jq` sources"))
    rig.note("Sources without the right value in the end", count_wrong(watcher, widgets), 0)
    rig.note_stalls()
    watcher.note_alarms("False timeouts or failures")
    watcher.note_takeovers()


def growth(rig: Rig) -> None:
    url, costs = rig.cleanup.enter_context(target(rig.folder / "target")), {}
    for count in (60, 600):
        # Without history nothing runs until it is watched, which keeps the server's start out of the cost.
        widgets = [widget | {"history": False} for widget in walls.jq_widgets(url, count, EVERY)]
        node = rig.serve({"boards": walls.boards(widgets)})
        node.wait_until_idle()
        before = node.cpu_ms
        rig.note(f"Of {count} sources, without the right value", count_wrong(Watcher(rig, node), widgets), 0)
        node.wait_until_idle()
        costs[count] = node.cpu_ms - before
        rig.retire(node)
    note_growth(rig, "`jq` sources", costs)
