"""Displays over real sockets, and from the command line."""

import signal

import pytest
from support.session import EventStream, Session
from support.web import eventually

ADMIN = {"Authorization": "Bearer the-admin-token"}
CONFIG = """
access: {viewing: login}
boards:
  - {id: ops, widgets: [{id: errors, type: number, critical: "> 100", takeover: true}]}
  - {id: sales, widgets: [{id: orders, type: number}]}
"""


@pytest.fixture
def server(serve):
    return serve(CONFIG, {"VITRINE_TOKEN": "the-admin-token"})


def pair(server, name, playlist="ops"):
    """Returns the screen's session and its cookie."""
    screen = server.open("/kiosk")
    form = {"code": screen.output("pairing", "code"), "name": name, "playlist": playlist}
    assert server.request("POST", "/api/displays", form, ADMIN).status == 201
    screen.until(lambda: "board" in screen.kinds and any(event.name == "effect" for event in screen.events))
    claim = next(event.data["value"] for event in screen.events if event.name == "effect")
    cookie = server.request("POST", "/claim", {"claim": claim}).headers["Set-Cookie"]
    screen.headers = {"Cookie": cookie.split(";")[0]}
    return screen, screen.headers


def test_a_pairing_survives_a_crash_with_what_it_was_told_meanwhile(server):
    screen, cookie = pair(server, "Front desk")
    screen.close()
    eventually(lambda: not server.request("GET", "/api/displays", None, ADMIN).json[0]["online"])
    assert server.request("POST", "/api/displays/Front%20desk/commands", {"playlist": "sales"}, ADMIN).status == 204
    server.stop(signal.SIGKILL)
    server.start()

    assert server.request("GET", "/api/displays", None, ADMIN).json[0]["lastSeen"] > 0
    screen = server.open("/kiosk", cookie)
    assert screen.output("board", "title") == "Sales"
    assert "Max-Age=" in screen.stream.reply.headers["Set-Cookie"]


def test_its_credential_reads_and_does_nothing_else_until_revoked(server):
    screen, cookie = pair(server, "Hall")
    assert server.request("GET", "/api/widgets/orders", None, cookie).status == 200
    assert server.request("POST", "/widgets/orders", 1, cookie).status == 403
    assert server.request("GET", "/api/displays", None, cookie).status == 403
    assert server.request("DELETE", "/api/displays/Hall", None, ADMIN).status == 204
    screen.until(lambda: screen.kinds == ["pairing"])
    assert server.request("GET", "/api/widgets/orders", None, cookie).status == 401


def test_a_mirror_follows_the_screen_and_reveals_nothing_of_its_session(server):
    screen, cookie = pair(server, "Hall")
    mirror = EventStream(f"{server.url}/api/displays/Hall/live", ADMIN)
    seen = []

    def read_until(condition):
        while not (seen and condition(seen[-1])):
            seen.append(mirror.next())
            assert seen[-1], "the mirror ended"

    screen.send("kiosk", "touch")
    server.request("POST", "/api/displays/*/commands", {"action": "reload"}, ADMIN)
    server.request("POST", "/widgets/errors", 42, ADMIN)
    read_until(lambda event: event.data.get("scene") == "widget:errors" and "42" in str(event.data["value"]))
    screen.close()
    read_until(lambda event: event.data.get("scenes") == [])
    again = server.open("/kiosk", cookie)
    read_until(lambda event: event.data.get("scenes"))

    assert {event.name for event in seen} <= {"hello", "navigation", "output", "append", "ping"}
    assert all(event.id is None for event in seen)
    for secret in (screen.id, again.id, cookie["Cookie"].split("=")[1]):
        assert secret not in str(seen)
    server.request("DELETE", "/api/displays/Hall", None, ADMIN)
    while mirror.next():
        pass
    mirror.close()


def test_a_poll_of_a_mirror_is_one_snapshot(server):
    pair(server, "Hall")
    body = server.request("GET", "/api/displays/Hall/live?poll=1", None, ADMIN).body
    assert (body.count(b"event: navigation"), b'"widget:errors"' in body) == (1, True)


def test_a_start_url_plays_without_a_cookie(server):
    url = server.run("display", "add", "Cellar", "sales").stdout.strip()
    screen = Session(server.url, url.removeprefix(server.url))
    server.sessions.append(screen)
    assert screen.output("board", "title") == "Sales"
    assert screen.route == "/kiosk"


def test_the_command_line_pairs_lists_and_steers(server):
    screen = server.open("/kiosk")
    code = screen.output("pairing", "code")
    assert server.run("display", "pair", code[:3], code[-3:], "A & B?", "ops").returncode == 0
    assert server.run("display", "show", "A & B?", "/boards/sales").returncode == 0
    assert server.run("display", "message", "*", "Back at 2", "1h").returncode == 0
    assert screen.output("message", "text") == "Back at 2"
    listed = server.run("display").stdout.splitlines()[1]
    assert " ".join(listed.split()) == "A & B? paused ops /boards/sales, under a message"
    assert "put quotes around" in server.run("display", "message", "*", "Deploy", "freeze").stderr
    assert '"revoke"' in server.run("display", "unpair", "*").stderr
    refused = server.run("display", "pause", "A & B")
    assert (refused.returncode, "A & B?" in refused.stderr) == (1, True)
    assert server.run("display", "pause").returncode == 2


def test_events_show_a_takeover_and_its_acknowledgement_which_survives_a_restart(server):
    def takeover():
        return server.request("GET", "/api/widgets/errors", None, ADMIN).json["health"].get("takeover")

    assert server.request("POST", "/api/widgets/errors/acknowledge", None, ADMIN).status == 409
    events = EventStream(f"{server.url}/events?ids=errors", ADMIN)
    server.request("POST", "/widgets/errors", 120, ADMIN)
    while events.next().data["health"].get("takeover") != "active":
        pass
    events.close()
    assert server.request("POST", "/api/widgets/errors/acknowledge", None, ADMIN).status == 204
    assert "errors has taken the wall over" in server.log and "errors was acknowledged" in server.log
    server.stop()
    server.start()
    assert eventually(takeover) == "acknowledged"
