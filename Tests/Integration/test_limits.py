"""Each limit gives a clear refusal, under a memory cap, while another viewer carries on."""

import json
import threading
import zlib
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

import pytest
from support.pushing import bearer, metrics, push
from support.server import run
from support.strain import MIB, Bystander, answered, cap_memory, close_all, dial, head, reply_on
from support.web import PATIENCE

BOARDS = """
boards:
  - id: calm
    widgets: [{id: pulse, type: number}]
  - id: busy
    widgets:
      - {id: number, type: number}
      - {id: gauge, type: gauge}
      - {id: chart, type: chart}
      - {id: list, type: list}
      - {id: status, type: status}
      - {id: table, type: table}
      - {id: text, type: text}
"""
WIDGETS = ["number", "gauge", "chart", "list", "status", "table", "text"]


@pytest.fixture
def capped(serve):
    """Starts a server that may grow by `room`. A viewer who is there all along must still be served afterwards."""
    bystanders = []

    def start(config=BOARDS, room=192 * MIB):
        server = serve(config)
        bystanders.append(Bystander(server))
        bystanders[-1].carries_on()
        cap_memory(server, room)
        return server

    yield start
    for bystander in bystanders:
        bystander.carries_on()


def compact(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()


def assert_refused(reply, status, words):
    assert reply.status == status, reply.body
    assert words in reply.json["error"]


# Requests


def test_malformed_requests_are_refused_with_their_cause(capped):
    server = capped()
    post = "POST /widgets/number"
    for request, status, words in [
        (head(post, "Content-Length: 1", "Content-Length: 2"), 400, "Content-Length"),
        (head(post, "Content-Length: 1", "Transfer-Encoding: chunked"), 400, "Content-Length"),
        (head(post, "Content-Length: -1"), 400, "Content-Length"),
        (head(post, f"Content-Length: {MIB + 1}"), 413, "1 MiB"),
        (head(post, f"Content-Length: {10**40}"), 413, "1 MiB"),
        (head(post, "Transfer-Encoding: chunked") + b"f" * 40 + b"\r\n", 413, "1 MiB"),
        (head("GET /\xff"), 400, "UTF-8"),
        (head("GET /live?route=%C0%AF"), 400, "UTF-8"),
        (head("GET /runtime/../vitrine.yaml"), 400, '".."'),
        (head("GET /runtime/%2e%2e%2fvitrine.yaml"), 400, '".."'),
        (head("GET /live?route=/" + "a/" * 2000), 400, "2048 bytes"),
    ]:
        with dial(server, request) as peer:
            assert_refused(reply_on(peer), status, words)


@pytest.mark.parametrize(
    ("start", "filler", "status", "words"),
    [
        (b"GET /", b"a", 431, "32 KiB"),
        (b"GET / HTTP/1.1\r\n", b"a: b\r\n", 431, "32 KiB"),
        (b"", b"\r\n", 431, "32 KiB"),
        (head("POST /widgets/number", "Transfer-Encoding: chunked"), b"40\r\n" + b"1" * 64 + b"\r\n", 413, "1 MiB"),
    ],
    ids=["address", "headers", "blank lines", "body"],
)
def test_an_endless_request_is_cut_off(capped, start, filler, status, words):
    with dial(capped(), start) as peer:
        for _ in range(4096):
            if not answered([peer]):
                peer.sendall(filler * (16384 // len(filler)))
        assert_refused(reply_on(peer), status, words)


def test_slow_headers_time_out_however_they_drip(capped):
    server = capped()
    peers = [dial(server, b"GET / HTTP/1.1\r\n") for _ in range(200)]
    with closing(peers.pop()) as dripping:
        for _ in range(PATIENCE * 2):
            if answered([dripping], patience=0.5):
                break
            dripping.sendall(b"a")
        assert answered([dripping])
        for peer in [dripping, *peers]:
            assert_refused(reply_on(peer), 408, "10 s")
    close_all(peers)


def test_unfinished_requests_share_one_allowance(capped):
    server = capped(room=384 * MIB)
    unfinished = head("POST /widgets/number", f"Content-Length: {MIB}") + b" " * (MIB - 1)
    peers = [dial(server, unfinished) for _ in range(600)]
    assert push(server, "number", 1).status == 204
    reply = reply_on(answered(peers, PATIENCE)[0])
    assert_refused(reply, 503, "Try again")
    assert reply.headers["Retry-After"]
    close_all(peers)


# Inputs


def test_malformed_inputs_are_refused_with_their_cause(capped):
    session = capped().open("/boards/busy")
    for body, words in [
        (b"[" * MIB, "128 levels"),
        (b'{"name": "navigate", "value": "/\xff"}', "UTF-8"),
        (b'{"name": "back", "seq": 1e999}', "too large"),
        (b'{"name": "back", "seq": 9223372036854775808}', "whole number"),
        ({"scene": "widget:table", "name": "showPage", "value": 1e300}, "showPage"),
        ({"name": "navigate", "value": "/" + "a" * 2048}, "2048 bytes"),
    ]:
        assert_refused(session.post(body), 400, words)
    session.send(None, "navigate", "/boards/calm")
    assert session.route == "/boards/calm"


def test_a_flood_of_inputs_is_cut_off_for_that_session_alone(capped):
    server = capped()
    flooding, other = server.open("/boards/busy"), server.open("/boards/busy")
    reply = flooding.post([{"name": "back"}] * 50_000)
    assert_refused(reply, 429, "200 Inputs a second")
    assert reply.headers["Retry-After"] == "1"
    other.send(None, "navigate", "/boards/calm")


def test_navigation_cannot_pile_up_screens(capped):
    server = capped()
    push(server, "table", {"rows": [{"id": 1}]})
    routes = ["/boards/busy/table?row={}", "/boards/busy/number?n={}", "/boards/busy/number/number/{}", "/nowhere/{}"]
    for route in routes:
        session = server.open("/boards/busy")
        session.send(None, "navigate", route.format(0))
        scenes, coordinators = len(session.scenes), metrics(server)["vitrine_coordinators"]
        assert session.post([{"name": "navigate", "value": route.format(n)} for n in range(1, 100)]).status == 204
        session.send(None, "navigate", route.format(100))
        assert (len(session.scenes), metrics(server)["vitrine_coordinators"]) == (scenes, coordinators)


# Pushed data


def push_until_refused(server, body, most):
    for number in range(most):
        if (reply := push(server, f"id{number}", body)).status != 204:
            return number, reply
    raise AssertionError(f"all {most} pushes were taken")


def test_pushed_ids_are_limited(capped):
    server = capped(room=384 * MIB)
    fields = [f"Authorization: {bearer(server)['Authorization']}", "Content-Length: 2"]
    peers = [dial(server) for _ in range(101)]
    ids = count()
    # With the bystander's, these make 10,000.
    for _ in range(99):
        for peer in peers:
            peer.sendall(head(f"POST /widgets/id{next(ids)}", *fields) + b"{}")
        assert {reply_on(peer).status for peer in peers} == {204}
    close_all(peers)
    assert_refused(push(server, "another", 1), 507, "10000 pushed ids")


def test_pushed_bytes_are_limited(capped):
    taken, reply = push_until_refused(capped(room=384 * MIB), {"value": 1, "padding": "x" * (MIB - 100)}, most=200)
    assert taken == 128
    assert_refused(reply, 507, "128 MiB")


def test_pushed_values_are_limited_since_small_ones_take_far_more_memory_than_bytes(capped):
    server = capped(room=384 * MIB)
    taken, reply = push_until_refused(server, compact({"value": 1, "padding": [0] * 490_000}), most=30)
    assert taken == 8
    assert_refused(reply, 507, "4000000 values")
    assert server.request("DELETE", "/widgets/id0", headers=bearer(server)).status == 204
    assert push(server, "id0", compact({"value": 1, "padding": [0] * 490_000})).status == 204


def nested(value, depth):
    return nested([value], depth - 1) if depth else value


ENDS = [2**63 - 1, -(2**63), 1.7e308, -1.7e308, 5e-324, "1e999", 99_999_999_999_999]
LONG = "long " * 12_000
AWKWARD = {
    "numbers at their ends": [
        {"value": end, "last": other, "min": other, "max": end, "points": [[end, end], [other, other]]}
        | {"series": [{"points": [[end, other]]}], "checks": [dict.fromkeys(["latency", "sampledAt", "date"], end)]}
        for end, other in zip(ENDS, reversed(ENDS), strict=True)
    ],
    "long texts": [
        dict.fromkeys(["title", "moreinfo", "prefix", "suffix", "current", "text"], LONG)
        | {"items": [dict.fromkeys(["label", "detail", "value"], LONG) | {"link": "https://" + LONG, LONG: 1}]}
    ],
    "one long character": [{"title": "e" + "\u0301" * 50_000, "items": ["e" + "\u0301" * 50_000]}],
    "many keys above many rows": [{"value": [{f"k{n}": "" for n in range(20_000)}] + [{}] * 20_000}],
    "a key of many dots": [{"rows": [{"." * 200_000: 1}, {"." * 199: 1}] + [{}] * 100}],
    "many fields under a long key": [{"rows": [{"id": 1, "k" * 400_000: {f"k{n}": 0 for n in range(20_000)}}]}],
    "a long list deep down": [{"deep": nested([0] * 500_000, 126)}],
    "equal rows": [{"value": ["same"] * 20_000}],
}


@pytest.mark.parametrize("bodies", AWKWARD.values(), ids=AWKWARD.keys())
def test_every_widget_takes_awkward_data_and_sends_little_of_it(capped, bodies):
    server = capped()
    session = server.open("/boards/busy")
    for step, body in enumerate(bodies):
        for widget in ["text"] if "deep" in body else WIDGETS:
            assert push(server, widget, compact(body | {"step": step})).status == 204
            session.output(f"widget:{widget}", "state", lambda state: state["phase"] != "empty" or state["updatedAt"])
    for name, value in [("sort", "." * 500_000), ("filter", "a \u0301" * 100_000), ("showPage", 2**63 - 1)]:
        session.send("widget:table", name, value)
    for route in ["table?row=1", "chart", "number"]:
        session.send(None, "navigate", f"/boards/busy/{route}")
    assert server.request("GET", "/api/widgets/number/history").status == 200
    # A card holds a few labels or one text, and a row's screen at most 500 named fields.
    for event in session.events:
        if event.name == "output":
            assert len(compact(event.data)) < (MIB if event.data["name"] == "fields" else 140_000), event.data["scene"]


# Sources and configuration


class Unruly(BaseHTTPRequestHandler):
    """/endless never stops, /inflating is a gigabyte packed small, and /deep and /long are awkward JSON."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        if self.path == "/inflating":
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        try:
            for piece in self.pieces():
                self.wfile.write(piece)
        except ConnectionError:
            pass

    def pieces(self):
        if self.path in ("/deep", "/long"):
            yield b"[" * MIB if self.path == "/deep" else compact([0] * 500_001)
            return
        packer = zlib.compressobj(wbits=31)
        for _ in range(1024):
            piece = b" " * MIB
            yield piece if self.path == "/endless" else packer.compress(piece) + packer.flush(zlib.Z_SYNC_FLUSH)

    def log_message(self, *_):
        pass


@pytest.fixture
def unruly():
    with ThreadingHTTPServer(("127.0.0.1", 0), Unruly) as stand_in:
        threading.Thread(target=stand_in.serve_forever).start()
        yield f"http://127.0.0.1:{stand_in.server_port}"
        stand_in.shutdown()


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("type: http, url: URL/endless", "16 MiB"),
        ("type: http, url: URL/inflating", "16 MiB"),
        ("type: http, url: URL/deep", "128 levels"),
        ("type: http, url: URL/long", "500000 rows"),
        ("type: command, command: [head, -c, 1G, /dev/zero]", "16 MiB"),
    ],
)
def test_a_reply_past_its_limit_shows_as_the_widgets_error(capped, unruly, source, words):
    widget = f"{{id: wild, type: table, source: {{{source.replace('URL', unruly)}, timeout: {PATIENCE}s}}}}"
    server = capped(BOARDS + f"  - {{id: fetched, widgets: [{widget}]}}")
    assert words in server.open("/boards/fetched").widget("wild", "failed")["health"]["error"]


def test_yaml_nested_too_deeply_is_a_configuration_error(tmp_path):
    (tmp_path / "deep.yaml").write_text("boards: " + "[" * 100_000)
    result = run(tmp_path, "check", "deep.yaml")
    assert result.returncode == 1
    assert "deep.yaml:1:" in result.stderr
    assert "128" in result.stderr
