"""Viewers and their credentials behind a balancer that sends each request to the next node."""

import re
import signal

from playwright.sync_api import expect
from support.access import ADMIN, bearer, config, share, sign_in
from support.cluster import metric
from support.pushing import push

BACK_TO_OPS = {"name": "navigate", "value": "/boards/ops"}


def test_inputs_reach_their_session_through_any_node_with_its_answers(cluster):
    a, b, c = cluster.start(config(viewing="open"))
    viewer = cluster.balance().open("/boards/ops")
    for route in ["/boards/pay", "/boards/ops"] * 3:
        viewer.send(None, "navigate", route)
        assert viewer.route == route

    wrong = [b"\xff{", {"name": "dance"}, {"scene": "gone", "name": "reload"}]
    for body, status in zip(wrong, [400, 400, 409], strict=True):
        replies = [node.request("POST", f"/live/{viewer.id}", body) for node in (a, b, c)]
        assert {(reply.status, reply.body) for reply in replies} == {(status, replies[0].body)}
    for session in (viewer.id[:-1], "none"):
        assert {node.request("POST", f"/live/{session}", BACK_TO_OPS).status for node in (a, b, c)} == {404}


def test_an_input_through_another_node_needs_the_sessions_credential(cluster):
    a, b = cluster.start(config(), count=2)
    cookie = sign_in(a, "vic")
    viewer = a.open("/boards/pay", cookie)
    for headers, status in [({}, 401), (bearer("read-secret"), 403), (cookie, 204)]:
        assert b.request("POST", f"/live/{viewer.id}", BACK_TO_OPS, headers).status == status
    viewer.until(lambda: viewer.route == "/boards/ops")


def test_a_session_is_out_of_reach_without_redis_and_gone_with_its_node(cluster):
    a, b = cluster.start(config(viewing="open"), count=2)
    viewer = a.open("/boards/pay")
    cluster.stop_redis()
    assert b.request("POST", f"/live/{viewer.id}", BACK_TO_OPS).status == 503
    viewer.send(None, "navigate", "/boards/ops")
    cluster.redis.start()
    cluster.settle()
    assert b.request("POST", f"/live/{viewer.id}", BACK_TO_OPS).status == 204
    a.stop(signal.SIGKILL)
    cluster.settle()
    assert b.request("POST", f"/live/{viewer.id}", BACK_TO_OPS).status == 404


def test_polls_keep_one_session_whichever_node_takes_them(cluster):
    nodes = cluster.start(config(viewing="open"))
    balancer, headers = cluster.balance(), {}
    for _ in range(6):
        events = balancer.request("GET", "/live?route=/boards/pay&poll=1", headers=headers).body.decode()
        assert "Ninety" in events
        headers = {"Last-Event-ID": re.findall(r"^id: (.*)$", events, re.MULTILINE)[-1]}
    assert sum(metric(node, "sessions") for node in nodes) == 1


def test_sign_ins_links_and_their_revocations_hold_on_every_node(cluster):
    nodes = cluster.start(config())
    balancer = cluster.balance()
    cookie, link = sign_in(balancer, "ada"), share(balancer, board="ops")
    users = [node.open("/boards/pay", cookie) for node in nodes]
    guests = [node.open(link["url"].removeprefix(balancer.url)) for node in nodes]
    assert all("board" in user.kinds for user in users)
    assert all("embed" in guest.kinds for guest in guests)

    assert balancer.request("POST", "/logout", headers=cookie).status == 204
    assert balancer.request("DELETE", f"/api/shares/{link['id']}", headers=ADMIN).status == 204
    for node, user, guest in zip(nodes, users, guests, strict=True):
        assert node.request("GET", "/api/widgets/greeting", headers=cookie).status == 401
        user.until(lambda user=user: "login" in user.kinds)
        while guest.stream.next():
            pass


def test_reloading_a_board_reaches_its_pages_on_every_node(cluster):
    nodes = cluster.start(config(viewing="open"))
    viewers = [node.open("/boards/ops") for node in nodes]
    assert nodes[0].request("POST", "/dashboards/ops", {"event": "reload"}, ADMIN).status == 204
    for viewer in viewers:
        viewer.until(lambda viewer=viewer: viewer.events[-1].name == "effect")
        assert viewer.events[-1].data["name"] == "reload"


def test_a_page_whose_node_is_killed_carries_on_at_its_route_on_another(cluster, page):
    nodes = cluster.start(config(viewing="open"))
    balancer = cluster.balance()
    push(nodes[0], "build-time", 41)
    page.goto(balancer.url + "/boards/pay")
    page.get_by_text("Operations").click()
    expect(page.get_by_text("41", exact=True)).to_be_visible()

    next(node for node in nodes if metric(node, "viewers")).stop(signal.SIGKILL)
    push(cluster.running[0], "build-time", 42)
    expect(page.get_by_text("42", exact=True)).to_be_visible()
    assert page.url == balancer.url + "/boards/ops"
    page.get_by_text("Payroll").click()
    expect(page.get_by_text("Ninety")).to_be_visible()
