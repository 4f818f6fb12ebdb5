"""Debian's Prometheus, scraping node exporters on loopback."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from .web import eventually, free_port, request

COLLECTORS = ["cpu", "diskstats", "filesystem", "loadavg", "meminfo", "stat", "uname"]


@contextmanager
def running(folder: Path, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
    with (folder / f"{arguments[0]}.log").open("ab") as log:
        process = subprocess.Popen(arguments, cwd=folder, env={"PATH": os.environ["PATH"]}, stdout=log, stderr=log)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


class Fleet:
    """`jobs` names each job's hosts, which become their `instance` labels."""

    def __init__(self, folder: Path, jobs: dict[str, list[str]]) -> None:
        self.stack = ExitStack()
        self.exporters: dict[str, subprocess.Popen[bytes]] = {}
        configs = [
            {"job_name": job, "static_configs": [self.export(folder, host) for host in hosts]}
            for job, hosts in jobs.items()
        ]
        (folder / "config.yml").write_text(json.dumps({"global": {"scrape_interval": "1s"}, "scrape_configs": configs}))
        address = f"127.0.0.1:{free_port()}"
        self.url = f"http://{address}"
        files = ["--config.file=config.yml", "--storage.tsdb.path=data"]
        self.stack.enter_context(running(folder, "prometheus", f"--web.listen-address={address}", *files))

    def export(self, folder: Path, host: str) -> dict[str, Any]:
        address = f"127.0.0.1:{free_port()}"
        flags = ["--collector.disable-defaults", *(f"--collector.{name}" for name in COLLECTORS)]
        command = ["prometheus-node-exporter", f"--web.listen-address={address}", *flags]
        self.exporters[host] = self.stack.enter_context(running(folder, *command))
        return {"targets": [address], "labels": {"instance": host}}

    def await_samples(self) -> None:
        """Until every host has two, which a rate needs, before the last whole second."""

        def are_in() -> bool:
            with suppress(OSError, ValueError):
                return len(self.query("count_over_time(node_load1[1m] offset 1s) > 1")) == len(self.exporters)
            return False

        eventually(are_in, "the first scrapes")

    def query(self, query: str, **parameters: Any) -> list[Any]:
        route = "query_range" if "step" in parameters else "query"
        reply = request("GET", f"{self.url}/api/v1/{route}?{urlencode({'query': query} | parameters)}")
        return list(reply.json["data"]["result"])

    def close(self) -> None:
        self.stack.close()
