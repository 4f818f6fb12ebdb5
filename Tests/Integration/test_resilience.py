"""Crowds, peers that misbehave and a lack of descriptors crash nothing, and leave nothing behind."""

import re
import resource
import time

import pytest
from support.pushing import metrics, push
from support.server import PROGRAM
from support.strain import (
    MIB,
    Bystander,
    answered,
    cap_memory,
    close_all,
    descriptors,
    dial,
    head,
    memory,
    process_id,
    read_until,
    reply_on,
)
from support.web import eventually

BOARDS = """
boards:
  - id: calm
    widgets: [{id: pulse, type: number}]
  - id: crowded
    widgets: [{id: note, type: text, markdown: false}]
"""
VIEW = "GET /live?route=/boards/crowded"
SNAPSHOT_END = b'"scene":"widget:note"'
SESSION_PATIENCE = 60


@pytest.fixture(scope="module", autouse=True)
def enough_descriptors():
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (before[1], before[1]))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, before)


@pytest.fixture
def server(serve):
    return serve(BOARDS)


@pytest.fixture
def bystander(server):
    viewer = Bystander(server)
    viewer.carries_on()
    cap_memory(server, 768 * MIB)
    return viewer


def figure(server, name):
    return metrics(server)[f"vitrine_{name}"]


def event_id(received):
    return re.search(rb"^id: (.+)$", received, re.MULTILINE)[1].decode()


def test_near_the_descriptor_limit_newcomers_are_told_to_retry_and_the_rest_keeps_working(server, tmp_path):
    limited = tmp_path / "limited"
    limited.write_text(f'#!/bin/sh\nulimit -n 256 && exec "{PROGRAM}" "$@"\n')
    limited.chmod(0o755)
    assert server.stop() == 0
    bystander = Bystander(server.start(limited))
    before = descriptors(server)

    peers = [dial(server, head(VIEW)) for _ in range(600)]
    turned_away = reply_on(peers[200])
    assert turned_away.status == 503
    assert turned_away.headers["Retry-After"]
    assert "too many connections" in turned_away.json["error"]
    # Reading the file takes a descriptor from the reserve.
    server.configure(BOARDS.replace("id: calm", "id: calm\n    title: Still here"))
    bystander.session.output("board", "title", lambda title: title == "Still here")
    assert server.log.count("Raise the open-file limit") == 1

    close_all(peers)
    eventually(lambda: descriptors(server) <= before, "the connections to close")
    bystander.carries_on()


def test_with_no_descriptor_left_newcomers_wait_and_are_served_afterwards(server, bystander):
    pid = process_id(server)
    usual = resource.prlimit(pid, resource.RLIMIT_NOFILE)
    with dial(server, head("GET /healthz")) as regular:
        assert reply_on(regular).status == 200
        resource.prlimit(pid, resource.RLIMIT_NOFILE, (3, usual[1]))
        waiting = [dial(server, head("GET /healthz")) for _ in range(50)]
        eventually(lambda: "Cannot accept connections" in server.log, "a warning")
        regular.sendall(head("GET /healthz"))
        assert reply_on(regular).status == 200
        assert answered(waiting) == []

    resource.prlimit(pid, resource.RLIMIT_NOFILE, usual)
    assert {reply_on(peer).status for peer in waiting} == {200}
    close_all(waiting)
    bystander.carries_on()


def test_peers_that_stall_and_then_reset_in_the_middle_of_a_write_disturb_nobody(server, bystander):
    before = descriptors(server)
    requests = [head(VIEW), head("GET /events"), head("GET /api/widgets/note") * 50]
    push(server, "note", "first")
    peers = [dial(server, request) for request in requests * 20]
    for step in range(30):
        assert push(server, "note", f"{step} " + "x" * 60_000).status == 204
        close_all([peers.pop(), peers.pop()])
        bystander.carries_on()
    eventually(lambda: descriptors(server) <= before, "the connections to close")
    assert (figure(server, "viewers"), figure(server, "event_readers")) == (1, 0)


def test_ten_thousand_viewers_who_reconnect_at_once_get_their_sessions_back(server, bystander):
    peers = [dial(server, head(VIEW)) for _ in range(10_000)]
    ids = [event_id(read_until(peer, SNAPSHOT_END)) for peer in peers]
    expiry = time.monotonic() + SESSION_PATIENCE
    close_all(peers)
    peers = [dial(server, head(VIEW, f"Last-Event-ID: {id}")) for id in ids]
    for peer, id in zip(peers, ids, strict=True):
        # On a machine so busy that this takes a minute, the last rightly get new sessions.
        assert event_id(read_until(peer, SNAPSHOT_END)) == id or time.monotonic() > expiry
    bystander.carries_on()
    push(server, "note", "welcome back")
    for peer in peers:
        read_until(peer, b"welcome back")
    close_all(peers)


def test_a_hundred_thousand_connections_leave_nothing_behind(server, bystander):
    def footprint():
        return figure(server, "sessions"), figure(server, "coordinators"), figure(server, "event_readers")

    # Each with what it waits for before it resets the connection.
    visits = [
        (head(VIEW), SNAPSHOT_END),
        (head("GET /events?ids=pulse"), b"data: "),
        (head("GET /healthz"), b"ok\n"),
        (head("POST /widgets/note", "Content-Length: 100") + b"half", b""),
    ]
    before, resident, open_before = footprint(), memory(server), descriptors(server)
    for _ in range(100):
        peers = [(dial(server, request), words) for request, words in visits * 250]
        for peer, words in peers:
            read_until(peer, words)
            peer.close()
    bystander.carries_on()
    eventually(lambda: descriptors(server) <= open_before, "the connections to close")
    assert 1 < figure(server, "sessions") <= 1 + 20_000

    time.sleep(SESSION_PATIENCE - 5)
    eventually(lambda: footprint() == before, "the sessions to end")
    bystander.carries_on()
    eventually(lambda: memory(server) < resident + 16 * MIB, "the memory to be given back")
