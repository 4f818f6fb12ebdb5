"""Gives a case its servers and threads, takes its figures, and ends it in time whatever the server does."""

import argparse
import os
import resource
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TypeVar

from benchmark.servers import PROGRAMS, scratch_folder
from support.cluster import Redis, nodes_seen_by
from support.server import CHECKOUT
from support.strain import process_id

from .figures import LONGEST_STALL_MS, Figure, text
from .node import Json, Node
from .stalls import StallMeter

T = TypeVar("T")


class Overtime(BaseException):
    """Not an Exception, so that nothing which tolerates a failed request swallows it."""


class Rig:
    def __init__(self, case: str, program: Path, folder: Path, cleanup: ExitStack) -> None:
        self.case, self.program, self.folder, self.cleanup = case, program, folder, cleanup
        self.figures: list[Figure] = []
        self.nodes: list[Node] = []
        self.meters: dict[str, StallMeter] = {}
        self.threads: list[threading.Thread] = []
        self.ending = threading.Event()

    def note(self, name: str, value: float, target: float | None = None, remark: str = "") -> None:
        print(f"{self.case}: {name}: {text(value)} {remark}", file=sys.stderr)
        self.figures.append(Figure(self.case, name, value, target, remark))

    def serve(
        self, config: Json, *, timed_as: str = "", descriptors: int | None = None, env: dict[str, str] | None = None
    ) -> Node:
        """With `timed_as`, its longest stall from now until `note_stalls` is a figure under those words."""
        self.nodes.append(node := Node(self.folder / f"server-{len(self.nodes)}", config, env or {}))
        if timed_as:
            self.meters[timed_as] = StallMeter(node.port, is_clustered="cluster" in config)
        node.launch(self.program, descriptors)
        if timed_as:
            self.meters[timed_as].follow(process_id(node))
        return node

    def serve_pair(self, config: Json, *, timed_as: str = "") -> tuple[Redis, dict[str, Node]]:
        redis = Redis(self.folder / f"redis-{len(self.nodes)}")
        self.cleanup.callback(redis.kill)
        config = config | {"cluster": {"redis": redis.url}}
        nodes = {
            name: self.serve(config, timed_as=timed_as and f"{timed_as}, node {name}", env={"VITRINE_NODE": name})
            for name in "ab"
        }
        return redis, nodes

    def note_strangers(self, nodes: dict[str, Node], when: str) -> None:
        """Not while anything is measured, since /metrics has lines for each source."""
        strangers = sum(nodes_seen_by(node) != len(nodes) for node in nodes.values())
        self.note(f"Nodes that do not see each other {when}", strangers, 0)

    def begin(self, phase: str) -> None:
        for meter in self.meters.values():
            meter.begin(phase)

    def note_stalls(self) -> None:
        """Ends the probing. It costs the server CPU time, so that is measured only afterwards."""
        for name in list(self.meters):
            stall = self.meters.pop(name).stop()
            self.note(f"Longest stall, {name} (ms)", stall.milliseconds, LONGEST_STALL_MS, stall.remark)

    def in_background(self, work: Callable[[], T]) -> Future[T]:
        """The work must end once `ending` is set and the servers have gone."""
        future: Future[T] = Future()

        def run() -> None:
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)

        self.threads.append(thread := threading.Thread(target=run, daemon=True))
        thread.start()
        return future

    def retire(self, *nodes: Node) -> None:
        for node in nodes:
            if node.process and (status := node.stop(signal.SIGKILL)) != -signal.SIGKILL:
                self.note("Servers that ended by themselves", 1, 0, f"status {status}: {node.log[-200:]}")

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        try:
            yield
        except (Exception, Overtime, SystemExit) as error:
            self.note("Could not be finished", 1, 0, f"{type(error).__name__}: {error}"[:300])

    def dismantle(self) -> None:
        while self.meters:
            with self.noting_failure():
                self.note_stalls()
        self.ending.set()
        self.retire(*self.nodes)
        deadline = time.monotonic() + 10
        for thread in self.threads:
            thread.join(max(deadline - time.monotonic(), 0))
        for node in self.nodes:
            node.close()


def run(case: str, work: Callable[[Rig], None], program: Path, seconds: float) -> list[Figure]:
    """A case that fails, or takes longer than `seconds`, gives the figures that it has so far, and a miss."""

    def give_up(*_: object) -> None:
        raise Overtime(f"it took over {seconds:.0f} s")

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    # A thread that times a push must not wait long for another's turn to end.
    sys.setswitchinterval(0.0005)
    signal.signal(signal.SIGALRM, give_up)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    PROGRAMS.mkdir(parents=True, exist_ok=True)
    with scratch_folder() as folder, ExitStack() as cleanup:
        rig = Rig(case, program, folder, cleanup)
        try:
            with rig.noting_failure():
                signal.alarm(round(seconds))
                work(rig)
        finally:
            signal.alarm(0)
            rig.dismantle()
    return rig.figures


def add_program_option(parser: argparse.ArgumentParser) -> None:
    def program(path: str) -> Path:
        if not os.access(path, os.X_OK):
            raise argparse.ArgumentTypeError(f"{path} is no program; `deploy/run --version` builds a release")
        return Path(path).resolve()

    default = os.environ.get("VITRINE_PROGRAM", str(CHECKOUT / ".build/release/vitrine"))
    parser.add_argument("--program", type=program, default=default, help="the build (VITRINE_PROGRAM, or the release)")


def holds_within(seconds: float, condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True
