"""The figures that only Vitrine has."""

import re
import statistics
import subprocess
import time
from pathlib import Path
from urllib.request import Request, urlopen

from .clients import Caller, viewers
from .fanout import Figures, widgets
from .servers import scratch_folder, vitrine

TABLE = {"id": "rows", "type": "table"}

PUBLIC = Path(__file__).parents[3] / "Public"
FOLDERS_OF_THE_STARTER = ["charts", "figures"]


def rows(count: int, version: int = 0) -> object:
    return {"rows": [{"id": index, "name": f"item {index}", "version": version} for index in range(count)]}


def inputs(binary: Path) -> Figures:
    """Turns the pages of a table for longer than the time between pings, so that a round of those is included."""
    with scratch_folder() as folder, vitrine(binary, folder, [*widgets(11), TABLE]) as server:
        caller = Caller(server)
        caller.push("rows", rows(100))
        with viewers(server, 5_001) as (*_, viewer):
            delays = []
            for turn in range(2_000):
                page = 2 - turn % 2
                start = time.perf_counter()
                caller.send(f"/live/{viewer.session}", {"scene": "widget:rows", "name": "showPage", "value": page}, {})
                viewer.wait_for(f'"page":{page},')
                delays.append((time.perf_counter() - start) * 1000)
                caller.reply()
                time.sleep(0.006)  # A session takes 200 Inputs a second.
    return {
        "Input to Output beside 5,000 idle viewers, median (ms)": statistics.median(delays),
        "Input to Output beside 5,000 idle viewers, p99 (ms)": statistics.quantiles(delays, n=100)[98],
    }


def footprint(binary: Path) -> Figures:
    with scratch_folder() as folder, vitrine(binary, folder, None) as server:
        page = Caller(server).get("/").decode()
        first_page = (time.perf_counter() - server.started) * 1000
        addresses = re.findall(r'"(assets/[^"]+\.(?:js|css))"', page)
        for kind in FOLDERS_OF_THE_STARTER:
            scripts = (PUBLIC / kind).glob("*.js")
            addresses += [f"assets/{kind}/{name}" for name in ["styles.css", *(script.name for script in scripts)]]
        served = sum(compressed_size(f"http://127.0.0.1:{server.port}/{address}") for address in addresses)
        time.sleep(2)
        subprocess.run(["strip", "-o", folder / "stripped", binary], check=True)
        return {
            "Start to first page, with a new data folder (ms)": first_page,
            "Idle resident memory with the starter (MB)": server.resident_mb,
            "Stripped binary (MB)": (folder / "stripped").stat().st_size / 1e6,
            "The JS and CSS of the starter's first board, as served (KB)": served / 1e3,
        }


def compressed_size(url: str) -> int:
    with urlopen(Request(url, headers={"Accept-Encoding": "gzip"})) as response:
        return len(response.read())
