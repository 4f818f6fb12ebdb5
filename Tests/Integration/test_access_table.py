"""Every route, as a request and as a `navigate`, against every kind of credential."""

from uuid import uuid4

import pytest
from support.access import ADMIN, ENV, bearer, config, private_words, share, sign_in
from support.server import Server
from support.web import connect

NOBODY = {"stranger", "wrong token", "signed out", "revoked link", "revoked display"}
ADMINS = {"admin", "admin token", "token that administers"}
VIEWERS = ADMINS | {"viewer", "token that reads", "display"}
EVERYONE = NOBODY | VIEWERS | {"token that pushes", "link"}
USERS = {"admin", "viewer"}

# The route, a request for it, its status for those who may make it, and who may under `viewing: login`.
API = [
    ("GET /healthz", "/healthz", None, 200, EVERYONE),
    ("GET /assets/*", "/assets/runtime/page.js", None, 200, EVERYONE),
    ("GET /live", "/live?route=/login", None, 200, EVERYONE),
    ("POST /live/:session", "/live/none", {"name": "back"}, 404, EVERYONE),
    ("POST /claim", "/claim", {"claim": "none"}, 401, EVERYONE),
    ("POST /logout", "/logout", None, 204, EVERYONE),
    ("GET /events", "/events", None, 200, VIEWERS),
    ("GET /metrics", "/metrics", None, 200, VIEWERS),
    ("GET /api/widgets/:id", "/api/widgets/greeting", None, 200, VIEWERS),
    ("GET /api/boards", "/api/boards", None, 200, VIEWERS),
    ("GET /api/boards/:id", "/api/boards/pushed", None, 200, VIEWERS),
    ("GET /api/widgets/:id/data", "/api/widgets/greeting/data", None, 200, VIEWERS),
    ("GET /api/widgets/:id/history", "/api/widgets/build-time/history", None, 200, VIEWERS),
    ("DELETE /api/widgets/:id/history", "/api/widgets/build-time/history", None, 204, ADMINS),
    ("POST /widgets/:id", "/widgets/build-time", 42, 204, ADMINS | {"token that pushes"}),
    ("POST /widgets/:id", "/widgets/other", 42, 204, ADMINS),
    ("DELETE /widgets/:id", "/widgets/build-time", None, 204, ADMINS | {"token that pushes"}),
    ("DELETE /widgets/:id", "/widgets/other", None, 204, ADMINS),
    ("POST /dashboards/:id", "/dashboards/pay", {"event": "reload"}, 204, ADMINS),
    ("GET /api/routes", "/api/routes", None, 200, ADMINS),
    ("GET /api/shares", "/api/shares", None, 200, ADMINS),
    ("POST /api/shares", "/api/shares", {"board": "ops"}, 201, ADMINS),
    ("DELETE /api/shares/:id", "/api/shares/none", None, 404, ADMINS),
    ("GET /api/displays", "/api/displays", None, 200, ADMINS),
    ("GET /api/display/power", "/api/display/power", None, 200, {"display"}),
    ("POST /api/displays", "/api/displays", {"name": "*"}, 400, ADMINS),
    ("POST /api/displays/:name/commands", "/api/displays/*/commands", {"action": "resume"}, 204, ADMINS),
    ("GET /api/displays/:name/live", "/api/displays/none/live", None, 404, ADMINS),
    ("DELETE /api/displays/:name", "/api/displays/none", None, 404, ADMINS),
    ("GET /api/alerts", "/api/alerts", None, 200, VIEWERS),
    ("GET /events/alerts", "/events/alerts", None, 200, VIEWERS),
    ("POST /api/alerts/:id/acknowledge", "/api/alerts/none/acknowledge", None, 404, ADMINS),
    ("GET /api/silences", "/api/silences", None, 200, ADMINS),
    ("POST /api/silences", "/api/silences", {"widgets": ["none"], "for": "1m"}, 201, ADMINS),
    ("DELETE /api/silences/:id", "/api/silences/none", None, 404, ADMINS),
    ("GET /api/widgets/:id/badge.svg", "/api/widgets/build-time/badge.svg", None, 200, VIEWERS | {"link"}),
    ("GET /api/widgets/:id/picture", "/api/widgets/build-time/picture", None, 404, VIEWERS | {"link"}),
    ("GET /api/heartbeats/:token", "/api/heartbeats/none", None, 404, EVERYONE),
    ("POST /api/heartbeats/:token", "/api/heartbeats/none", None, 404, EVERYONE),
    ("GET /api/heartbeats/:token/:status", "/api/heartbeats/none/0", None, 404, EVERYONE),
    ("POST /api/heartbeats/:token/:status", "/api/heartbeats/none/0", None, 404, EVERYONE),
    ("GET /login/oidc", "/login/oidc", None, 404, EVERYONE),
    ("GET /login/oidc/callback", "/login/oidc/callback", None, 404, EVERYONE),
    ("GET /api/audit", "/api/audit", None, 200, ADMINS),
    ("POST /api/actions/:name", "/api/actions/none", None, 404, VIEWERS - {"display"} | {"token that pushes"}),
    ("POST /api/widgets/:id/acknowledge", "/api/widgets/greeting/acknowledge", None, 409, ADMINS),
]

