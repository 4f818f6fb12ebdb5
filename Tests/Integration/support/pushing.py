"""What a job that pushes, and a script that monitors, do."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from .server import Server
from .web import Reply, connect

BOARD = """
boards:
  - id: ops
    widgets:
      - {id: errors, type: number, critical: "> 100"}
      - {id: depth, type: number, source: {type: command, command: [echo, '{"depth": 12, "unseen": 1}']}, value: depth}
"""


def data_folder(server: Server) -> Path:
    return server.folder / ".local/state/vitrine"


def bearer(server: Server) -> dict[str, str]:
    token = server.env.get("VITRINE_TOKEN") or (data_folder(server) / "admin-token").read_text().strip()
    return {"Authorization": f"Bearer {token}"}


def push(server: Server, widget: str, body: Any) -> Reply:
    return server.request("POST", f"/widgets/{widget}", body, bearer(server))


def data(server: Server, widget: str) -> dict[str, Any] | None:
    """A widget's data without the server's own keys, or None if there is no such widget."""
    reply = server.request("GET", f"/api/widgets/{widget}")
    if reply.status == 404:
        return None
    return {key: value for key, value in reply.json.items() if key not in ("id", "updatedAt", "health")}


@contextmanager
def events(server: Server, query: str = "") -> Iterator[Iterator[dict[str, Any]]]:
    """Opens /events, and reads no more of it than the caller takes."""
    connection, target = connect(f"{server.url}/events{query}")
    connection.request("GET", target)
    with closing(connection), connection.getresponse() as reply:
        assert reply.status == 200
        yield (json.loads(line.removeprefix(b"data: ")) for line in reply if line.startswith(b"data: "))


def metrics(server: Server) -> dict[str, float]:
    lines = server.request("GET", "/metrics").body.decode().splitlines()
    return {name: float(value) for name, value in (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))}
