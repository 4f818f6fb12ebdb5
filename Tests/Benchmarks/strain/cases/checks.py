"""Hundreds and thousands of checks of a target that is well."""

import statistics
import time
from collections import Counter
from collections.abc import Sequence

from .. import walls
from ..node import Json
from ..rig import Rig
from ..target import DELAY_MS, target
from ..viewing import read_event, wait_for_output
from ..watcher import Watcher
from .growth import note_growth

EVERY = 4
DESCRIPTORS = 1024
ROUND_PATIENCE = 40


def wait_for_round(watchers: list[Watcher], widgets: list[Json], least: Sequence[Counter[str] | int]) -> int:
    """Returns how many checks are behind on the node that lags most."""
    end = time.monotonic() + ROUND_PATIENCE
    pairs = zip(watchers, least, strict=True)
    return max(watcher.wait_for_readings(widgets, end - time.monotonic(), counts) for watcher, counts in pairs)


def watch_two_rounds(rig: Rig, watchers: list[Watcher], widgets: list[Json]) -> None:
    for number in (1, 2):
        rig.begin(f"in round {number}")
        late = wait_for_round(watchers, widgets, [number] * len(watchers))
    rig.note_stalls()
    rig.note(f"Of {len(widgets):,} checks, not made twice", late, 0)


def cost_of_a_round(watchers: list[Watcher], widgets: list[Json]) -> list[float]:
    """For each node. Rounds overlap, so it is the cost of a reading times the number of checks."""
    before = [(watcher.node.cpu_ms, Counter(dict(watcher.readings))) for watcher in watchers]
    # Otherwise the tail of a burst could pass for a round.
    time.sleep(EVERY)
    one_more = Counter(widget["id"] for widget in widgets)
    wait_for_round(watchers, widgets, [readings + one_more for _, readings in before])
    assert all(w.readings.total() > r.total() for w, (_, r) in zip(watchers, before, strict=True)), "no check is made"
    return [
        (watcher.node.cpu_ms - cpu_ms) / (watcher.readings.total() - readings.total()) * len(widgets)
        for watcher, (cpu_ms, readings) in zip(watchers, before, strict=True)
    ]


def note_false_alarms(watcher: Watcher, which: str) -> None:
    watcher.note_alarms(f"False down or timeout, {which}")
    watcher.note_takeovers(f"False takeovers, {which}")


def scarce_descriptors(rig: Rig) -> None:
    url, costs = rig.cleanup.enter_context(target(rig.folder / "target")), {}
    for count in (200, 2000):
        widgets, which = walls.check_widgets(url, count, EVERY), f"{count:,} checks, {DESCRIPTORS:,} descriptors"
        node = rig.serve({"boards": walls.boards(widgets)}, timed_as=which, descriptors=DESCRIPTORS)
        watcher = Watcher(rig, node)
        watch_two_rounds(rig, [watcher], widgets)
        (costs[count],) = cost_of_a_round([watcher], widgets)
        note_false_alarms(watcher, which)
        rig.retire(node)
    note_growth(rig, "checks", costs)


def slow_target(rig: Rig) -> None:
    url = rig.cleanup.enter_context(target(rig.folder / "target"))
    widgets, which = walls.check_widgets(f"{url}/slow", 2000, every=10), f"2,000 checks that take {DELAY_MS} ms"
    watcher = Watcher(rig, rig.serve({"boards": walls.boards(widgets)}, timed_as=which, descriptors=DESCRIPTORS))
    watch_two_rounds(rig, [watcher], widgets)
    note_false_alarms(watcher, which)


def clustered(rig: Rig) -> None:
    url, costs = rig.cleanup.enter_context(target(rig.folder / "target")), {}
    for count in (200, 2000):
        widgets, which = walls.check_widgets(url, count, EVERY), f"{count:,} checks"
        _, nodes = rig.serve_pair({"boards": walls.boards(widgets)}, timed_as=which)
        watchers = [Watcher(rig, node) for node in nodes.values()]
        watch_two_rounds(rig, watchers, widgets)
        each = cost_of_a_round(watchers, widgets)
        for name, watcher, cost in zip(nodes, watchers, each, strict=True):
            rig.note(f"CPU for a round of {which}, node {name} (ms)", cost)
            note_false_alarms(watcher, f"{which}, node {name}")
        rig.note_strangers(nodes, f"after {which}")
        # Either node may hold most of the leases, so only their sum compares.
        costs[count] = sum(each)
        rig.retire(*nodes.values())
    note_growth(rig, "checks on both nodes", costs)


def one_widget(rig: Rig) -> None:
    count = 500
    widget = walls.widget_of_checks(rig.cleanup.enter_context(target(rig.folder / "target")), count, EVERY)
    node = rig.serve({"boards": walls.boards([widget])}, timed_as=f"{count} checks in one widget")
    viewer = node.open("/")
    latencies: set[tuple[str, float]] = set()
    down: set[str] = set()

    def all_have_answered(state: Json) -> bool:
        checks = (state["data"] or {}).get("checks", [])
        latencies.update((check["name"], check["latency"]) for check in checks if check["latency"] is not None)
        down.update(check["name"] for check in checks if check["level"] == "critical")
        return len(down | {name for name, _ in latencies}) == count

    wait_for_output(viewer, widget["id"], "state", all_have_answered)
    rig.begin("in later rounds")
    end = time.monotonic() + 2.5 * EVERY
    while time.monotonic() < end:
        read_event(viewer)
        all_have_answered(viewer.outputs[f"widget:{widget['id']}", "state"])
    rig.note_stalls()
    reported = [latency for _, latency in latencies]
    rig.note("Median latency that the checks report (ms)", statistics.median(reported), remark=f"of {len(reported):,}")
    rig.note("Worst latency that the checks report (ms)", max(reported))
    rig.note("False down or timeout", len(down), 0)
    rig.note("False takeovers", len(node.logged_takeovers), 0)