# A route, the kind of scene that it shows, and to whom under `viewing: login`.
PAGES = [
    ("/", "board", VIEWERS),
    ("/boards/pay", "board", VIEWERS),
    ("/boards/ops/build-time", "widgetDetail", VIEWERS),
    ("/repositories/Swift", "repositoryList", VIEWERS),
    ("/embed/pay", "embed", VIEWERS),
    ("/embed/ops", "embed", VIEWERS),
    ("/login", "login", EVERYONE - USERS),
    ("/kiosk", "pairing", EVERYONE),
    ("/kiosk/pay", "kiosk", VIEWERS),
    ("/alerts", "alertList", VIEWERS),
    ("/displays", "displayList", ADMINS),
    ("/audit", "auditLog", ADMINS),
    ("/no-such-page", "notFound", VIEWERS),
]


@pytest.fixture(scope="module", params=["login", "open"])
def wall(request, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("wall"), config(viewing=request.param), ENV).start()
    server.is_open = request.param == "open"
    yield server
    server.close()


def credential(wall, who):
    """The headers of a fresh credential of that kind."""
    if who in ("admin", "viewer", "signed out"):
        cookie = sign_in(wall, "vic" if who == "viewer" else "ada")
        if who == "signed out":
            assert wall.request("POST", "/logout", headers=cookie).status == 204
        return cookie
    if who in ("link", "revoked link"):
        link = share(wall, board="ops", widgets=["build-time"])
        if who == "revoked link":
            assert wall.request("DELETE", f"/api/shares/{link['id']}", headers=ADMIN).status == 204
        return bearer(link["key"])
    if who in ("display", "revoked display"):
        display = wall.request("POST", "/api/displays", {"name": uuid4().hex}, ADMIN).json
        if who == "revoked display":
            assert wall.request("DELETE", f"/api/displays/{display['id']}", headers=ADMIN).status == 204
        return bearer(display["startRoute"].partition("key=")[2])
    return {
        "stranger": {},
        "wrong token": bearer("guess"),
        "admin token": ADMIN,
        "token that administers": bearer("root-secret"),
        "token that reads": bearer("read-secret"),
        "token that pushes": bearer("push-secret"),
    }[who]


def may(wall, who, allowed):
    return who in allowed or (wall.is_open and allowed >= VIEWERS)


def status_of(wall, method, path, body, headers):
    if method != "GET":
        return wall.request(method, path, body, headers).status
    # A stream has no end to wait for.
    connection, target = connect(wall.url + path)
    connection.request(method, target, headers=headers)
    with connection.getresponse() as reply:
        return reply.status


def test_every_route_and_page_has_a_row(wall):
    index = wall.request("GET", "/api/routes", headers=ADMIN).json
    assert {f"{route['method']} {route['path']}" for route in index["api"]} == {row[0] for row in API}
    assert {*index["pages"], "/no-such-page"} == {"/" + row[0].split("/")[1] for row in PAGES}


@pytest.mark.parametrize("who", sorted(EVERYONE))
def test_requests(wall, who):
    got, wanted = {}, {}
    for route, path, body, status, allowed in API:
        method = route.split()[0]
        got[method, path] = status_of(wall, method, path, body, credential(wall, who))
        wanted[method, path] = status if may(wall, who, allowed) else 401 if who in NOBODY else 403
    assert got == wanted


@pytest.mark.parametrize("who", sorted(EVERYONE))
@pytest.mark.parametrize("how", ["opened", "navigated to"])
def test_pages(wall, who, how):
    headers = credential(wall, who)
    for route, kind, allowed in PAGES:
        session = wall.open(route if how == "opened" else "/embed/ops?widgets=build-time", headers)
        session.send(None, "navigate", route)
        if how == "opened":
            first = next(event.data for event in session.events if event.name == "navigation")
            assert [scene["kind"] for scene in first["scenes"]] == [scene["kind"] for scene in session.scenes], route
        page = wall.request("GET", route, headers=headers)
        assert page.status == 200
        if who == "link":
            assert (session.route, session.kinds) == ("/embed/ops?widgets=build-time", ["embed", "board", "number"])
            assert private_words(session.events) == ["Operations"]
        elif (who, route) == ("display", "/kiosk"):
            assert session.kinds[0] == "kiosk"
        elif may(wall, who, allowed):
            assert kind in session.kinds, route
        elif who in USERS:
            assert session.kinds[0] == "tabs" and kind not in session.kinds, route
        else:
            assert session.kinds == ["login"], route
        if not may(wall, who, VIEWERS):
            assert private_words(page.body) == []
            assert who == "link" or private_words(session.events) == []
        session.close()
