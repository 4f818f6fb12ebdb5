"""The example walls, and the Alerts tab."""

from ..access import ADMIN
from ..house import example
from ..pushing import push
from .past import Site
from .studio import ZONE, Studio, makes

ALERTS = """
boards:
  - id: ops
    widgets:
      - {id: disk, type: gauge, unit: percent, critical: "> 95", notify: []}
      - {id: errors, type: number, critical: "> 100", notify: []}
      - {id: sites, type: status, notify: [], checks: [{name: Shop, type: check, url: "%s"}]}
"""


@makes("gallery")
def gallery(studio: Studio) -> None:
    server = studio.keep(example("gallery.yaml", studio.folder, {"TZ": ZONE})).start()
    studio.save(studio.open(server.url, (1680, 1100)))


@makes("lobby")
def lobby(studio: Studio) -> None:
    server = studio.keep(example("lobby.yaml", studio.folder, {"TZ": ZONE})).start()
    studio.save(studio.open(f"{server.url}/kiosk/today", (1600, 900)))


@makes("alerts")
def alerts(studio: Studio) -> None:
    shop = studio.keep(Site())
    shop.status = 502
    server = studio.server(ALERTS % shop.url).start()
    page = studio.open_as("", server, "/alerts", (390, 880))
    for widget, value in [("errors", 120), ("errors", 4), ("disk", 97)]:
        push(server, widget, value)
        page.wait_for_timeout(4000)
    server.request("POST", "/api/silences", {"widgets": ["disk"], "for": "2h", "reason": "Resizing"}, ADMIN)
    studio.save(page)
