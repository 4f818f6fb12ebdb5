"""A real Prometheus that holds some hours of an invented shop's metrics."""

import math
import random
import subprocess
import time
from collections.abc import Callable, Iterator
from itertools import accumulate

from ..cluster import accepts
from ..fleet import running
from ..web import eventually, free_port, request
from .studio import Studio

STEP = 15
# Minutes before the picture. They run on past it, so that no series stops while it is being made.
MINUTES = [seconds / 60 for seconds in range(210 * 60, -10 * 60, -STEP)]
SERVICES = {"pages": 420, "api": 310, "search": 170, "checkout": 90}
# Each host's usual CPU, memory and disk.
HOSTS = {
    "web-1": (0.42, 0.55, 0.38),
    "web-2": (0.47, 0.58, 0.41),
    "web-3": (0.36, 0.49, 0.35),
    "db-1": (0.63, 0.81, 0.78),
    "db-2": (0.24, 0.72, 0.66),
    "cache-1": (0.14, 0.64, 0.17),
}
BOUNDS = [0.015, 0.025, 0.04, 0.06, 0.1, 0.15, 0.25, 0.4, 0.6, 1, math.inf]


def bump(ago: float, middle: float, width: float) -> float:
    return math.exp(-(((ago - middle) / width) ** 2))


def wandering(name: str, usual: float, swing: float = 0.25) -> list[float]:
    luck = random.Random(name)
    phase = luck.uniform(0, 6)
    drift = list(accumulate(MINUTES, lambda last, _: 0.95 * last + luck.gauss(0, 0.13), initial=0.0))
    return [usual * (1 + swing * (0.7 * math.sin(ago / 19 + phase) + drift[n])) for n, ago in enumerate(MINUTES)]


def shaped(values: list[float], factor: Callable[[float], float]) -> list[float]:
    return [value * factor(ago) for value, ago in zip(values, MINUTES, strict=True)]


def counter(rates: list[float]) -> list[float]:
    return list(accumulate(max(rate, 0) * STEP for rate in rates))


def busyness(ago: float) -> float:
    return 1 - ago / 480 + 0.4 * bump(ago, 115, 18)


def shop() -> Iterator[tuple[str, list[float]]]:
    for service, usual in SERVICES.items():
        rates = shaped(wandering(service, usual), busyness)
        failures = shaped(wandering(f"{service} 500", usual), lambda ago: 0.003 + 0.012 * bump(ago, 70, 7))
        yield f'http_requests_total{{service="{service}",code="200"}}', counter(rates)
        yield f'http_requests_total{{service="{service}",code="500"}}', counter(failures)
    medians = shaped(wandering("latency", 0.06), lambda ago: 1 + 3.5 * bump(ago, 70, 12) + bump(ago, 115, 18))
    for bound in BOUNDS:
        rates = [450 * (1 + math.erf(math.log(bound / median) / 1.1)) for median in medians]
        yield f'http_request_duration_seconds_bucket{{le="{bound if bound < math.inf else "+Inf"}"}}', counter(rates)
    for method, usual_rate in {"Card": 0.19, "Wallet": 0.1, "Invoice": 0.05, "Voucher": 0.02}.items():
        yield f'orders_total{{method="{method}"}}', counter(shaped(wandering(method, usual_rate), busyness))


def nodes() -> Iterator[tuple[str, list[float]]]:
    outages = {"web-3": (62, 78), "db-2": (140, 149)}
    for host, (cpu, memory, disk) in HOSTS.items():
        own = f'job="node",instance="{host}"'
        busy = shaped(wandering(host, cpu, 0.18), busyness)
        end, start = outages.get(host, (0, 0))
        yield f"up{{{own}}}", [float(not end < ago < start) for ago in MINUTES]
        yield f'node_cpu_seconds_total{{{own},mode="idle"}}', counter([1 - share for share in busy])
        yield f"node_load1{{{own}}}", [4 * share for share in busy]
        yield f"node_memory_MemTotal_bytes{{{own}}}", [2.0**34] * len(MINUTES)
        yield f"node_memory_MemAvailable_bytes{{{own}}}", wandering(f"{host} memory", (1 - memory) * 2**34, 0.08)
        yield f"node_filesystem_size_bytes{{{own}}}", [5e11] * len(MINUTES)
        yield f"node_filesystem_avail_bytes{{{own}}}", [5e11 * (1 - disk)] * len(MINUTES)


def prometheus(studio: Studio, seconds_ago: float = 0) -> str:
    """Gives its address. `seconds_ago` is how far the wall's clock is behind."""
    folder, port, now = studio.folder / "prometheus", free_port(), int(time.time() - seconds_ago)
    folder.mkdir()
    lines = [
        f"{name} {value} {now - round(ago * 60)}\n"
        for name, values in [*shop(), *nodes()]
        for ago, value in zip(MINUTES, values, strict=True)
    ]
    (folder / "samples").write_text("".join(lines) + "# EOF\n")
    (folder / "prometheus.yml").write_text("{}")
    fill = ["promtool", "tsdb", "create-blocks-from", "openmetrics", "samples", "data"]
    subprocess.run(fill, cwd=folder, check=True, capture_output=True)
    files = ["--config.file=prometheus.yml", "--storage.tsdb.path=data"]
    studio.enter_context(running(folder, "prometheus", f"--web.listen-address=127.0.0.1:{port}", *files))
    url = f"http://127.0.0.1:{port}"
    eventually(lambda: accepts(port) and request("GET", f"{url}/-/ready").status == 200, "Prometheus")
    return url
