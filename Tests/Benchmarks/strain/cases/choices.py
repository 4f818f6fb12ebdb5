"""Viewers who choose among a board's hosts and ranges, and what that costs Prometheus and everyone else."""

import selectors
import statistics
import threading
import time
from collections.abc import Callable

from support.session import Session

from ..figures import LONGEST_PUSH_MS
from ..node import Json, Node
from ..prometheus import Prometheus, prometheus
from ..rig import Rig
from ..viewing import read_event, wait_for_output
from .viewers import PULSE, push_delays

HOSTS = 10_000
CROWD = 1000
INTERVAL = 2
LONGEST_CLICK_MS = 20
# A session takes 200 Inputs a second.
STEP_SECONDS = 1 / 180
KINDS = ["chart"] * 3 + ["number"] * 3


def serve(rig: Rig, upstream: Prometheus, timed_as: str, *, repeats: int = 0) -> Node:
    """A board of three charts and three numbers, and an alarm; with `repeats`, once for each of that many hosts."""
    source = {"type": "prometheus", "url": upstream.url, "every": f"{30 if repeats else INTERVAL}s"}
    widgets: list[Json] = [
        {"id": f"w{n}", "type": kind, "title": "$host", "history": False}
        | {"source": source | {"query": f'slow{n}{{instance="$host"}}'}}
        for n, kind in enumerate(KINDS)
    ]
    alarm = {"id": "alarm", "type": "number", "critical": "> 1", "takeover": True}
    # Reading thousands of options again moves the memory's peak, which would pass for growth.
    hosts = source | {"query": f"hosts:{repeats or HOSTS}", "every": "1h"}
    board: Json = {"id": "fleet", "range": "1h", "variables": {"host": {"source": hosts, "field": "instance"}}}
    if repeats:
        board["variables"]["host"] |= {"all": True, "default": "host-0"}
        board["sections"] = [{"title": "$host", "repeat": "host", "widgets": widgets}]
    else:
        board["widgets"] = [*widgets, alarm | {"source": source | {"query": 'alarm{instance="$host"}'}}]
    return rig.serve({"boards": [board, {"id": "calm", "widgets": [PULSE]}]}, timed_as=timed_as)


def see(viewer: Session, host: str) -> None:
    for n, kind in enumerate(KINDS):
        wait_for_output(viewer, f"w{n}", "state", lambda state: (state["title"], state["phase"]) == (host, "ready"))
        if kind == "chart":
            wait_for_output(viewer, f"w{n}", "points", bool)


def choose(viewer: Session, name: str, value: Json) -> None:
    reply = viewer.post({"scene": "controls:fleet", "name": name, "value": value})
    assert reply.status == 204, reply.body


def drain(rig: Rig, viewers: list[Session]) -> None:
    """Reads what they are sent and drops it."""

    def read() -> None:
        with selectors.DefaultSelector() as selector:
            for viewer in viewers:
                selector.register(viewer.stream.reply, selectors.EVENT_READ, viewer.stream.reply)
            while not rig.ending.is_set():
                for key, _ in selector.select(0.1):
                    key.data.fp.read1(1 << 20)

    rig.in_background(read)


def crowd(rig: Rig) -> None:
    with prometheus() as upstream:
        node = serve(rig, upstream, "")
        holder, clicker = (node.open("/boards/fleet?var-host=host-2") for _ in range(2))
        see(clicker, "host-2")
        drain(rig, [holder])
        before = node.megabytes("VmRSS")
        viewers = [node.open("/boards/fleet?var-host=host-1") for _ in range(CROWD)]
        drain(rig, viewers)
        node.wait_until_idle()
        rig.note("Memory for one of them (kB)", (node.megabytes("VmRSS") - before) * 1000 / CROWD)

        upstream.queries.clear()
        time.sleep(20 * INTERVAL)
        asked = sum(count for query, count in upstream.queries.items() if "host-1" in query)
        # Intervals vary by a twentieth.
        rig.note(f"Queries for each widget and interval, {CROWD} viewers", asked / len(KINDS + ["alarm"]) / 20, 1.05)

        clicks = []
        for click in range(1000):
            host, start = f"host-{1 + click % 2}", time.monotonic()
            choose(clicker, "choose", {"variable": "host", "values": [host]})
            see(clicker, host)
            clicks.append((time.monotonic() - start) * 1000)
            time.sleep(0.01)
        remark = f"median {statistics.median(clicks):.1f} ms"
        rig.note("Click to Outputs, p99 (ms)", statistics.quantiles(clicks, n=100)[98], LONGEST_CLICK_MS, remark)


