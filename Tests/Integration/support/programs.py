"""Runs the tools that the tests need."""

import subprocess
from pathlib import Path
from typing import Any


def output_of(*command: str | Path, stderr: int = subprocess.PIPE, **options: Any) -> str:
    """The standard output of a command, which must succeed."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=stderr, text=True, **options)
    assert done.returncode == 0, done.stdout + (done.stderr or "")
    return str(done.stdout)
