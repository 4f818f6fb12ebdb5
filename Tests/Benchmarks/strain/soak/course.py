"""The wall that is soaked, the order of events, and the reckoning."""

import time
from collections import Counter
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from .. import orders, walls
from ..node import Json
from ..rig import Rig, holds_within
from ..target import target
from ..watcher import Watcher
from . import faults, memory
from .visitors import Exporter, Kiosk, keep_pushing, keep_visiting

VISITORS = 6
EVERY = 10
# A false takeover may come well after the fault that caused it.
AFTERMATH_SECONDS = 20
TAKEOVER_PATIENCE = 60
CANARY = "canary"
PUSHED = [{"id": f"pushed-{n}", "type": "number", "stale-after": "4s"} for n in range(5)]


def wall(file: Path, url: str, canary_url: str) -> Json:
    def guarded(*widgets: Json) -> list[Json]:
        return [widget | {"takeover": True} for widget in widgets]

    canary = {"id": CANARY, "type": "status", "source": walls.check(canary_url, 0, every=2)}
    checks = [walls.widget_of_checks(url, 250, EVERY), *walls.check_widgets(url, 250, EVERY)]
    others = guarded(canary, *PUSHED, *walls.jq_widgets(url, 20, EVERY), *checks)
    return walls.orders_wall(file, guarded(walls.ORDERS_TABLE, walls.ORDERS_CHART), *walls.boards(others))


def soak(rig: Rig, seconds: float) -> None:
    file = orders.write(rig.folder / "orders.csv")
    url = rig.cleanup.enter_context(target(rig.folder / "target"))
    canary_target = rig.cleanup.enter_context(ExitStack())
    config = wall(file, url, canary_target.enter_context(target(rig.folder / "canary")))
    redis, nodes = rig.serve_pair(config)
    end = time.monotonic() + seconds

    watchers = {name: Watcher(rig, node) for name, node in nodes.items()}
    kiosks = {name: Kiosk(node) for name, node in nodes.items()}
    replies = {name: Counter[int]() for name in nodes}
    verdicts: list[bool] = []
    endless = [partial(keep_pushing, rig, node, PUSHED, replies[name]) for name, node in nodes.items()]
    endless += [partial(keep_visiting, rig, list(nodes.values()), seed, verdicts) for seed in range(VISITORS)]
    load = [rig.in_background(work) for work in endless] + [rig.in_background(kiosk.run) for kiosk in kiosks.values()]
    exporter = Exporter(rig, file)
    exporting = rig.in_background(partial(exporter.run, end))
    samples = {name: rig.in_background(partial(memory.sample, rig, node, end)) for name, node in nodes.items()}

    inflicted = faults.inflict(redis, nodes, seconds - AFTERMATH_SECONDS)
    time.sleep(AFTERMATH_SECONDS)
    exporting.result()

    rig.note("Times that Redis was stopped", inflicted["Redis"])
    rig.note("Times that a node was held", inflicted.total() - inflicted["Redis"])
    rig.note("Times that the large file was replaced", exporter.added)
    note_load(rig, load, sum(replies.values(), Counter[int]()), verdicts)
    for name, watcher in watchers.items():
        note_false_takeovers(rig, name, watcher, kiosks[name])
        memory.note_thirds(rig, name, samples[name].result())
    for name, watcher in watchers.items():
        note_liveness(rig, name, watcher, config, orders.COUNT + exporter.added)
    rig.note_strangers(nodes, "in the end")
    require_takeover(rig, canary_target, list(watchers.values()), list(kiosks.values()))


def note_load(rig: Rig, load: list[Future[None]], replies: Counter[int], verdicts: list[bool]) -> None:
    """A calm wall proves nothing if nobody was using it."""
    failures = [repr(work.exception())[:200] for work in load if work.done()]
    rig.note("Viewers, jobs and kiosks that broke off", len(failures), 0, failures[0] if failures else "")
    unserved = [name for name, count in {"jobs": replies[204], "viewers": len(verdicts)}.items() if not count]
    rig.note("Kinds of user that were never served", len(unserved), 0, ", ".join(unserved))
    statuses = ", ".join(f"{count:,} × {status}" for status, count in sorted(replies.items()))
    rig.note("Pushes answered with neither 204 nor 503", replies.total() - replies[204] - replies[503], 0, statuses)
    rig.note("Wrong answers to viewers", verdicts.count(False), 0, f"of {len(verdicts):,}")


def note_false_takeovers(rig: Rig, name: str, watcher: Watcher, kiosk: Kiosk) -> None:
    watcher.require_stream()
    witnesses = {
        "in /events": list(watcher.takeovers),
        "in the log": watcher.node.logged_takeovers,
        "on the kiosk": list(kiosk.covered_by),
    }
    for place, widgets in witnesses.items():
        kinds = Counter(widget.partition("-")[0] for widget in widgets)
        remark = ", ".join(f"{count} × {kind}" for kind, count in kinds.most_common())
        rig.note(f"False takeovers {place}, node {name}", len(widgets), 0, remark)


def note_liveness(rig: Rig, name: str, watcher: Watcher, config: Json, rows: int) -> None:
    """Nor does a wall that has stopped reading, or that calls everything unknown."""
    widgets = [widget["id"] for board in config["boards"] for widget in board["widgets"]]

    def unwell() -> list[str]:
        healths = {widget: watcher.latest.get(widget, {}).get("health", {}) for widget in widgets}
        ailing = {widget for widget, health in healths.items() if health.get("level") != "ok"}
        is_outdated = watcher.latest.get("orders", {}).get("rows") != rows
        return sorted(ailing | {"orders"} if is_outdated else ailing)

    left = [] if holds_within(TAKEOVER_PATIENCE, lambda: not unwell()) else unwell()
    rig.note(f"Widgets that are not well and current at the end, node {name}", len(left), 0, ", ".join(left[:5]))


def require_takeover(rig: Rig, canary_target: ExitStack, watchers: list[Watcher], kiosks: list[Kiosk]) -> None:
    """A real fault, which each witness that has counted false takeovers must see."""

    def logged() -> int:
        return sum(watcher.node.logged_takeovers.count(CANARY) for watcher in watchers)

    def is_taken_over(watcher: Watcher) -> bool:
        return "takeover" in watcher.latest[CANARY]["health"]

    # One that is left over from a false alarm would prove nothing. It may take a minute to end.
    assert holds_within(90, lambda: not any(map(is_taken_over, watchers))), "a false takeover never ended"
    for kiosk in kiosks:
        kiosk.covered_by = set()
    logged_before, start = logged(), time.monotonic()
    canary_target.close()

    def witnesses() -> list[bool]:
        # Only the node that is first to raise it need log it.
        return [*map(is_taken_over, watchers), *(CANARY in k.covered_by for k in kiosks), logged() > logged_before]

    holds_within(TAKEOVER_PATIENCE, lambda: all(witnesses()))
    remark = f"/events and a kiosk on each node, and the logs; after {time.monotonic() - start:.1f} s"
    rig.note("Witnesses that missed the real fault's takeover", witnesses().count(False), 0, remark)
