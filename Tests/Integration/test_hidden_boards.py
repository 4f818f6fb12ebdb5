"""Walks the server's own table of routes, and every kind of scene, looking for what a restricted board holds."""

import json
import re
from contextlib import closing
from itertools import product

import pytest
from support.access import ADMIN, ENV, HASH, bearer, share, sign_in
from support.issuer import CLIENT_SECRET, ScriptedIssuer, single_sign_on
from support.server import CHECKOUT, Server
from support.session import EventStream
from support.web import eventually

# Every id of the restricted board starts so, and none of its own words is ever in a request.
HIDDEN, MISSING, SECRET = "vault", "void0", "hush"
NAMES = ["", "-figure", "-rows", "-rows~a", "-check", "-button", "-list", "-deploys", "-former", "-action"]
PLAIN_TYPES = ["gauge", "bars", "pie", "heatmap", "timeline", "list", "text", "clock", "blank", "repositories"]


def config(issuer, viewing, former=""):
    plain = ", ".join(f"{{id: {type}, type: {type}}}" for type in PLAIN_TYPES)
    return f"""
server: {{trusted-proxies: [127.0.0.1]}}
access:
  viewing: {viewing}
  oidc: {{issuer: "{issuer.url}", client-id: wall, client-secret: "{CLIENT_SECRET}"}}
  proxy: {{user-header: Remote-User, groups-header: Remote-Groups}}
  users:
    vic: {{password-hash: "{HASH}", groups: [ops]}}
    fin: {{password-hash: "{HASH}", groups: [finance]}}
    ada: {{password-hash: "{HASH}", role: admin}}
  tokens:
    reads: {{secret: read-secret, read: true, groups: [ops]}}
    pushes: {{secret: push-secret, push: ["*"], groups: [finance-push]}}
notifiers: {{pager: {{type: command, command: [sh, -c, 'echo "$ALERT_TITLE" >&2; exit 1']}}}}
sources:
  vault-source: {{type: command, command: [echo, '[{{"name": "hush-row", "up": false, "value": 777}}]']}}
  vault-options: {{type: command, command: [echo, '["hush-option"]']}}
actions:
  vault-action: {{title: Hush the alarm, type: command, command: [echo, hush-result], allow: [finance]}}
  common: {{type: command, command: [echo, $item], allow: [ops, finance], confirm: true}}
playlists: {{mixed: [vault, lobby], vault-list: [vault], closed: [{{board: lobby, when: {{dates: 2020-01-01}}}}]}}
boards:
  - id: vault
    title: Hush money
    allow: [finance]
    variables:
      account: {{source: vault-options}}
      part: {{options: [a, {{value: b, title: hush-part}}], all: true}}
    widgets:
      - {{id: vault-figure, title: Hush figure, type: number, critical: "> 1", takeover: true, notify: pager}}
      - {{id: vault-rows, type: table, source: vault-source, repeat: part,
         actions: [{{action: common, variables: {{item: name}}}}]}}
      - {{id: vault-check, type: status, takeover: true,
         source: {{type: command, command: [echo, '{{"up": false, "detail": "hush"}}']}}}}
      - {{id: vault-button, type: button, action: vault-action}}
      - {{id: vault-chart, type: chart, events: vault-deploys}}
      {former}
  - id: lobby
    widgets:
      - {{id: errors, type: number, critical: "> 1", takeover: [pushed]}}
      - {{id: people, type: table, opens: {{board: vault}}, actions: [{{action: common, variables: {{item: name}}}}]}}
      - {{id: checks, type: status}}
      - {{id: trend, type: chart}}
      - {{id: picture, type: image}}
      - {{id: frame, type: iframe}}
      - {{id: plans, type: agenda}}
      - {{id: sky, type: weather}}
      - {{id: start, type: links, links: [{{title: Wiki, url: "http://wiki.example.com"}}]}}
      - {{id: find, type: lookup, key: name}}
  - id: fleet
    variables: {{item: {{options: [x]}}}}
    sections: [{{title: All, widgets: [{{id: press, type: button, action: common}}, {plain}]}}]
"""


