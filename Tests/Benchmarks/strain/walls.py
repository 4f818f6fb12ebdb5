"""The parts of configurations that several cases use."""

from pathlib import Path

from .node import Json

WIDGETS_ON_A_BOARD = 100
ORDERS_TABLE = {"id": "orders", "type": "table", "source": "orders"}
ORDERS_CHART = {"id": "amounts", "type": "chart", "source": "orders", "x": "placed", "value": "amount"}


def boards(widgets: list[Json]) -> list[Json]:
    starts = range(0, len(widgets), WIDGETS_ON_A_BOARD)
    return [{"id": f"from-{start}", "widgets": widgets[start : start + WIDGETS_ON_A_BOARD]} for start in starts]


def orders_wall(file: Path, widgets: list[Json], *other_boards: Json) -> Json:
    """The board `orders` has those widgets, and the source of that name reads the file."""
    return {
        "sources": {"orders": {"type": "file", "path": str(file)}},
        "boards": [{"id": "orders", "widgets": widgets}, *other_boards],
    }


def check(url: str, number: int, every: int) -> Json:
    """Each has an address of its own, since identical sources are fetched as one."""
    return {"type": "check", "url": f"{url}/{number}", "every": f"{every}s"}


def check_widgets(url: str, count: int, every: int) -> list[Json]:
    return [
        {"id": f"check-{n}", "type": "status", "source": check(url, n, every), "takeover": True} for n in range(count)
    ]


def widget_of_checks(url: str, count: int, every: int) -> Json:
    checks = [{"name": f"service-{n}"} | check(f"{url}/service", n, every) for n in range(count)]
    return {"id": "services", "type": "status", "checks": checks, "takeover": True}


def jq_widgets(url: str, count: int, every: int) -> list[Json]:
    """The widget `jq-N` shows N."""
    source = {"type": "http", "url": url, "every": f"{every}s"}
    return [{"id": f"jq-{n}", "type": "number", "source": source | {"jq": f".n - 1000 + {n}"}} for n in range(count)]
