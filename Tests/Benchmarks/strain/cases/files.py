"""Files that are watched, and do not change."""

import time

from .. import walls
from ..rig import Rig, holds_within
from ..watcher import Watcher
from .growth import note_growth

RESTING_SECONDS = 6


def cost_of_resting(rig: Rig, count: int) -> float:
    """In milliseconds of CPU time for each second."""
    (folder := rig.folder / f"{count}-files").mkdir()
    files = [folder / f"{n}.json" for n in range(count)]
    for file in files:
        file.write_text("1")
    widgets = [{"id": f"file-{f.stem}", "type": "number", "source": {"type": "file", "path": str(f)}} for f in files]
    node = rig.serve({"boards": walls.boards(widgets)}, timed_as=f"{count:,} unchanging files")
    watcher = Watcher(rig, node)
    assert not watcher.wait_for_readings(widgets, 60), "not every file was read"
    rig.begin("resting")
    time.sleep(RESTING_SECONDS)
    rig.note_stalls()

    before, start = node.cpu_ms, time.monotonic()
    time.sleep(RESTING_SECONDS)
    cost = (node.cpu_ms - before) / (time.monotonic() - start)

    # Not watching at all would be cheaper still.
    changed, start = range(0, count, count // 20), time.monotonic()
    for n in changed:
        files[n].write_text("22")
    is_noticed = holds_within(30, lambda: all(watcher.latest[f"file-{n}"].get("value") == 22 for n in changed))
    assert is_noticed, "a changed file was not read again"
    rig.note(f"Until changes to 20 of {count:,} files show (ms)", (time.monotonic() - start) * 1000)
    rig.retire(node)
    return cost


def unchanging(rig: Rig) -> None:
    costs = {count: cost_of_resting(rig, count) for count in (200, 2000)}
    rig.note("200 unchanging files (% of a core)", costs[200] / 10)
    rig.note("2,000 unchanging files (% of a core)", costs[2000] / 10, 5)
    note_growth(rig, "files, each second", costs)
