"""What version 0.1.0 stored, opened by this program. support/upgrade_writer.py wrote it, and noted what it answered."""

import json
import shutil
import socket
from contextlib import ExitStack, closing, contextmanager

import pytest
from support.access import cookie_header
from support.cluster import Redis
from support.pushing import bearer, data_folder
from support.server import run
from support.session import EventStream
from support.upgrade import ACKNOWLEDGED, DAY, FIXTURES, HOUR, MINUTE, PUSHED, SOURCED, UPSTREAM, Wall

# The fixture, and those of its files that the upgrade finds.
CASES = {
    "lone server": ("alone", ["vitrine.db", "admin-token"]),
    "node": ("cluster", ["vitrine.db", "dump.rdb"]),
    "node of an emptied Redis": ("cluster", ["vitrine.db"]),
    "new node": ("cluster", ["dump.rdb"]),
}
STARTS = [(case, when) for case in CASES for when in ("at once", "restarted")]
TAKEOVERS = {"errors": "active"} | dict.fromkeys(ACKNOWLEDGED, "acknowledged")


@pytest.fixture(scope="module", autouse=True)
def silent_upstream():
    """It never answers, so whatever a source shows was stored."""
    with socket.create_server(UPSTREAM, reuse_port=True):
        yield


@contextmanager
def upgraded(folder, case):
    fixture, files = CASES[case]
    with ExitStack() as stack:
        redis = Redis(folder / "redis") if fixture == "cluster" else None
        if redis:
            stack.callback(redis.kill)
        wall = Wall(folder / "server", redis)
        stack.callback(wall.close)
        data_folder(wall).mkdir(parents=True)
        for name in files:
            shutil.copy(FIXTURES / fixture / name, redis.folder if name == "dump.rdb" else data_folder(wall))
        if "dump.rdb" in files:
            redis.kill()
            redis.start()
        wall.noted = json.loads((FIXTURES / fixture / "noted.json").read_text())
        wall.set_time(MINUTE)
        yield start(wall)


def start(wall):
    wall.start()
    for widget in TAKEOVERS:
        wall.widget(widget, lambda said: "takeover" in said["health"])
    return wall


@pytest.fixture(scope="module", params=STARTS, ids=", ".join)
def wall(request, tmp_path_factory):
    """For the tests that change nothing."""
    case, when = request.param
    with upgraded(tmp_path_factory.mktemp("upgrade"), case) as wall:
        if when == "restarted":
            wall.close()
            start(wall)
        yield wall


@pytest.fixture(params=["lone server", "node"])
def own_wall(request, tmp_path):
    with upgraded(tmp_path, request.param) as wall:
        yield wall


