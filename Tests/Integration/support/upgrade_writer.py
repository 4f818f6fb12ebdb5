"""Has a released program write the fixtures of test_upgrade.py, and notes what it then answers.

In Tests/Integration, with Debian 12's Redis, whose snapshots later ones can read:

    python -m support.upgrade_writer PROGRAM
"""

import json
import shutil
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from .access import PASSWORD, cookie_header, earn_claim, sign_in
from .cluster import Redis
from .outside import repository
from .pushing import bearer, data_folder
from .upgrade import ACKNOWLEDGED, DAY, FIXTURES, HOUR, PUSHED, SOURCED, UPSTREAM, WRITTEN, Wall

LOAD = [{"metric": {"instance": f"web-{n}"}, "values": [[WRITTEN - 15, "0.5"], [WRITTEN, str(n)]]} for n in (2, 3)]
TARGETS = [{"metric": {"instance": f"db-{n}"}, "value": [WRITTEN, str(n)]} for n in (0, 1)]
REPLIES = {
    "queue.json": json.dumps({"queues": {"mail": 12}}),
    "depth.txt": "64",
    "sheet.csv": "day;item;price\n2026-03-01;Tea;3,50\n2026-03-02;Café;1.204,25\n",
    "news.xml": "<rss><channel><title>News</title><item><title>Opening</title><link>https://example.com/1</link>"
    "<pubDate>Tue, 03 Mar 2026 08:00:00 GMT</pubDate></item></channel></rss>",
    "api/v1/query_range": json.dumps({"status": "success", "data": {"resultType": "matrix", "result": LOAD}}),
    "api/v1/query": json.dumps({"status": "success", "data": {"resultType": "vector", "result": TARGETS}}),
    "repos/example-0/project-1": json.dumps(repository("Swift", 1)),
}
PUSHES: list[tuple[str, Any]] = [
    ("errors", 3),
    ("backlog", 250),
    ("services", {"items": [{"name": "Shop", "status": "down"}, {"name": "Mail", "status": "up"}]}),
    ("latency", {"p50": 40, "p99": 900}),
    ("queues", {"items": [{"label": "Mail", "value": 300}, {"label": "Print", "value": 2}]}),
    ("stock", {"value": 30, "max": 40, "title": "Dropped later"}),
    ("stock", {"value": 31, "title": None}),
    ("visits", {"points": [{"x": WRITTEN - 60, "y": 5}, {"x": WRITTEN, "y": 8}]}),
    ("buyers", {"items": [{"name": "Zoë", "total": 0.1}, {"name": "東京", "total": 9007199254740991}]}),
    ("note", 'A "quote",\ta tab\nand 🎉'),
    ("stray", -1.5e-7),
    ("forgotten", 1),
    ("cleared", 2),
]
COMMANDS = {
    "Hall": [{"playlist": "lobby"}, {"message": "Fire drill at ten", "for": "2h"}, {"action": "reload"}],
    "Desk": [{"show": "/boards/sourced", "for": "3h"}],
    "Cellar": [{"action": "pause"}, {"name": "Wine cellar"}],
}


def write_history(wall: Wall) -> None:
    """More samples than are kept as they are, so that the next start rolls the oldest up."""
    for age, count in [(40 * DAY, 300), (3 * DAY, 300), (3 * HOUR, 700)]:
        wall.set_time(-age)
        for value in range(count):
            wall.call("POST", "/widgets/orders", value)
            time.sleep(0.002)


def pair(wall: Wall, name: str) -> dict[str, str]:
    screen = wall.open("/kiosk")
    wall.call("POST", "/api/displays", {"code": screen.output("pairing", "code"), "name": name, "playlist": "ops"})
    screen.until(lambda: "board" in screen.kinds and any(event.name == "effect" for event in screen.events))
    screen.send("kiosk", "resize", {"width": 1920, "height": 1080, "scale": 2})
    claim = next(event.data["value"] for event in screen.events if event.name == "effect")
    cookie = cookie_header(wall.request("POST", "/claim", {"claim": claim}).headers["Set-Cookie"])
    screen.close()
    return cookie


