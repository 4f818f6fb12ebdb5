"""Paired displays that connect in batches, as after a power cut."""

import time
from urllib.parse import quote

from support.access import ADMIN
from support.strain import close_all, dial, head, read_until

from .. import walls
from ..node import Node
from ..rig import Rig
from .growth import note_growth

BATCH = 50


def pair(node: Node, number: int) -> str:
    reply = node.request("POST", "/api/displays", {"name": f"Screen {number}", "playlist": "all"}, ADMIN)
    assert reply.status == 201, reply.body
    return str(reply.json["startRoute"])


def connect(rig: Rig, count: int, timed_as: str = "") -> tuple[float, list[float]]:
    """Returns the server's CPU time and each batch's wait, in milliseconds."""
    node = rig.serve({"boards": walls.boards([{"id": "pulse", "type": "number"}])}, timed_as=timed_as)
    rig.begin("pairing")
    requests = [head(f"GET /live?route={quote(pair(node, number), safe='')}") for number in range(count)]
    node.wait_until_idle()
    rig.begin("they connect")
    before, waits = node.cpu_ms, []
    for first in range(0, count, BATCH):
        start = time.monotonic()
        screens = [dial(node, request) for request in requests[first : first + BATCH]]
        rig.cleanup.callback(close_all, screens)
        for screen in screens:
            read_until(screen, b'"widget:pulse"')
        waits.append((time.monotonic() - start) * 1000)
    node.wait_until_idle()
    cost = node.cpu_ms - before
    rig.note_stalls()
    online = sum(display["online"] for display in node.request("GET", "/api/displays", headers=ADMIN).json)
    assert online == count, f"{online} of {count} displays are online"
    rig.retire(node)
    return cost, waits


def in_batches(rig: Rig) -> None:
    _, waits = connect(rig, 10 * BATCH, timed_as=f"{10 * BATCH} displays in batches of {BATCH}")
    rig.note("The first batch's wait (ms)", waits[0])
    rig.note("The last batch's wait (ms)", waits[-1])
    note_growth(rig, "displays", {count: connect(rig, count)[0] for count in (BATCH, 10 * BATCH)})