@pytest.fixture(scope="module", params=["login", "open"])
def wall(request, tmp_path_factory):
    with closing(ScriptedIssuer()) as issuer:
        issuer.claims["groups"] = ["ops"]
        former = '- {id: vault-former, title: Hush of old, type: number, critical: "> 1", notify: pager}'
        server = Server(tmp_path_factory.mktemp("wall"), config(issuer, request.param, former), ENV).start()
        pushes = {f"vault-{name}": {"value": 777, "moreinfo": "hush"} for name in ("figure", "former", "deploys")}
        rows = {"items": [{"name": "ann", "up": True}]}
        for id, value in (pushes | {"errors": 5, "people": rows, "checks": rows, "loose": 1}).items():
            assert server.request("POST", f"/widgets/{id}", value, ADMIN).status == 204
        order = {"widget": "vault-rows~a", "row": "hush-row"}
        assert server.request("POST", "/api/actions/common", order, ADMIN).status == 200
        assert server.request("POST", "/api/actions/vault-action", headers=ADMIN).status == 200

        def open_alerts():
            return len(server.request("GET", "/api/alerts", headers=ADMIN).json)

        eventually(lambda: open_alerts() == 4 and "Hush" in server.log.partition("pager")[2])
        server.configure(config(issuer, request.param))
        eventually(lambda: open_alerts() == 3)
        server.configure(config(issuer, request.param) + "hush-mistake: 1")
        eventually(lambda: "hush-mistake" in server.log)
        yield server
        server.close()


def display(wall, playlist):
    name = f"tv-{len(wall.request('GET', '/api/displays', headers=ADMIN).json)}"
    route = wall.request("POST", "/api/displays", {"name": name, "playlist": playlist}, ADMIN).json["startRoute"]
    assert wall.request("POST", f"/api/displays/{name}/commands", {"message": "Hello"}, ADMIN).status == 204
    return bearer(route.partition("key=")[2])


OUTSIDERS = {
    "stranger": lambda _: {},
    "user": lambda wall: sign_in(wall, "vic"),
    "single sign-on": single_sign_on,
    "proxy": lambda _: {"Remote-User": "fin", "Remote-Groups": "ops"},
    "token that reads": lambda _: bearer("read-secret"),
    "token that pushes": lambda _: bearer("push-secret"),
    "display": lambda wall: display(wall, "all"),
    "display on a playlist": lambda wall: display(wall, "pushed"),
    "link": lambda wall: bearer(share(wall, board="lobby")["key"]),
    "link to what is pushed": lambda wall: bearer(share(wall, board="pushed")["key"]),
}


def answer(wall, method, path, headers):
    """Of a stream, what it starts with, which ends where an alert that everyone sees makes its next change."""
    if path.startswith("/events") and wall.request("HEAD", path, headers=headers).status == 200:
        is_of_alerts = path.startswith("/events/alerts")
        stream = EventStream(wall.url + path, headers | ({"Last-Event-ID": "0"} if is_of_alerts else {}))
        mark = wall.request("POST", "/api/silences", {"widgets": ["errors"], "for": "1h"}, ADMIN).json["id"]
        heard = []
        while not (
            heard
            and heard[-1].get("widget", heard[-1]["id"]) == "errors"
            and '"silenced": true' in json.dumps(heard[-1])
        ):
            heard.append(stream.next().data)
        stream.close()
        assert wall.request("DELETE", f"/api/silences/{mark}", headers=ADMIN).status == 204
        eventually(lambda: b"silenced" not in wall.request("GET", "/api/widgets/errors", headers=ADMIN).body)
        return 200, json.dumps(heard)
    reply = wall.request(method, path, {"value": 777} if path.startswith("/widgets") else None, headers)
    return reply.status, reply.body.decode()


def requests(wall, prefix):
    """Every route of the server's, with each of those names wherever it takes one."""
    routes = wall.request("GET", "/api/routes", headers=ADMIN).json["api"]
    # Reads come first, since a push makes an id of whatever name was free.
    for route in sorted(routes, key=lambda route: route["method"] != "GET"):
        method, pattern = route["method"], route["path"]
        if pattern == "/events":
            yield from [(method, pattern), (method, f"/events?ids=errors,{','.join(prefix + name for name in NAMES)}")]
        elif pattern == "/live":
            yield from ((method, f"/live?poll=1&route={page}") for page in pages(wall, prefix))
        elif ":" in pattern:
            # Forgetting what is planted would leave nothing to find.
            names = ["-button", "-rows"] if method == "DELETE" else NAMES
            queries = ["", "?format=csv&uptime=1d&var-part=a"]
            yield from (
                (method, re.sub(r":\w+", prefix + name, pattern) + query) for name, query in product(names, queries)
            )
        elif pattern != "/logout":
            yield method, pattern + ("?range=7d" if method == "GET" and pattern != "/events/alerts" else "")


def pages(wall, prefix):
    roots = wall.request("GET", "/api/routes", headers=ADMIN).json["pages"]
    # Any name there is a language.
    for root in sorted(set(roots) - {"/repositories"}):
        yield from (f"{root.rstrip('/')}/{rest}" for rest in ("", prefix, f"{prefix}-list", "all", "mixed", "pushed"))
    for board, name in product((prefix, "lobby", "pushed"), ("-figure", "-former", "-check?row=x")):
        yield from (f"/boards/{board}/{prefix}{name}", f"/embed/{board}?widgets={prefix}{name}")


