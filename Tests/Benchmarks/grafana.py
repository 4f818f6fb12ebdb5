#!/usr/bin/env python3
"""What Grafana dashboards cost: loading a folder of them, and showing one to a viewer and to a hundred.

    grafana.py VITRINE FOLDER [--board ID]

Prints one JSON object. Prometheus is a stand-in that fills the whole range, with eight series for a query by device.
Run it with .build/venv/bin/python, which Tests/run makes. Everything stays on loopback, and ends within about 100 s.
"""

import argparse
import json
import math
import re
import socket
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit
from urllib.request import urlopen

from playwright.sync_api import sync_playwright

VIEWERS, WATCHED_SECONDS = 100, 70

# Gives the time of the first frame in which no card is loading, and every chart has its axis.
DRAWN = """() => new Promise((resolve) => {
  const look = () => {
    const cards = [...document.querySelectorAll(".widget")];
    const isDrawn = (card) =>
      card.querySelector(".widget-placeholder").hidden &&
      (!card.querySelector(".chart") || card.querySelector(".chart-y"));
    cards.length > 0 && cards.every(isDrawn) ? resolve(Date.now()) : requestAnimationFrame(look);
  };
  look();
  setTimeout(() => resolve(Number.NaN), 30000);
})"""


class Prometheus(ThreadingHTTPServer):
    request_queue_size = 128
    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.queries: list[str] = []
        self.last_answer = 0.0
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    server: Prometheus

    def do_GET(self) -> None:
        asked = dict(parse_qsl(urlsplit(self.path).query))
        body = json.dumps({"status": "success", "data": self.answer(asked) if "query" in asked else ["node"]}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
        self.server.last_answer = time.time()

    def answer(self, asked: dict[str, str]) -> object:
        self.server.queries.append(asked["query"])
        names = range(8 if re.search("network|filesystem", asked["query"]) else 1)
        labels = [{"device": f"device-{n}", "mountpoint": f"/{n}"} for n in names]
        if "step" not in asked:
            return {"resultType": "vector", "result": [{"metric": one, "value": [time.time(), "50"]} for one in labels]}
        start, end, step = (int(float(asked[key].rstrip("s"))) for key in ("start", "end", "step"))
        values = [[t, repr(50 + 30 * math.sin(t / 900))] for t in range(start, end + 1, step)]
        return {"resultType": "matrix", "result": [{"metric": one, "values": values} for one in labels]}

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def serving(program: str, folder: Path, prometheus: Prometheus) -> Iterator[tuple[str, int]]:
    """Its URL and its process id, once it has answered."""
    with tempfile.TemporaryDirectory() as data:
        own = ["--offline", "--listen", "127.0.0.1:0", "--data", data]
        command = [
            program,
            *own,
            "--grafana",
            str(folder),
            "--prometheus",
            f"http://127.0.0.1:{prometheus.server_port}",
        ]
        with subprocess.Popen(
            command, cwd=data, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            try:
                assert server.stdout
                url = server.stdout.readline().split()[-1]
                urlopen(url).close()
                yield url, server.pid
            finally:
                server.terminate()


@contextmanager
def viewer(url: str, route: str) -> Iterator[None]:
    def read() -> None:
        with suppress(OSError):
            while connection.recv(1 << 16):
                pass

    with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as connection:
        connection.sendall(f"GET /live?route={route} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        threading.Thread(target=read, daemon=True).start()
        yield


def seconds_to_start(program: str, folder: Path) -> float:
    prometheus, start = Prometheus(), time.monotonic()
    with serving(program, folder, prometheus):
        return time.monotonic() - start


def seconds_to_draw(program: str, folder: Path, board: str) -> float:
    with serving(program, folder, prometheus := Prometheus()) as (url, _), sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path="/usr/bin/chromium", args=[only_loopback])
        page = browser.new_page(viewport={"width": 1920, "height": 1080})
        page.goto(f"{url}boards/{board}")
        return float(page.evaluate(DRAWN)) / 1000 - prometheus.last_answer


def costs(program: str, folder: Path, board: str) -> dict[str, dict[str, float]]:
    """The servers run at once, so that the same steps fall into the time in which they are watched."""
    alone = folder / f"{board}.json"
    cases = {"one_viewer": (alone, 1), "many_viewers": (alone, VIEWERS), "whole_folder": (folder, VIEWERS)}
    with ExitStack() as stack:
        stand_ins = {name: Prometheus() for name in cases}
        servers = {name: stack.enter_context(serving(program, cases[name][0], stand_ins[name])) for name in cases}
        for name, (url, _) in servers.items():
            for _ in range(cases[name][1]):
                stack.enter_context(viewer(url, f"/boards/{board}"))
        time.sleep(WATCHED_SECONDS)
        return {
            name: {"queries": len(set(one.queries)), "requests": len(one.queries), "peak_mb": peak_mb(servers[name][1])}
            for name, one in stand_ins.items()
        }


def peak_mb(pid: int) -> int:
    return round(int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("vitrine", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--board", default="node-exporter-full")
    args = parser.parse_args()
    program, folder = str(args.vitrine.resolve()), args.folder.resolve()
    figures = {
        "start_s": round(statistics.median(seconds_to_start(program, folder) for _ in range(5)), 2),
        "drawn_after_last_answer_s": round(
            statistics.median(seconds_to_draw(program, folder, args.board) for _ in range(3)), 2
        ),
    }
    print(json.dumps(figures | costs(program, folder, args.board)))


if __name__ == "__main__":
    main()
