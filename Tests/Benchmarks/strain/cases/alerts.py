"""How soon an alert reaches a webhook past a crowd of viewers, and what a thousand checks cost."""

import json
import selectors
import socket
import statistics
import time

from benchmark import servers
from benchmark.clients import viewers
from support.pushing import metrics, push
from support.tls import Certificates

from .. import walls
from ..node import Json
from ..rig import Rig
from ..target import target

VIEWERS, ALERTS, ON_THE_BOARD = 1000, 300, 12
CHECKS, EVERY, ROUNDS = 1000, 30, 3


def next_delivery(listener: socket.socket) -> tuple[float, Json]:
    """When the request was whole, and its body."""
    connection = listener.accept()[0]
    with connection, connection.makefile("rb") as request:
        headers = dict(line.lower().partition(b":")[::2] for line in iter(request.readline, b"\r\n"))
        body, arrival = request.read(int(headers[b"content-length"])), time.perf_counter()
        connection.sendall(b"HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n")
    return arrival, json.loads(body)


def to_the_webhook(rig: Rig) -> None:
    """Each push raises an alert of a new row, and changes a card and the takeover's banner for every viewer."""
    listener = rig.cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))
    listener.settimeout(10)
    hook = {"type": "webhook", "url": f"http://127.0.0.1:{listener.getsockname()[1]}/"}
    widgets = [{"id": f"w{n}", "type": "status", "notify": "hook", "takeover": True} for n in range(ON_THE_BOARD)]
    node = rig.serve({"notifiers": {"hook": hook}, "boards": [{"id": "bench", "widgets": widgets}]})
    waits, received = [], 0
    with viewers(servers.Server(node.port, 0, 0), VIEWERS) as crowd, selectors.DefaultSelector() as readable:
        for viewer in crowd:
            readable.register(viewer.socket, selectors.EVENT_READ, viewer.socket)
        for number in range(ALERTS):
            row, start = f"row-{number}", time.perf_counter()
            push(node, f"w{number % ON_THE_BOARD}", {"checks": [{"name": row, "up": False}]})
            # The rows that have left are resolved in between, and may be ahead of it in the outbox.
            while (delivery := next_delivery(listener))[1]["row"] != row:
                pass
            waits.append((delivery[0] - start) * 1000)
            while ready := readable.select(0.02):
                received += sum(len(key.data.recv(1 << 20)) for key, _ in ready)
        rig.note("Viewers that were lost", VIEWERS - metrics(node)["vitrine_viewers"], 0)
    rig.note("Bytes to each viewer for each alert", received / VIEWERS / ALERTS)
    rig.note("From a push to the webhook's request, median (ms)", statistics.median(waits))
    rig.note("From a push to the webhook's request, p99 (ms)", statistics.quantiles(waits, n=100)[98], 100)


def measure_checks(rig: Rig, which: str, widgets: list[Json]) -> None:
    # A system's policy may prefer a curve that costs several times what OpenSSL's own choice does.
    node = rig.serve({"boards": walls.boards(widgets)}, env={"OPENSSL_CONF": "/dev/null"})

    def fetches() -> float:
        return sum(count for name, count in metrics(node).items() if name.startswith("vitrine_source_fetches"))

    time.sleep(EVERY / 2)
    before, cpu_ms = fetches(), node.cpu_ms
    time.sleep(EVERY * ROUNDS)
    rig.note(f"Share of a core, {which} (%)", (node.cpu_ms - cpu_ms) / (EVERY * ROUNDS) / 10, 5)
    rig.note(f"Peak memory, {which} (MB)", node.megabytes("VmHWM"), 100)
    rig.note(f"Checks not made, {which}", max(CHECKS * ROUNDS - (fetches() - before), 0), 0)
    rig.note(f"False alerts, {which}", len(node.request("GET", "/api/alerts?range=1h").json), 0)
    rig.retire(node)


def in_widgets(url: str, size: int, keys: Json) -> list[Json]:
    checks = [{"name": f"service-{n}"} | walls.check(url, n, EVERY) | keys for n in range(CHECKS)]
    starts = range(0, CHECKS, size)
    return [{"id": f"w{n}", "type": "status", "notify": [], "checks": checks[n : n + size]} for n in starts]


def many_checks(rig: Rig) -> None:
    url = rig.cleanup.enter_context(target(rig.folder / "target"))
    measure_checks(rig, "1,000 widgets of one check", walls.check_widgets(url, CHECKS, EVERY))
    measure_checks(rig, "one widget of 1,000 checks", in_widgets(url, CHECKS, {}))


def many_secure_checks(rig: Rig) -> None:
    certificates = Certificates(rig.folder)
    certificates.make("site")
    url = rig.cleanup.enter_context(target(rig.folder / "target", (certificates.pem("site"), certificates.key("site"))))
    keys = {"ca": certificates.pem("site")}
    measure_checks(rig, "40 widgets of 25 checks over TLS", in_widgets(url, 25, keys))
