"""A server whose costs can be read."""

import json
import shlex
import signal
import time
from pathlib import Path
from typing import Any

from benchmark import servers
from support.access import ENV
from support.server import Server
from support.strain import memory, process_id
from support.web import free_port

Json = dict[str, Any]


class Node(Server):
    def __init__(self, folder: Path, config: Json, env: dict[str, str]) -> None:
        super().__init__(folder, json.dumps(config), ENV | env)
        self.port = free_port()
        self.address = f"127.0.0.1:{self.port}"
        self.launcher = folder / "launch"

    def launch(self, program: Path, descriptors: int | None = None) -> None:
        # The shell sets the hard limit too, to which the server would otherwise raise its own.
        limit = f"ulimit -n {descriptors}\n" if descriptors else ""
        self.launcher.write_text(f'#!/bin/sh -e\n{limit}exec {shlex.quote(str(program))} "$@" --data data\n')
        self.launcher.chmod(0o755)
        self.start(self.launcher)

    def crash_and_restart(self) -> None:
        self.stop(signal.SIGKILL)
        self.start(self.launcher)

    @property
    def cpu_ms(self) -> float:
        """Of all its threads, and none of its children."""
        return servers.Server(self.port, process_id(self), 0).cpu_ms

    def megabytes(self, kind: str) -> float:
        return memory(self, kind) / 1e6

    @property
    def logged_takeovers(self) -> list[str]:
        """A widget's id for each time that it took over."""
        lines = (line.partition(" has taken the wall over") for line in self.log.splitlines())
        return [before.split()[-1] for before, words, _ in lines if words]

    def wait_until_idle(self) -> None:
        """So that work which follows an answer, such as storing and freeing, is counted. It gives up after 30 s."""
        for _ in range(60):
            before = self.cpu_ms
            time.sleep(0.5)
            if self.cpu_ms - before < 75:
                return
