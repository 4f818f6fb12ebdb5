"""A wall of real checks with some outages behind it and some under way, to photograph."""

import json
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from .access import ADMIN, ENV
from .pushing import push
from .receivers import Webhook
from .server import Server

GROUPS = {"Shop": "Public", "API": "Public", "Search": "Public", "Mail": "Office", "Wiki": "Office"}


@contextmanager
def troubled_wall(folder: Path) -> Iterator[Server]:
    with ExitStack() as stack:
        sites = {name: stack.enter_context(closing(Webhook())) for name in GROUPS}
        checks = [
            {"name": name, "group": group, "type": "check", "url": sites[name].url, "body": {}, "every": "500ms"}
            for name, group in GROUPS.items()
        ]
        services = {"id": "services", "type": "status", "style": "rows", "size": "4x3", "range": "1m", "notify": []}
        disk = {"id": "disk", "type": "gauge", "unit": "percent", "critical": "> 95", "notify": []}
        boards = [{"id": "status", "widgets": [services | {"checks": checks}]}, {"id": "storage", "widgets": [disk]}]
        server = stack.enter_context(closing(Server(folder, json.dumps({"boards": boards}), ENV).start()))
        for seconds, name, status in [(15, "API", 502), (6, "API", 204), (10, "Mail", 503), (3, "Mail", 204)]:
            time.sleep(seconds)
            sites[name].status = status
        push(server, "disk", 97)
        server.request("POST", "/api/silences", {"widgets": ["disk"], "for": "2h", "reason": "Resizing"}, ADMIN)
        time.sleep(20)
        sites["Search"].status = 500
        time.sleep(6)
        yield server
