"""Starts each server on loopback, in a folder of its own, on the core that is kept for servers."""

import ctypes
import json
import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SOURCES = Path(__file__).resolve().parent.parent
PROGRAMS = SOURCES.parent.parent / ".build/benchmarks"
SERVER_CORE, LOAD_CORE = min(os.sched_getaffinity(0)), max(os.sched_getaffinity(0))
TOKEN = "a-token-for-the-benchmark-alone"
PEERS = ["Floor", "Nchan", "Node"]


@dataclass
class Server:
    port: int
    pid: int
    started: float

    @property
    def pids(self) -> list[int]:
        children = subprocess.run(["pgrep", "-P", str(self.pid)], capture_output=True, text=True).stdout
        return [self.pid, *map(int, children.split())]

    @property
    def cpu_ms(self) -> float:
        """The time that the threads of the main process have run for, with those that have ended."""
        clock = ctypes.c_int()
        if ctypes.CDLL(None).clock_getcpuclockid(self.pid, ctypes.byref(clock)) != 0:
            raise SystemExit("The server has ended.")
        return time.clock_gettime(clock.value) * 1000

    @property
    def resident_mb(self) -> float:
        return int(Path(f"/proc/{self.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6

    @property
    def peak_mb(self) -> float:
        return int(Path(f"/proc/{self.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Beside the build and not in /tmp, which may be memory: storage should cost what it does on a disk."""
    with tempfile.TemporaryDirectory(dir=PROGRAMS) as name:
        yield Path(name)


@contextmanager
def peer(name: str) -> Iterator[Server]:
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)  # Started by root, nginx's worker runs as another user.
        Path(folder, "nginx.conf").write_text((SOURCES / "nchan.conf").read_text().replace("{{port}}", str(port)))
        command = {
            "Floor": [str(PROGRAMS / "floor"), str(port)],
            "Nchan": ["/usr/sbin/nginx", "-e", "stderr", "-p", f"{folder}/", "-c", "nginx.conf"],
            "Node": ["node", str(SOURCES / "node-server.cjs"), str(port)],
        }[name]
        with running(command, port, Path(folder)) as server:
            time.sleep(0.5)  # nginx listens before it has forked its worker.
            yield server


@contextmanager
def vitrine(
    binary: Path, folder: Path, widgets: list[dict[str, Any]] | None, amend: Callable[[Any], None] = lambda _: None
) -> Iterator[Server]:
    """Serves the board `bench` with those widgets, or the starter for None. `amend` may change the configuration."""
    if widgets is not None:
        amend(configuration := {"boards": [{"id": "bench", "widgets": widgets}]})
        (folder / "vitrine.yaml").write_text(json.dumps(configuration))
    port = free_port()
    command = [str(binary), "serve", "--offline", "--listen", f"127.0.0.1:{port}", "--data", "data"]
    with running(command, port, folder) as server:
        yield server


@contextmanager
def running(command: list[str], port: int, folder: Path) -> Iterator[Server]:
    started = time.perf_counter()
    process = subprocess.Popen(
        ["taskset", "--cpu-list", str(SERVER_CORE), *command],
        cwd=folder,
        env={"PATH": os.environ["PATH"], "VITRINE_TOKEN": TOKEN},
        stdout=subprocess.DEVNULL,
    )
    try:
        while not is_listening(port):
            if process.poll() is not None or time.perf_counter() > started + 30:
                raise SystemExit(f"{command[0]} did not start.")
            time.sleep(0.001)
        yield Server(port, process.pid, started)
    finally:
        process.terminate()
        process.wait()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
