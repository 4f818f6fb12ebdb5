"""What 500 series of history, at a sample a second, write to the disk."""

import random
import time
from collections.abc import Callable
from pathlib import Path

from support.clock import FAKETIME
from support.pushing import push
from support.strain import process_id

from .. import walls
from ..node import Json, Node
from ..rig import Rig
from ..target import changing_figures, target

SERIES = 500
WARM_UP_SECONDS = 5
MOST_BYTES = 300
# Each wait varies, and so does where the measurement cuts a second.
MOST_MISSING_PERCENT = 10
SPEED = 30
SERIES_IN_A_CHART = 100
# Samples are first rolled up at 70 minutes. The 30 minutes after these hold two sweeps.
YOUNG_MINUTES, AGED_MINUTES = 95, 30


def written(node: Node) -> dict[str, int]:
    """`write_bytes` counts whole pages as they become dirty, and `wchar` every write, also to a page that already is.

    Sockets are written with `send`, which neither counts. `wchar` does hold the few bytes that wake the loop.
    """
    lines = (line.split(": ") for line in Path(f"/proc/{process_id(node)}/io").read_text().splitlines())
    return {name: int(count) for name, count in lines if name in ("write_bytes", "wchar")}


def samples(node: Node, widgets: list[Json], span: str) -> list[int]:
    """For each series."""
    replies = (node.request("GET", f"/api/widgets/{widget['id']}/history?{span}").json for widget in widgets)
    return [sum(point["count"] for point in series["points"]) for reply in replies for series in reply["series"]]


def measure(rig: Rig, widgets: list[Json], seconds: int, each_second: Callable[[Node], None]) -> None:
    node = rig.serve({"boards": walls.boards(widgets)}, timed_as=f"{SERIES} series of history")

    def record(duration: int) -> None:
        end = time.monotonic() + duration
        while (left := end - time.monotonic()) > 0:
            each_second(node)
            time.sleep(max(min(left, (end - time.monotonic()) % 1), 0))

    record(WARM_UP_SECONDS)
    rig.begin("recording")
    before, start = written(node), time.time()
    record(seconds)
    after, end = written(node), time.time()
    rig.note_stalls()

    span = f"from={start * 1000:.0f}&to={end * 1000:.0f}"
    counts = samples(node, widgets, span)
    assert sum(counts), "no sample was recorded"
    costs = {name: (after[name] - before[name]) / sum(counts) for name in sorted(after)}
    larger = max(costs, key=lambda name: costs[name])
    both = ", ".join(f"{name} {cost:,.0f}" for name, cost in costs.items())
    rig.note("Bytes written for a sample", costs[larger], MOST_BYTES, f"by {larger} ({both}), over {seconds} s")
    rig.note("Series without a sample", SERIES - sum(map(bool, counts)), 0)
    missing = max(100 - 100 * sum(counts) / (SERIES * seconds), 0)
    rig.note("Samples missing from the history API (%)", missing, MOST_MISSING_PERCENT, f"{sum(counts):,} are there")
    # Samples that were only in memory would have cost nothing so far.
    node.crash_and_restart()
    rig.note("Of those there, lost to `kill -9` (%)", 100 - 100 * sum(samples(node, widgets, span)) / sum(counts))


def polled(rig: Rig, seconds: int) -> None:
    url = rig.cleanup.enter_context(target(rig.folder / "target"))
    widgets = [
        {"id": f"figure-{n}", "type": "number", "source": {"type": "http", "url": f"{url}/figure/{n}", "every": "1s"}}
        for n in range(SERIES)
    ]
    measure(rig, widgets, seconds, lambda _: None)


def pushed(rig: Rig, seconds: int) -> None:
    chance = random.Random(1)

    def report(node: Node) -> None:
        rows = [
            {"name": f"service-{n}", "up": chance.random() > 0.02, "latency": chance.randrange(500)}
            for n in range(SERIES)
        ]
        reply = push(node, "services", {"checks": rows})
        assert reply.status == 204, reply.body

    measure(rig, [{"id": "services", "type": "status", "rows": "checks"}], seconds, report)


def aged(rig: Rig) -> None:
    """All that a sample costs in its life, on a server whose clocks run fast. The figures use all their digits."""
    widgets: list[Json] = [{"id": f"chart-{n}", "type": "chart"} for n in range(SERIES // SERIES_IN_A_CHART)]
    for place, widget in enumerate(widgets):
        first = place * SERIES_IN_A_CHART
        widget |= {"source": "figures", "value": [f"s{n}" for n in range(first, first + SERIES_IN_A_CHART)]}
    source = {"type": "http", "url": rig.cleanup.enter_context(changing_figures(SERIES)), "every": "1s"}
    config = {"sources": {"figures": source}, "boards": walls.boards(widgets)}
    node = rig.serve(config, env={"LD_PRELOAD": FAKETIME, "FAKETIME": f"+0 x{SPEED}"})

    def now() -> int:
        updated: int = node.request("GET", "/api/widgets/chart-0").json["updatedAt"]
        return updated

    time.sleep(YOUNG_MINUTES * 60 / SPEED)
    before, start = written(node), now()
    time.sleep(AGED_MINUTES * 60 / SPEED)
    after, end = written(node), now()
    counts = samples(node, widgets, f"from={start}&to={end}")
    rig.note("Series without a sample", SERIES - sum(map(bool, counts)), 0)
    costs = {name: (after[name] - before[name]) / sum(counts) for name in sorted(after)}
    rate = sum(counts) / SERIES / (end - start) * 1000
    both = ", ".join(f"{name} {cost:,.0f}" for name, cost in costs.items())
    rig.note("Bytes written for a sample", max(costs.values()), MOST_BYTES, f"{both}; {rate:.2f} samples a second")
