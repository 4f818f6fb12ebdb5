"""Runs probe.py beside a server, and says when its longest stall was."""

import json
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from support.web import PATIENCE


@dataclass
class Stall:
    milliseconds: float
    remark: str


class StallMeter:
    """Made before its server starts, so that it hears the first answer."""

    def __init__(self, port: int, *, is_clustered: bool) -> None:
        probe = Path(__file__).with_name("probe.py")
        command = [sys.executable, "-I", str(probe), str(port), "continue" if is_clustered else "healthz"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.process.stdout.readline()
        self.started = time.monotonic()
        self.phases = [(self.started, "starting")]

    def follow(self, pid: int) -> None:
        print(pid, file=self.process.stdin, flush=True)

    def begin(self, phase: str) -> None:
        self.phases.append((time.monotonic(), phase))

    def stop(self) -> Stall:
        try:
            result = json.loads(self.process.communicate(timeout=PATIENCE)[0])
        finally:
            self.process.kill()
        assert "seconds" in result and "error" not in result, f"the probe failed: {result.get('error', 'no answer')}"
        middle = result["start"] + result["seconds"] / 2
        phase = next(name for start, name in reversed(self.phases) if start <= middle)
        busy = "" if result["busy"] is None else f", {result['busy'] * 1000:,.0f} ms of it running"
        when = f"while {phase}, at {result['start'] - self.started:.1f} s"
        first = f"first answer at {result['first_answer'] - self.started:.1f} s"
        return Stall(result["seconds"] * 1000, f"{when}{busy}; {first}")