def use(wall: Wall, has_users: bool) -> dict[str, Any]:
    """Returns the secrets that people and screens are left with."""
    for widget, body in PUSHES:
        wall.call("POST", f"/widgets/{widget}", body)
    wall.call("DELETE", "/widgets/forgotten")
    wall.call("DELETE", "/api/widgets/cleared/history")
    wall.call("POST", "/widgets/cleared", 3)
    for widget in SOURCED:
        wall.widget(widget, lambda said: said["updatedAt"])
    for widget in ACKNOWLEDGED:
        wall.widget(widget, lambda said: "takeover" in said["health"])
        wall.call("POST", f"/api/widgets/{widget}/acknowledge")

    admin = ("ada", PASSWORD) if has_users else ("", bearer(wall)["Authorization"].removeprefix("Bearer "))
    cookies = {"admin": sign_in(wall, *admin), "signed out": sign_in(wall, *admin)}
    if has_users:
        cookies["viewer"] = sign_in(wall, "vic")
    assert wall.request("POST", "/logout", None, cookies["signed out"]).status == 204
    cookies |= {name: pair(wall, name) for name in ("Hall", "Cellar", "Stolen")}
    start_route = wall.call("POST", "/api/displays", {"name": "Desk", "playlist": "lobby"})["startRoute"]
    for name, commands in COMMANDS.items():
        for command in commands:
            wall.call("POST", f"/api/displays/{name}/commands", command)
    wall.call("DELETE", "/api/displays/Stolen")
    wall.call("POST", "/widgets/errors", 120)

    orders = {"board": {}, "week": {"widgets": ["orders"], "expires": "7d"}, "revoked": {}}
    links = {name: wall.call("POST", "/api/shares", {"board": "sales"} | order) for name, order in orders.items()}
    wall.call("DELETE", f"/api/shares/{links['revoked']['id']}")
    routes = {name: link["url"].removeprefix(wall.url) for name, link in links.items()} | {"Desk": start_route}
    return {"cookies": cookies, "routes": routes, "claim": earn_claim(wall.open("/login"), *admin)}


def write(program: Path, folder: Path, redis: Redis | None, destination: Path) -> None:
    wall = Wall(folder, redis)
    try:
        wall.set_time(-40 * DAY)
        write_history(wall.start(program))
        wall.call("POST", "/widgets/nightly", 1)
        wall.close()

        wall.set_time(0)
        noted = use(wall.start(program), has_users=bool(redis))
        time.sleep(6)  # The release writes history within 5 s.
        noted["widgets"] = {widget: wall.call("GET", f"/api/widgets/{widget}") for widget in PUSHED + SOURCED}
        noted["history"] = {widget: wall.history(widget) for widget in PUSHED + SOURCED}
        noted |= {name: wall.call("GET", f"/api/{name}") for name in ("shares", "displays")}
        noted["takeovers"] = wall.open("/boards/ops", bearer(wall)).output("takeoverBanner", "alerts", bool)
    finally:
        wall.close()

    destination.mkdir(exist_ok=True)
    assert not (data_folder(wall) / "vitrine.db-wal").stat().st_size
    shutil.copy(data_folder(wall) / "vitrine.db", destination)
    if redis:
        redis.run("SAVE")
        shutil.copy(redis.folder / "dump.rdb", destination)
    else:
        shutil.copy(data_folder(wall) / "admin-token", destination)
    lines = [f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in noted.items()]
    (destination / "noted.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main(program: Path, scratch: Path) -> None:
    for name, text in REPLIES.items():
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).write_text(text)
    upstream = ThreadingHTTPServer(UPSTREAM, partial(SimpleHTTPRequestHandler, directory=str(scratch)))
    threading.Thread(target=upstream.serve_forever, daemon=True).start()
    write(program, scratch / "alone", None, FIXTURES / "alone")
    redis = Redis(scratch / "redis")
    try:
        write(program, scratch / "cluster", redis, FIXTURES / "cluster")
    finally:
        redis.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve(), Path(scratch))
