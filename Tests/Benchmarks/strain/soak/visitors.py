"""Those who use the wall all through the soak."""

import random
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from support.pushing import push
from support.session import Session

from .. import orders
from ..node import Json, Node
from ..orders import Question
from ..rig import Rig
from ..viewing import read_event

PUSH_INTERVAL = 0.5
REPLACEMENT_INTERVAL = 45


def keep_pushing(rig: Rig, node: Node, widgets: list[Json], replies: Counter[int]) -> None:
    """Each node has a job of its own for the same ids, so that a node that is held makes no push late."""
    while not rig.ending.wait(PUSH_INTERVAL):
        for widget in widgets:
            replies[push(node, widget["id"], replies.total() % 100).status] += 1


def keep_visiting(rig: Rig, nodes: list[Node], seed: int, verdicts: list[bool]) -> None:
    """Comes, asks a few questions, and leaves, now and then without waiting for the last answer."""
    chance = random.Random(seed)
    while not rig.ending.wait(chance.uniform(1, 5)):
        with closing(Session(chance.choice(nodes).url, "/boards/orders")) as viewer:
            # A table without rows has no column to sort by.
            orders.wait_for_rows(viewer)
            first = chance.randrange(600)
            *answered, abandoned = map(Question.numbered, range(first, first + chance.randint(2, 4)))
            for question in answered:
                verdicts.append(question.is_answered_by(question.ask(viewer)))
                rig.ending.wait(chance.uniform(1, 5))
            if chance.random() < 0.5:
                abandoned.pose(viewer)


class Exporter:
    """Replaces the large file, with one more row each time."""

    def __init__(self, rig: Rig, file: Path) -> None:
        self.rig, self.file = rig, file
        self.added = 0

    def run(self, end: float) -> None:
        while time.monotonic() + REPLACEMENT_INTERVAL < end and not self.rig.ending.wait(REPLACEMENT_INTERVAL):
            orders.write(self.file, self.added + 1)
            self.added += 1


class Kiosk:
    """A screen that plays every board, and remembers which widgets have covered it."""

    def __init__(self, node: Node) -> None:
        self.session = node.open("/kiosk/all")
        self.covered_by: set[str] = set()

    def run(self) -> None:
        while True:
            read_event(self.session)
            alerts = self.session.outputs.get((self.session.scene_id("takeover"), "alerts"), [])
            self.covered_by = self.covered_by | {alert["id"] for alert in alerts}
