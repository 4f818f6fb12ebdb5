"""The server's CPU time for one job at a given size. At ten times the size, linear growth costs ten times as much."""

from pathlib import Path

from .alone import TABLE, rows
from .clients import Caller, viewers
from .fanout import Figures, filled_board, widgets
from .servers import scratch_folder, vitrine


def at_scale(binary: Path, scale: int) -> Figures:
    pushing, restarting = pushed_ids(binary, 1_000 * scale)
    return {
        "200 viewers open a board of 12 widgets (ms)": board(binary, 12 * scale),
        "200 viewers open a board of 100 widgets (ms)": board(binary, 100 * scale),
        "10 pushes of 1,000 table rows to 20 viewers (ms)": table(binary, 1_000 * scale),
        "Pushing 1,000 new ids while their board is open (ms)": pushing,
        "Starting with 1,000 pushed ids (ms)": restarting,
    }


def board(binary: Path, count: int) -> float:
    with filled_board(binary, count) as server:
        before = server.cpu_ms
        with viewers(server, 200):
            return server.cpu_ms - before


def table(binary: Path, count: int) -> float:
    with scratch_folder() as folder, vitrine(binary, folder, [TABLE]) as server, viewers(server, 20) as audience:
        caller, before = Caller(server), server.cpu_ms
        for version in range(10):
            caller.push("rows", rows(count, version))
            for viewer in audience:
                viewer.wait_for(f'"item 0",{version}]')
        return server.cpu_ms - before


def pushed_ids(binary: Path, count: int) -> tuple[float, float]:
    with scratch_folder() as folder:
        with vitrine(binary, folder, widgets(1)) as server, viewers(server, 1, "/live?route=/boards/pushed"):
            caller, before = Caller(server), server.cpu_ms
            for index in range(count):
                caller.push(f"id{index}", {"value": index})
            pushing = server.cpu_ms - before
        with vitrine(binary, folder, widgets(1)) as server:
            Caller(server).get("/")
            return pushing, server.cpu_ms