def step_through(rig: Rig, node: Node, upstream: Prometheus, what: str, step: Callable[[Session, int], None]) -> None:
    viewer = node.open("/boards/fleet")
    see(viewer, "host-0")
    drain(rig, [viewer])
    done = threading.Event()
    pushes = rig.in_background(lambda: push_delays(node, done))
    upstream.queries.clear()
    memory, start = [], time.monotonic()
    rig.begin(f"stepping through {what}")
    for number in range(1, HOSTS):
        due = time.monotonic() + STEP_SECONDS
        step(viewer, number)
        if number % 100 == 0:
            memory.append(node.megabytes("VmRSS"))
        time.sleep(max(due - time.monotonic(), 0))
    done.set()
    early, late = statistics.median(memory[10:30]), statistics.median(memory[-20:])
    rig.note(f"Memory after {HOSTS} {what}, over 2,000 (x)", late / early, 1.05, f"{early:.1f} to {late:.1f} MB")
    rig.note(f"A push meanwhile, {what}, p99 (ms)", statistics.quantiles(pushes.result(), n=100)[98], LONGEST_PUSH_MS)
    expected = (time.monotonic() - start) / INTERVAL
    missed = max(expected * 0.95 - 1 - upstream.queries['alarm{instance="host-0"}'], 0)
    rig.note(f"Fetches that the default's alarm missed, {what}", missed, 0)


def stepping(rig: Rig) -> None:
    def next_host(viewer: Session, number: int) -> None:
        choose(viewer, "choose", {"variable": "host", "values": [f"host-{number}"]})

    def next_range(viewer: Session, number: int) -> None:
        choose(viewer, "setRange", {"from": f"now-{3600 + 2 * number}s", "to": f"now-{number + 60}s"})

    with prometheus() as upstream:
        node = serve(rig, upstream, "a viewer steps through choices and ranges")
        step_through(rig, node, upstream, "choices", next_host)
        step_through(rig, node, upstream, "ranges", next_range)
        rig.note("False takeovers", len(node.logged_takeovers), 0)


def abandoning(rig: Rig) -> None:
    with prometheus() as upstream:
        node = serve(rig, upstream, "a viewer abandons slow queries")
        viewer = node.open("/boards/fleet")
        see(viewer, "host-0")
        drain(rig, [viewer])
        upstream.delay = 3
        for number in [*range(1, 1000), 0]:
            choose(viewer, "choose", {"variable": "host", "values": [f"host-{number}"]})
            time.sleep(0.02)
        remark = f"{upstream.cancelled} were cancelled"
        time.sleep(upstream.delay - 0.5)
        rig.note("Abandoned queries that ran to their end", upstream.waited_out, 0, remark)
        assert upstream.cancelled > 1000, "too few queries were seen"


def large_fleet(rig: Rig) -> None:
    with prometheus() as upstream:
        node = serve(rig, upstream, "a viewer opens 1,000 copies", repeats=500)
        viewer = node.open("/boards/fleet")
        wait_for_output(viewer, "w0~host-0", "state", lambda state: state["phase"] == "ready")
        rig.begin("choosing All")
        start = time.monotonic()
        choose(viewer, "choose", {"variable": "host", "values": ["$__all"]})
        ready: set[str] = set()
        while len(ready) < 1000 - len(KINDS):
            read_event(viewer)
            ready |= {scene for (scene, name), value in viewer.outputs.items() if name == "state" and value["data"]}
            viewer.outputs.clear()
        rig.note("From choosing All of 500 hosts until 1,000 widgets have data (s)", time.monotonic() - start)
