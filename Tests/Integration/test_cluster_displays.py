"""A screen on one node, and its admin on another."""

import signal
from concurrent.futures import ThreadPoolExecutor

from support.access import ADMIN, cookie_header
from support.pushing import push
from support.session import EventStream
from support.web import eventually

CONFIG = """
access: {viewing: login}
boards:
  - {id: ops, widgets: [{id: errors, type: number, critical: "> 100", takeover: true}]}
  - {id: sales, widgets: [{id: orders, type: number}]}
"""


def pair(screen_node, admin_node):
    """Returns the screen's session, with its cookie in its headers."""
    screen = screen_node.open("/kiosk")
    form = {"code": screen.output("pairing", "code").lower(), "name": "Hall", "playlist": "ops"}
    assert admin_node.request("POST", "/api/displays", form, ADMIN).status == 201
    assert admin_node.request("POST", "/api/displays", form | {"name": "Twin"}, ADMIN).status == 404
    screen.until(lambda: "board" in screen.kinds and any(event.name == "effect" for event in screen.events))
    claim = {"claim": next(event.data["value"] for event in screen.events if event.name == "effect")}
    screen.headers = cookie_header(admin_node.request("POST", "/claim", claim).headers["Set-Cookie"])
    assert screen_node.request("POST", "/claim", claim).status == 401
    return screen


def display(node):
    (only,) = node.request("GET", "/api/displays", headers=ADMIN).json
    return only


def test_a_screen_is_paired_steered_and_revoked_from_another_node(cluster):
    a, b, c = cluster.start(CONFIG)
    screen = pair(a, b)
    eventually(lambda: display(c)["online"])
    assert c.request("POST", "/api/displays/Hall/commands", {"show": "/boards/sales"}, ADMIN).status == 204
    screen.output("board", "title", lambda title: title == "Sales")
    assert [display(node)["route"] for node in (a, b, c)] == ["/boards/sales"] * 3
    assert b.request("DELETE", "/api/displays/Hall", headers=ADMIN).status == 204
    screen.until(lambda: screen.kinds == ["pairing"])
    assert c.request("GET", "/api/widgets/orders", headers=screen.headers).status == 401


def test_a_display_is_online_while_any_living_node_has_its_page(cluster):
    a, b, c = cluster.start(CONFIG)
    older = pair(a, b)
    newer = b.open("/kiosk", older.headers)
    newer.close()
    b.stop()
    cluster.settle()
    eventually(lambda: display(c)["online"])
    cluster.stop_redis()
    cluster.redis.start()
    cluster.settle()
    eventually(lambda: display(c)["online"])
    a.stop(signal.SIGKILL)
    eventually(lambda: not display(c)["online"])


def test_a_mirror_follows_its_screen_from_node_to_node_and_reveals_nothing(cluster):
    a, b, c = cluster.start(CONFIG)
    screen = pair(a, b)
    mirror, seen = EventStream(f"{c.url}/api/displays/Hall/live", ADMIN), []

    def read_until(condition):
        while True:
            seen.append(mirror.next())
            assert seen[-1], "the mirror ended"
            if condition(seen[-1].data):
                return

    def expect_push(value):
        push(c, "errors", value)
        read_until(lambda data: data.get("scene") == "widget:errors" and f"'value': {value}" in str(data))

    expect_push(41)
    assert "widget:errors" in b.request("GET", "/api/displays/Hall/live?poll=1", headers=ADMIN).body.decode()
    a.stop(signal.SIGKILL)
    for value, node in enumerate((b, c, b), start=42):
        read_until(lambda data: data.get("scenes") == [])
        again = node.open("/kiosk", screen.headers)
        expect_push(value)
        again.close()

    assert [event.name for event in seen].count("hello") == 1
    assert not any(event.id or event.name in ("effect", "ack") for event in seen)
    assert screen.id not in str(seen)
    assert again.id not in str(seen)
    b.open("/kiosk", screen.headers)
    expect_push(50)
    b.request("DELETE", "/api/displays/Hall", headers=ADMIN)
    while mirror.next():
        pass
    mirror.close()


def test_an_acknowledgement_holds_on_every_node_and_on_one_that_joins_later(cluster):
    a, b = cluster.start(CONFIG, count=2)
    screen = pair(a, b)
    push(b, "errors", 500)
    screen.until(lambda: "takeover" in screen.kinds)
    eventually(lambda: b.request("POST", "/api/widgets/errors/acknowledge", headers=ADMIN).status == 204)
    screen.until(lambda: "takeover" not in screen.kinds)

    *_, c = cluster.start(CONFIG, count=1)
    for node in (c, b, a):
        health = node.request("GET", "/api/widgets/errors", headers=ADMIN).json["health"]
        assert health["takeover"] == "acknowledged"


def test_a_node_that_is_late_to_store_a_takeover_does_not_undo_its_acknowledgement(cluster):
    (quick, quick_link), (slow, slow_link) = (cluster.add_behind_proxy(CONFIG) for _ in range(2))
    cluster.settle()
    for link in (quick_link, slow_link):
        link.hold(b"record:alerts:1")
    # The push's own answer may be held up too.
    with ThreadPoolExecutor() as pool:
        pool.submit(push, quick, "errors", 500)
        eventually(lambda: quick_link.is_holding and slow_link.is_holding)
        quick_link.released.set()
    assert quick.request("POST", "/api/widgets/errors/acknowledge", headers=ADMIN).status == 204
    slow_link.released.set()
    # A node's writes reach Redis in order, so this one follows the takeover.
    assert push(slow, "orders", 1).status == 204
    for node in (quick, slow):
        health = node.request("GET", "/api/widgets/errors", headers=ADMIN).json["health"]
        assert health["takeover"] == "acknowledged"


def test_losing_redis_marks_a_screens_values_and_does_not_cover_them(cluster):
    a, b = cluster.start(CONFIG, count=2)
    screen = pair(a, b)
    push(b, "errors", 1)
    screen.widget("errors")
    cluster.stop_redis()
    screen.output("widget:errors", "state", lambda state: state["health"]["stale"])
    cluster.redis.start()
    screen.output("widget:errors", "state", lambda state: not state["health"]["stale"])
    assert "'kind': 'takeover'" not in str(screen.events)