def without_new_keys(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_new_keys(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [without_new_keys(*pair) for pair in zip(now, then, strict=True)]
    return now


def without(entries, *keys):
    return [{key: value for key, value in entry.items() if key not in keys} for entry in entries]


def status(wall, path, cookie):
    return wall.request("GET", path, None, wall.noted["cookies"][cookie]).status


def widgets_behind(wall, link):
    embed = wall.open(wall.noted["routes"][link])
    return [scene["id"].removeprefix("widget:") for scene in embed.scenes if scene["id"].startswith("widget:")]


def test_pushed_data_is_whole_and_what_was_forgotten_stays_so(wall):
    noted = [wall.noted["widgets"][widget] for widget in PUSHED]
    found = [wall.widget(widget) for widget in PUSHED]
    assert without(found, "health") == without(noted, "health")
    assert [said["health"]["level"] for said in found] == [said["health"]["level"] for said in noted]
    assert wall.request("GET", "/api/widgets/forgotten", None, bearer(wall)).status == 404


def test_sources_show_their_last_readings(wall):
    noted = {widget: wall.noted["widgets"][widget] for widget in SOURCED}
    for widget in ("checks", "targets"):
        # These two come from history, and only while a page looks.
        noted[widget] = noted[widget] | {"checks": without(noted[widget]["checks"], "uptime", "strip")}
    found = {}
    # Unlike the API, the stream does not wait for a fetch that is under way.
    with closing(EventStream(f"{wall.url}/events?ids={','.join(SOURCED)}", bearer(wall))) as events:
        while len(found) < len(SOURCED):
            if (said := events.next().data)["updatedAt"]:
                found[said["id"]] = said
    assert without_new_keys(found, noted) == noted


# History is not in Redis, so a new node has none.
@pytest.mark.parametrize("wall", [each for each in STARTS if each[0] != "new node"], ids=", ".join, indirect=True)
def test_history_has_the_same_figures(wall):
    found = {widget: wall.history(widget) for widget in PUSHED + SOURCED}
    assert found == wall.noted["history"]
    rolled_up, *samples = found["orders"]["value"]
    assert (rolled_up[1:], len(samples)) == ([0, 149.5, 299, 300], 1000)


def test_sign_ins_keep_their_rights_and_an_ended_one_stays_ended(wall):
    rights = {"admin": (200, 200), "viewer": (200, 403), "signed out": (401, 401)}
    for name in rights.keys() & wall.noted["cookies"].keys():
        assert (status(wall, "/api/widgets/orders", name), status(wall, "/api/shares", name)) == rights[name], name
    assert wall.open("/boards/sales", wall.noted["cookies"]["admin"]).widget("orders")["data"]["value"] == 699


def test_links_open_what_they_did_and_a_revoked_one_nothing(wall):
    noted = wall.noted["shares"]
    assert without_new_keys(wall.call("GET", "/api/shares"), noted) == noted
    assert widgets_behind(wall, "board") == ["orders", "stock", "visits", "buyers", "note", "cleared"]
    assert widgets_behind(wall, "week") == ["orders"]
    assert widgets_behind(wall, "revoked") == []


def test_displays_are_listed_as_they_were_and_a_revoked_one_must_pair_again(wall):
    noted = wall.noted["displays"]
    assert without_new_keys(wall.call("GET", "/api/displays"), noted) == noted
    assert [status(wall, "/api/widgets/orders", name) for name in ("Hall", "Cellar", "Stolen")] == [200, 200, 401]
    assert wall.open("/kiosk", wall.noted["cookies"]["Stolen"]).kinds == ["pairing"]


def test_a_takeover_keeps_its_start_and_an_acknowledged_one_stays_away(wall):
    assert {widget: wall.widget(widget)["health"]["takeover"] for widget in TAKEOVERS} == TAKEOVERS
    shown = wall.open("/boards/ops", bearer(wall)).output("takeoverBanner", "alerts", bool)
    assert without_new_keys(shown, wall.noted["takeovers"]) == wall.noted["takeovers"]


def test_screens_play_what_they_were_told_until_its_time_is_up(own_wall):
    wall, cookies = own_wall, own_wall.noted["cookies"]
    hall = wall.open("/kiosk", cookies["Hall"])
    assert "errors" in [alert["id"] for alert in hall.output("takeover", "alerts", bool)]
    for widget in TAKEOVERS:
        wall.call("POST", f"/api/widgets/{widget}/acknowledge")
    assert hall.output("message", "text") == "Fire drill at ten"
    assert hall.output("kiosk", "turn")["route"] == "/boards/sales"
    assert hall.widget("orders")["data"]["value"] == 699
    turn = wall.open("/kiosk", cookies["Cellar"]).output("kiosk", "turn")
    assert (turn["route"], turn["isPaused"]) == ("/boards/ops", True)
    assert wall.open(wall.noted["routes"]["Desk"]).output("kiosk", "turn")["route"] == "/boards/sourced"

    # The message was for two hours, and the route that Desk was shown for three.
    wall.close()
    start(wall)
    for hours, cover, route in [(1, "message", "sourced"), (2, None, "sourced"), (3, None, "sales")]:
        wall.set_time(hours * HOUR + MINUTE)
        desk, hall, _ = wall.call("GET", "/api/displays")
        assert (hall["cover"], desk["route"]) == (cover, f"/boards/{route}")
    wall.set_time(13 * HOUR)
    assert wall.open("/kiosk", cookies["Hall"]).output("kiosk", "turn")["route"] == "/boards/sourced"


def test_credentials_can_still_be_claimed_and_revoked_and_expire_on_time(own_wall):
    wall = own_wall
    claimed = cookie_header(wall.request("POST", "/claim", {"claim": wall.noted["claim"]}).headers["Set-Cookie"])
    assert wall.request("DELETE", "/api/displays/Hall", None, claimed).status == 204
    assert status(wall, "/api/widgets/orders", "Hall") == 401

    for days, week, admin in [(6, ["orders"], 200), (8, [], 200), (31, [], 401)]:
        wall.set_time(days * DAY)
        assert (widgets_behind(wall, "week"), status(wall, "/api/shares", "admin")) == (week, admin)
    assert (status(wall, "/api/widgets/orders", "Cellar"), len(widgets_behind(wall, "board"))) == (200, 6)


def test_new_pushes_build_on_the_old_data_and_its_history(own_wall):
    wall = own_wall
    wall.call("POST", "/widgets/stock", 32)
    wall.call("POST", "/widgets/services", {"items": [{"name": name, "status": "down"} for name in ("Shop", "Mail")]})
    wall.widget("services", lambda said: said["health"]["takeover"] == "active")
    wall.close()
    stock = start(wall).widget("stock")
    assert (stock["value"], stock["max"]) == (32, 40)
    assert [mean for _, _, mean, _, _ in wall.history("stock")["value"]] == [30, 31, 32]
    alerts = {
        alert["row"]: alert["state"] for alert in wall.call("GET", "/api/alerts") if alert["widget"] == "services"
    }
    assert alerts == {"Shop": "acknowledged", "Mail": "raised"}


@pytest.mark.parametrize("name", ["starter.yaml", "homelab.yaml", "ops-wall.yaml"])
def test_the_configurations_of_the_released_package_are_valid(tmp_path, name):
    checked = run(tmp_path, "check", str(FIXTURES / "configurations" / name))
    assert (checked.returncode, checked.stderr) == (0, "")
