"""A stand-in for Prometheus that counts its queries, and can keep them waiting until they are given up."""

import json
import select
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from .node import Json


class Prometheus(ThreadingHTTPServer):
    """`hosts:N` lists N instances. Queries that start with `slow` wait for `delay` seconds."""

    request_queue_size = 1024

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.delay = 0.0
        self.lock = threading.Lock()
        self.queries: Counter[str] = Counter()
        self.cancelled = self.waited_out = 0


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1
    server: Prometheus

    def do_GET(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        asked = dict(parse_qsl(body or urlsplit(self.path).query))
        with self.server.lock:
            self.server.queries[asked["query"]] += 1
        if asked["query"].startswith("slow") and self.server.delay and self.is_given_up():
            self.close_connection = True
            return
        reply = listing(int(asked["query"][6:])) if asked["query"].startswith("hosts:") else answer(asked)
        self.send_response(200)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_POST = do_GET

    def is_given_up(self) -> bool:
        has_hung_up = bool(select.select([self.connection], [], [], self.server.delay)[0])
        with self.server.lock:
            self.server.cancelled += has_hung_up
            self.server.waited_out += not has_hung_up
        return has_hung_up

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def finish(self) -> None:
        with suppress(ConnectionError):
            super().finish()

    def log_message(self, *_: object) -> None:
        pass


def success(result: list[Json]) -> bytes:
    return json.dumps({"status": "success", "data": {"resultType": "vector", "result": result}}).encode()


@cache
def listing(count: int) -> bytes:
    return success([{"metric": {"instance": f"host-{n}"}, "value": [0, "1"]} for n in range(count)])


def answer(asked: dict[str, str]) -> bytes:
    if "step" not in asked:
        return success([{"metric": {}, "value": [0, "1"]}])
    times = range(int(asked["start"]), int(asked["end"]) + 1, int(asked["step"]))
    return success([{"metric": {}, "values": [[time, str(time % 97)] for time in times]}])


@contextmanager
def prometheus() -> Iterator[Prometheus]:
    with Prometheus() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
