"""The large file, what viewers ask of it, and the right answers."""

import csv
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmark.reading import orders
from support.session import Session

from .node import Json
from .viewing import wait_for_output

COUNT = 218_000
CITIES = ["Antwerp", "Bristol", "Hamburg", "Lisbon", "Toulouse", "Vilnius"]
SORT_KEYS: dict[str, Callable[[str], float | str]] = {
    "amount": lambda cell: float(cell.strip("$").replace(",", "")),
    "customer": lambda cell: int(cell.split()[1]),
    "items": int,
    "placed": str,
}


@cache
def content() -> str:
    """With a city for each order, it comes to 15 MB."""
    header, *lines = orders(COUNT).splitlines()
    chance = random.Random(2)
    return f"{header},city\n" + "".join(f"{line},{chance.choice(CITIES)}\n" for line in lines)


@cache
def rows() -> dict[str, dict[str, str]]:
    return {row["order"]: row for row in csv.DictReader(content().splitlines())}


def write(file: Path, added: int = 0) -> Path:
    """Replaces the file as an export does. No question matches the added rows, so they change no answer."""
    times = (f"2026-01-01 {n // 60 % 24:02}:{n % 60:02}" for n in range(added))
    more = "".join(f"NEW-{n},{time},Customer 1,open,1,$1.00,Lisbon\n" for n, time in enumerate(times))
    draft = file.with_suffix(".next")
    draft.write_text(content() + more)
    return draft.replace(file)


@dataclass(frozen=True)
class Question:
    """A filter of two words, each of which only one column can hold, and a sort."""

    prefix: str
    status: str
    column: str

    @classmethod
    def numbered(cls, number: int) -> "Question":
        """The first 600 all differ, and each has over a page of rows."""
        return cls(f"ORD-{10 + number % 200}", ["paid", "open", "refunded"][number % 3], [*SORT_KEYS][number % 4])

    @property
    def filter(self) -> str:
        return f"{self.prefix} {self.status}"

    def pose(self, viewer: Session) -> None:
        """Its column must not be the viewer's last one, since a second click would turn the order round."""
        inputs = {"filter": self.filter, "sort": self.column}
        reply = viewer.post([{"scene": "widget:orders", "name": name, "value": v} for name, v in inputs.items()])
        assert reply.status == 204, reply.body

    def answer(self, viewer: Session) -> Json:
        asked = self.filter, {"column": self.column, "descending": False}
        page: Json = wait_for_output(viewer, "orders", "page", lambda page: (page["filter"], page["sort"]) == asked)
        return page

    def ask(self, viewer: Session) -> Json:
        self.pose(viewer)
        return self.answer(viewer)

    def is_answered_by(self, page: Json) -> bool:
        """Rows that tie may come in any order."""
        keys = {
            order: SORT_KEYS[self.column](row[self.column])
            for order, row in rows().items()
            if order.startswith(self.prefix) and row["status"] == self.status
        }
        shown = dict.fromkeys(row["cells"][0] for row in page["rows"])
        return page["total"] == len(keys) and [keys.get(order) for order in shown] == sorted(keys.values())[:25]


def wait_for_table(viewer: Session, added: int = 0) -> None:
    wait_for_output(viewer, "orders", "page", lambda page: page["total"] == COUNT + added)


def wait_for_rows(viewer: Session) -> None:
    wait_for_output(viewer, "orders", "page", lambda page: page["rows"])
