"""Just enough of a viewer and a publisher to set a scene, or to time one exchange."""

import json
import socket
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from typing import Any

from .servers import TOKEN, Server

PATIENCE = 120
BOARD = "/live?route=/boards/bench"


class Caller:
    """Makes requests over one connection."""

    def __init__(self, server: Server) -> None:
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)

    def get(self, path: str, headers: dict[str, str] | None = None) -> bytes:
        self.connection.request("GET", path, headers=headers or {})
        return self.reply()

    def push(self, widget: str, data: object) -> None:
        self.send(f"/widgets/{widget}", data, {"Authorization": f"Bearer {TOKEN}"})
        self.reply()

    def send(self, path: str, data: object, headers: dict[str, str]) -> None:
        body = json.dumps(data, separators=(",", ":")).encode()
        self.connection.request("POST", path, body, {"Content-Type": "application/json", **headers})

    def reply(self) -> bytes:
        response = self.connection.getresponse()
        body = response.read()
        if response.status >= 300:
            raise SystemExit(f"The server answered {response.status}: {body.decode()}")
        return body


class Viewer:
    """One session, open once its hello has arrived."""

    def __init__(self, server: Server, path: str) -> None:
        self.socket = socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE)
        self.socket.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n\r\n".encode())
        self.lines = self.socket.makefile("rb")
        self.session = str(self.wait_for('"session"')["session"])

    def wait_for(self, text: str) -> Any:
        """The data of the next event that holds `text`."""
        for line in self.lines:
            if line.startswith(b"data: ") and text.encode() in line:
                return json.loads(line.removeprefix(b"data: "))
        raise SystemExit(f"The stream ended before {text}.")

    def close(self) -> None:
        self.lines.close()
        self.socket.close()


@contextmanager
def viewers(server: Server, count: int, path: str = BOARD) -> Iterator[list[Viewer]]:
    with ExitStack() as stack:
        yield [stack.enter_context(closing(Viewer(server, path))) for _ in range(count)]
