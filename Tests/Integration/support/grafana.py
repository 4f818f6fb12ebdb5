"""Small Grafana dashboards, written for the tests."""

import json
import os
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# A folder of real dashboards, which are not the project's to keep.
PUBLIC = Path(os.environ.get("VITRINE_DASHBOARDS", "/nonexistent"))


def panel(kind: str, *queries: str, target: Json | None = None, **keys: Any) -> Json:
    targets = [{"refId": name, "expr": query} | (target or {}) for name, query in zip("ABCD", queries, strict=False)]
    return {"type": kind, "title": kind, "targets": targets} | keys


def dashboard(*panels: Json, height: int = 8, **keys: Any) -> Json:
    """Its panels are numbered from 1, and stand two abreast."""
    placed = [
        {"id": n + 1, "gridPos": {"x": n % 2 * 12, "y": n // 2 * height, "w": 12, "h": height}} | one
        for n, one in enumerate(panels)
    ]
    return {"title": "Test", "time": {"from": "now-5m", "to": "now"}, "panels": placed} | keys


def save(path: Path, content: Json | str) -> Path:
    """Replaces the file as an editor does."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(".draft")
    draft.write_text(content if isinstance(content, str) else json.dumps(content))
    return draft.replace(path)
