"""One board in one page."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page

from .server import Server


def widget(kind: str, name: str | None = None, **keys: Any) -> dict[str, Any]:
    return {"id": name or kind, "type": kind} | {key.replace("_", "-"): value for key, value in keys.items()}


class Board:
    """Its widgets read one file, unless they say `source=None`."""

    def __init__(self, serve: Callable[[str], Server], page: Page, file: Path) -> None:
        self.serve, self.page, self.file = serve, page, file

    def open(self, data: Any, *widgets: dict[str, Any], **settings: Any) -> Locator:
        self.write(data)
        self.server = self.serve(self.configuration(*widgets, **settings))
        self.page.goto(f"{self.server.url}/boards/main")
        return self[widgets[0]["id"]]

    def configuration(self, *widgets: dict[str, Any], **settings: Any) -> str:
        filled = [{key: value for key, value in ({"source": "data"} | w).items() if value is not None} for w in widgets]
        sources = {"data": {"type": "file", "path": str(self.file)}}
        return json.dumps({"sources": sources, "boards": [{"id": "main", "widgets": filled}]} | settings)

    def write(self, data: Any) -> None:
        draft = self.file.with_suffix(".next")
        draft.write_text(data if isinstance(data, str) else json.dumps(data))
        draft.replace(self.file)

    def __getitem__(self, name: str) -> Locator:
        return self.page.locator(f'[data-scene="widget:{name}"]')
