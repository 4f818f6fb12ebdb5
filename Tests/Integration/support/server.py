"""Runs the real `vitrine` program, always offline and in a folder of its own."""

import os
import re
import signal
import subprocess
import textwrap
from pathlib import Path
from typing import Any

from .session import Session
from .web import PATIENCE, Reply, eventually, request

CHECKOUT = Path(__file__).resolve().parents[3]
PROGRAM = Path(os.environ.get("VITRINE_PROGRAM", CHECKOUT / ".build/debug/vitrine")).resolve()


def environment(folder: Path, extra: dict[str, str] | None = None) -> dict[str, str]:
    """Nothing of the developer's own, such as a GitHub token, reaches the program."""
    return {"PATH": os.environ["PATH"], "HOME": str(folder), "VITRINE_OFFLINE": "1"} | (extra or {})


def run(
    folder: Path, *arguments: str, env: dict[str, str] | None = None, stdin: str = ""
) -> subprocess.CompletedProcess[str]:
    """Runs a command to its end."""
    return subprocess.run(
        [PROGRAM, "--offline", *arguments],
        cwd=folder,
        env=environment(folder, env),
        input=stdin,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


class Server:
    """A server that keeps its address, configuration and data across restarts."""

    def __init__(self, folder: Path, config: str | None = None, env: dict[str, str] | None = None) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.env = env or {}
        self.address = "127.0.0.1:0"
        self.process: subprocess.Popen[bytes] | None = None
        self.sessions: list[Session] = []
        if config is not None:
            self.configure(config)

    @property
    def url(self) -> str:
        return f"http://{self.address}"

    @property
    def log(self) -> str:
        """Standard output and error since the last start."""
        return (self.folder / "server.log").read_text()

    def configure(self, config: str) -> None:
        """Replaces the file as an editor does."""
        (self.folder / "next.yaml").write_text(textwrap.dedent(config))
        (self.folder / "next.yaml").replace(self.folder / "vitrine.yaml")

    def start(self, program: Path = PROGRAM) -> "Server":
        with (self.folder / "server.log").open("wb") as log:
            self.process = process = subprocess.Popen(
                [program, "--offline", "--listen", self.address],
                cwd=self.folder,
                env=environment(self.folder, self.env),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

        def announced() -> re.Match[str] | None:
            assert process.poll() is None, f"the server ended: {self.log}"
            return re.search(r" is at http://([^/\s]+)", self.log)

        self.address = eventually(announced, "the server's URL")[1]
        return self

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Returns the exit status."""
        assert self.process, "the server is not running"
        process, self.process = self.process, None
        process.send_signal(how)
        try:
            return process.wait(PATIENCE)
        finally:
            process.kill()

    def close(self) -> None:
        """Ends everything, and fails if the server had crashed or does not stop cleanly."""
        for session in self.sessions:
            session.close()
        if self.process:
            assert self.stop() == 0, self.log

    def request(self, method: str, path: str, body: Any = None, headers: dict[str, str] | None = None) -> Reply:
        return request(method, self.url + path, body, headers)

    def open(self, route: str = "/", headers: dict[str, str] | None = None) -> Session:
        self.sessions.append(Session(self.url, route, headers))
        return self.sessions[-1]

    def run(self, *arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        """Runs another command as the same user in the same folder."""
        return run(self.folder, *arguments, env=self.env, stdin=stdin)
