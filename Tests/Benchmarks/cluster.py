#!/usr/bin/python3
"""Prints the table of docs/cluster.md: the CPU that a push costs Redis and each node, as nodes are added.

It needs a release build (`deploy/run --version`), or another in VITRINE_PROGRAM, and Debian's redis-server.
"""

import os
import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
os.environ.setdefault("VITRINE_PROGRAM", str(TESTS.parent / ".build/release/vitrine"))
sys.path.insert(0, str(TESTS / "Integration"))

from support.access import ADMIN  # noqa: E402
from support.cluster import Cluster  # noqa: E402
from support.pushing import data  # noqa: E402
from support.web import connect  # noqa: E402

BOARD = "boards: [{id: ops, widgets: [{id: orders, type: number}]}]"
PUSHES, ROUNDS = 3000, 3


def cpu_microseconds(pid: int) -> float:
    return sum(int(task.read_text().split()[0]) for task in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1000


def measure(count: int) -> list[float]:
    """For Redis and then each node. One push follows another, so none shares a read or a write with the next."""
    with tempfile.TemporaryDirectory() as folder, closing(Cluster(Path(folder))) as cluster:
        nodes = cluster.start(BOARD, count) if count else [cluster.add(BOARD)]
        pids = [cluster.redis.process.pid, *(node.process.pid for node in nodes if node.process)]
        connection, _ = connect(nodes[0].url)
        before = [cpu_microseconds(pid) for pid in pids]
        for value in range(1, PUSHES + 1):
            connection.request("POST", "/widgets/orders", b'{"value": %d}' % value, ADMIN)
            with connection.getresponse() as reply:
                assert reply.status == 204, reply.read()
        connection.close()
        assert all(data(node, "orders") == {"value": PUSHES} for node in nodes)
        return [(cpu_microseconds(pid) - start) / PUSHES for pid, start in zip(pids, before, strict=True)]


def main() -> None:
    print("| Nodes | Redis, µs | The node that takes the push, µs | Each other node, µs |\n|---|---:|---:|---:|")
    for count in (0, 1, 2, 3, 5, 8):
        redis, taker, *others = map(statistics.median, zip(*(measure(count) for _ in range(ROUNDS)), strict=True))
        cells = [count or "1, without Redis", f"{redis:.0f}" if count else "", f"{taker:.0f}"]
        print("|", *(f"{cell} |" for cell in [*cells, f"{statistics.mean(others):.0f}" if others else ""]), flush=True)
    print(f"\nMedians of {ROUNDS} rounds of {PUSHES} pushes. Load average: {os.getloadavg()[0]:.1f}.")


main()
