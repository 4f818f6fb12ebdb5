"""Sources that queue for the one connection to a slow GitHub."""

import time

from support.outside import Outside, write_invented_data

from .. import walls
from ..rig import Rig
from ..watcher import Watcher

SOURCES = 20
PATIENCE = 60
REPOSITORY = "example-0/project-1"


def slow_pulls(rig: Rig) -> None:
    github = Outside(write_invented_data(rig.folder / "github"))
    rig.cleanup.callback(github.close)
    # More than a source's limit, so that counting them takes a second request.
    github.server.recordings.github["pulls"] = [
        {"number": n, "title": f"Change {n}", "html_url": f"https://github.com/{REPOSITORY}/pull/{n}"}
        for n in range(1, 13)
    ]
    github.control("delay", seconds=0.6)
    source = {"type": "github", "query": "pulls", "repository": REPOSITORY}
    widgets = [{"id": f"pulls-{n}", "type": "list", "source": source | {"branch": f"b{n}"}} for n in range(SOURCES)]
    # With a token, the rate limit is not what holds them up.
    env = github.env | {"GITHUB_TOKEN": "a-token-for-the-stand-in"}
    node = rig.serve({"boards": walls.boards(widgets)}, timed_as=f"{SOURCES} GitHub sources", env=env)
    start, watcher = time.monotonic(), Watcher(rig, node)
    without = watcher.wait_for_readings(widgets, PATIENCE)
    if not without:
        rig.note("Until all have a value (s)", time.monotonic() - start, remark=f"{len(github.requests())} requests")
    rig.note(f"Sources without a value after {PATIENCE} s", without, 0)
    watcher.note_alarms("Sources that failed")
