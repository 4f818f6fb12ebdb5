"""A table and a chart of the large file, while it is replaced."""

from pathlib import Path

from support.session import Session

from .. import orders, walls
from ..node import Json, Node
from ..rig import Rig
from ..viewing import wait_for_output

REPLACEMENTS = 3


def wall(file: Path) -> Json:
    return walls.orders_wall(orders.write(file), [walls.ORDERS_TABLE, walls.ORDERS_CHART])


def wait_for_both(viewer: Session, added: int) -> None:
    orders.wait_for_table(viewer, added)
    table = wait_for_output(viewer, "orders", "state", lambda state: state["data"]["rows"] == orders.COUNT + added)
    wanted = "ready", table["updatedAt"]
    wait_for_output(viewer, "amounts", "state", lambda state: (state["phase"], state["updatedAt"]) == wanted)
    wait_for_output(viewer, "amounts", "points", bool)


def replace(rig: Rig, file: Path, nodes: list[Node]) -> None:
    viewers = [node.open("/boards/orders") for node in nodes]
    for added in range(REPLACEMENTS + 1):
        if added:
            rig.begin(f"replacing it ({added} of {REPLACEMENTS})")
            orders.write(file, added)
        for viewer in viewers:
            wait_for_both(viewer, added)
    for node in nodes:
        node.wait_until_idle()
    rig.note_stalls()


def alone(rig: Rig) -> None:
    file = rig.folder / "orders.csv"
    node = rig.serve(wall(file), timed_as="the large file is replaced")
    replace(rig, file, [node])
    rig.note("Peak memory (MB)", node.megabytes("VmHWM"), remark=f"the file has {file.stat().st_size / 1e6:.1f} MB")


def clustered(rig: Rig) -> None:
    file = rig.folder / "orders.csv"
    _, nodes = rig.serve_pair(wall(file), timed_as="the large file is replaced")
    replace(rig, file, list(nodes.values()))
    for name, node in nodes.items():
        rig.note(f"Peak memory, node {name} (MB)", node.megabytes("VmHWM"))
    rig.note_strangers(nodes, "in the end")
