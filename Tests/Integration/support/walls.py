"""Every example, the starter and a wall of awkward content, running with all that they read."""

import json
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from .access import ENV
from .fleet import Fleet
from .house import House
from .outside import Outside, write_invented_data
from .pushing import push
from .server import CHECKOUT, Server, run

AUDIT = (Path(__file__).parent / "layout.js").read_text()
LONG = "Donaudampfschifffahrtsgesellschaftskapitänsmützenreinigung"
RIGHT_TO_LEFT = "מכירות לפי אזור (2027) ברבעון האחרון של השנה"
NAMES = [LONG, RIGHT_TO_LEFT, "إجمالي المبيعات", "東京第一データセンター", *(f"Host {n}" for n in range(26))]


def awkward_widgets() -> list[tuple[dict[str, Any], Any]]:
    """Each with what is pushed to it."""
    rows = [{"label": name, "value": 1234.5 * (n + 1), "detail": name} for n, name in enumerate(NAMES)]
    checks = [{"name": name, "up": n % 9 != 8, "latency": 12 * n, "detail": LONG} for n, name in enumerate(NAMES)]
    figures = {"items": [{"label": row["label"], "value": row["value"]} for row in rows[:12]]}
    points = [{"time": 1_800_000_000_000 + n * 60_000} | dict.fromkeys(NAMES[:9], n) for n in range(20)]
    return [
        ({"type": "number", "title": LONG, "unit": "EUR", "caption": LONG, "critical": "> 5"}, 123456789.25),
        ({"type": "number", "title": RIGHT_TO_LEFT, "unit": "seconds", "icon": "🔥"}, 93784),
        ({"type": "gauge", "title": LONG, "unit": "bytes/s", "max": 2e9, "warning": "> 5"}, 1234567890),
        ({"type": "number", "icon": "DB"}, {"value": "Waiting for the night shift"}),
        ({"type": "list", "title": RIGHT_TO_LEFT, "size": "1x2", "icons": {"host*": "server"}}, {"items": rows}),
        ({"type": "status", "size": "1x2"}, {"items": checks}),
        ({"type": "table", "title": LONG, "size": "2x2"}, {"rows": rows}),
        ({"type": "bars", "size": "1x1"}, figures),
        ({"type": "number", "each": True, "size": "2x1"}, figures),
        ({"type": "text", "title": LONG}, {"text": LONG}),
        ({"type": "pie", "size": "2x1"}, figures),
        ({"type": "chart", "title": LONG, "size": "2x1"}, {"points": points}),
    ]


def start_awkward(folder: Path, settings: str) -> Server:
    widgets = [keys | {"id": f"w{n}"} for n, (keys, _) in enumerate(awkward_widgets())]
    boards = [{"id": "awkward", "title": LONG, "widgets": widgets}]
    server = Server(
        folder, f"title: {RIGHT_TO_LEFT}\nboards: {json.dumps(boards, ensure_ascii=False)}\n{settings}", ENV
    )
    server.start()
    for n, (_, value) in enumerate(awkward_widgets()):
        assert push(server, f"w{n}", value).status == 204
    return server


@contextmanager
def all_walls(folder: Path, settings: str = "") -> Iterator[dict[str, Server]]:
    """By their names. `settings` is added to each configuration, but for a key that it has already."""
    with ExitStack() as stack:
        examples = Path(shutil.copytree(CHECKOUT / "deploy/examples", folder / "examples"))
        assert run(examples, "init", "--config", "starter.yaml").returncode == 0
        house = stack.enter_context(House())
        outside = stack.enter_context(closing(Outside(write_invented_data(folder / "outside"))))
        fleet = stack.enter_context(closing(Fleet(folder, {"node": ["alpha", "beta"]})))
        own = {"PROMETHEUS": fleet.url, "PROMETHEUS_URL": fleet.url, "SITE_URL": f"{fleet.url}/-/healthy"}
        env = ENV | house.environment | outside.env | own
        fleet.await_samples()
        walls = {"awkward": stack.enter_context(closing(start_awkward(folder / "awkward", settings)))}
        for file in sorted(examples.glob("*.yaml")):
            # The homelab checks this machine's own ports, which are not the tests' to call.
            text = file.read_text().replace('"localhost:22"', f'"{urlsplit(fleet.url).netloc}"')
            text = text.replace('"http://localhost"', f'"{fleet.url}/missing"')
            lines = [line for line in settings.splitlines() if f"\n{line.split(':')[0]}:" not in text]
            file.write_text("\n".join([text, *lines]))
            server = Server(folder / file.stem, env=env | {"VITRINE_CONFIG": str(file)})
            walls[file.stem] = stack.enter_context(closing(server.start()))
        yield walls


def boards_of(server: Server) -> list[str]:
    return [board["id"] for board in server.request("GET", "/api/boards").json if board["id"] != "pushed"]