def tour(wall, headers):
    """Opens every screen that it can. Returns all that it has heard, and the kinds of scene."""
    heard, kinds = [], set()
    for route, *steps in [
        ("/boards/lobby", ("account", "share", None)),
        ("/boards/lobby", ("widget:people", "selectRow", "ann")),
        ("/boards/lobby/errors",),
        ("/boards/lobby/checks?row=ann",),
        ("/boards/fleet", ("widget:press", "run", {"action": "common"})),
        ("/boards/pushed",),
        ("/alerts", ("alertList", "silence", None)),
        ("/repositories", ("repositoryList", "chooseLanguage", None)),
        ("/repositories/Swift/swiftlang/swift",),
        ("/displays", ("displayList", "pair", None)),
        ("/displays/tv-0",),
        ("/kiosk/closed",),
        *[
            (route,)
            for route in ("/", "/audit", "/login", "/nowhere", "/embed/lobby", "/kiosk", "/kiosk/all", "/kiosk/mixed")
        ],
    ]:
        session = wall.open(route, headers)
        session.send(None, "navigate", route)
        for scene, name, value in steps:
            session.post({"scene": session.scene_id(scene), "name": name, "value": value})
        session.sent += 1
        session.post({"name": "back", "seq": session.sent})
        session.until(lambda session=session: session.acked == session.sent)
        heard += session.events
        kinds |= {
            scene["kind"] for event in session.events if event.name == "navigation" for scene in event.data["scenes"]
        }
        session.close()
    return str(heard).lower(), kinds


def gist(path, status, text):
    """Of a page, its scenes and whatever names what was asked for. The rest is the open boards' own news."""
    lines = text.lower().replace(HIDDEN, MISSING).splitlines()
    return status, [line for line in lines if not path.startswith("/live?") or MISSING in line or '"scenes"' in line]


@pytest.mark.parametrize("who", OUTSIDERS)
def test_nothing_of_a_restricted_board_reaches_anyone_else(wall, who):
    headers = OUTSIDERS[who](wall)
    for (method, path), (_, other) in zip(requests(wall, HIDDEN), requests(wall, MISSING), strict=True):
        status, text = answer(wall, method, path, headers)
        assert SECRET not in text.lower(), path
        if path == other or path.startswith("/events"):
            assert HIDDEN not in text.lower(), path
        else:
            assert gist(path, status, text) == gist(other, *answer(wall, method, other, headers)), path
    # Those that were free.
    for id in ("vault", "vault-list", "vault-action", *(MISSING + name for name in NAMES if "~" not in name)):
        assert wall.request("DELETE", f"/widgets/{id}", headers=ADMIN).status == 204
    eventually(lambda: HIDDEN not in answer(wall, "GET", "/live?poll=1&route=/boards/pushed", headers)[1])
    heard, _ = tour(wall, headers)
    assert HIDDEN not in heard and SECRET not in heard


def test_the_same_walk_shows_it_all_to_those_who_may_see_it(wall):
    for headers in (sign_in(wall, "fin"), display(wall, "mixed")):
        found = {
            path.split("?")[0]
            for method, path in requests(wall, HIDDEN)
            if method == "GET" and SECRET in answer(wall, method, path, headers)[1].lower()
        }
        widgets = {f"/api/widgets/vault-{rest}" for rest in ("figure", "rows~a/data", "figure/badge.svg")}
        assert found >= widgets | {
            "/api/boards",
            "/api/boards/vault",
            "/api/alerts",
            "/events",
            "/events/alerts",
            "/live",
        }
        assert "vault-source" in answer(wall, "GET", "/metrics", headers)[1]
        assert SECRET in tour(wall, headers)[0]
    assert SECRET in answer(wall, "GET", "/api/widgets/vault-deploys", ADMIN)[1]


def test_the_tour_passes_every_kind_of_scene(wall):
    definitions = (
        re.findall(r'^define(?:Scene|Widget)\("(\w+)', file.read_text(), re.M)
        for file in CHECKOUT.glob("Public/**/*.js")
        # Only a program's own tabs have declared screens.
        if file.parent.name != "views"
    )
    visitors = [sign_in(wall, "ada"), {}, display(wall, "all"), display(wall, "pushed")]
    assert {kind for headers in visitors for kind in tour(wall, headers)[1]} == {
        kind for found in definitions for kind in found
    }
