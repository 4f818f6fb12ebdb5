"""A viewer presses Retry on a source that is well."""

import time

from .. import walls
from ..rig import Rig

PRESSES = 10


def healthy_command(rig: Rig) -> None:
    source = {"type": "command", "command": ["sh", "-c", "echo run >> runs; echo 1"], "every": "24h"}
    config = {"boards": walls.boards([{"id": "daily", "type": "number", "source": source}])}
    node = rig.serve(config, timed_as="Retry on a healthy command")
    viewer = node.open("/")
    viewer.widget("daily")
    rig.begin("retrying")
    for _ in range(PRESSES):
        reply = viewer.post({"scene": "widget:daily", "name": "retry"})
        # Refusing it is as good as ignoring it.
        assert reply.status in (204, 400, 409), reply.body
        time.sleep(0.5)
    runs = len((node.folder / "runs").read_text().split())
    rig.note("Runs of an `every: 24h` command after its first", runs - 1, 0, f"{PRESSES} presses")
