"""Many viewers and one publisher, driven by sse-load: the figures that the peers have too."""

import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .clients import BOARD, Caller
from .servers import PEERS, PROGRAMS, TOKEN, Server, peer, scratch_folder, vitrine

Figures = dict[str, float]

SAMPLES: dict[str, object] = {
    "text": {"text": "All is well"},
    "number": {"value": 42},
    "gauge": {"value": 42, "max": 100},
    "list": {"items": [{"label": "Orders", "value": 42}, {"label": "Returns", "value": 3}]},
}
MARKER = "{{marker}}"
MARKER_LENGTH = 22


def widgets(count: int) -> list[dict[str, str]]:
    """Pushed widgets of four types in turn. The first, `w0`, is a text."""
    return [{"id": f"w{index}", "type": list(SAMPLES)[index % len(SAMPLES)]} for index in range(count)]


@contextmanager
def filled_board(binary: Path, count: int = 12, amend: Callable[[Any], None] = lambda _: None) -> Iterator[Server]:
    with scratch_folder() as folder, vitrine(binary, folder, widgets(count), amend) as server:
        caller = Caller(server)
        for widget in widgets(count):
            caller.push(widget["id"], SAMPLES[widget["type"]])
        yield server


def load(
    name: str, binary: Path, size: int = 200, amend: Callable[[Any], None] = lambda _: None, **options: int
) -> Figures:
    """Runs sse-load with those options against a fresh server, pushing bodies of `size` bytes."""
    padding = size - len(json.dumps({"text": " "})) - MARKER_LENGTH
    body = json.dumps({"text": f"{MARKER} {'x' * padding}"})
    with peer(name) if name in PEERS else filled_board(binary, amend=amend) as server:
        subscribe, publish = ("/sub", "/pub") if name in PEERS else (BOARD, "/widgets/w0")
        reader = {"Authorization": "Bearer reader-0"} if "tokens" in options else {}
        snapshot = 0 if name in PEERS else Caller(server).get(BOARD + "&poll=1", reader).count(b"\n\n")
        command = [str(PROGRAMS / "sse-load"), f"--body={body}", f"--header=Authorization: Bearer {TOKEN}"]
        command += [f"--subscribe=http://127.0.0.1:{server.port}{subscribe}", f"--snapshot={snapshot}"]
        command += [f"--publish=http://127.0.0.1:{server.port}{publish}", "--timeout=180"]
        command += [f"--{option}={value}" for option, value in options.items()]
        command += [f"--pid={pid}" for pid in server.pids]
        run = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if run.returncode != 0:
        raise SystemExit(f"The load on {name} failed: {run.stdout}")
    figures: Figures = json.loads(run.stdout)
    return figures


def audience(name: str, binary: Path) -> Figures:
    """Each push is made once every viewer has the one before."""
    few = load(name, binary, clients=1_000, messages=150)
    many = load(name, binary, clients=10_000, messages=25)
    return {
        "CPU per delivery, 1,000 viewers (µs)": few["cpu_us_per_delivery"],
        "CPU per delivery, 10,000 viewers (µs)": many["cpu_us_per_delivery"],
        "p99 from push to viewer, 1,000 viewers (ms)": few["p99_ms"],
        "p99 from push to viewer, 10,000 viewers (ms)": many["p99_ms"],
        "Memory per viewer after traffic, 1,000 viewers (KiB)": (few["pss_end_kb"] - few["pss_idle_kb"]) / 1_000,
        "Memory per viewer after traffic, 10,000 viewers (KiB)": (many["pss_end_kb"] - many["pss_idle_kb"]) / 10_000,
        "Connecting 1,000 viewers (ms)": few["connect_ms"],
        "Connecting 10,000 viewers (ms)": many["connect_ms"],
    }


def rights(binary: Path) -> Figures:
    """10,000 viewers in 100 groups, each with a board of its own besides, with and without `allow` on every board."""
    groups = [f"reader-{number}" for number in range(100)]

    def run(is_restricted: bool) -> Figures:
        def amend(configuration: Any) -> None:
            configuration["access"] = {
                "tokens": {name: {"secret": name, "read": True, "groups": name} for name in groups}
            }
            configuration["boards"] += [{"id": name} for name in groups]
            for board in configuration["boards"] if is_restricted else []:
                board["allow"] = groups if board["id"] == "bench" else [board["id"]]

        return load("Vitrine", binary, amend=amend, clients=10_000, messages=50, tokens=len(groups))

    # In this order, a machine that slowly gets busier favours neither.
    runs = [run(is_restricted)["cpu_us_per_delivery"] for is_restricted in (False, True, True, False)]
    without, restricted = (runs[0] + runs[3]) / 2, (runs[1] + runs[2]) / 2
    return {
        "CPU per delivery to 100 groups, without allow (µs)": without,
        "CPU per delivery to 100 groups, with allow (µs)": restricted,
        "CPU per delivery with allow, against without (×)": restricted / without,
    }


def burst(name: str, binary: Path) -> Figures:
    """Each push is made once the one before is answered."""
    run = load(name, binary, clients=1_000, messages=200, rate=1_000_000)
    return {"200 pushes, until 1,000 viewers have the last (ms)": run["seconds"] * 1000}


def stalled(name: str, binary: Path) -> Figures:
    """2,000 pushes of 8 KB to 20 viewers, with and without 10 more that never read."""
    calm, run = (load(name, binary, size=8_000, clients=20, messages=2_000, stalled=count) for count in (0, 10))
    return {
        "10 stalled readers: memory gained (MiB)": (run["pss_end_kb"] - run["pss_clients_kb"]) / 1024,
        "10 stalled readers: of that, in the second half (MiB)": (run["pss_end_kb"] - run["pss_halfway_kb"]) / 1024,
        "10 stalled readers: CPU, against none (×)": run["cpu_us_per_delivery"] / calm["cpu_us_per_delivery"],
        "10 stalled readers: the others' p99, against none (×)": run["p99_ms"] / calm["p99_ms"],
    }
