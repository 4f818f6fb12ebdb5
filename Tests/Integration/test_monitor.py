import csv
import json
import os
import pty
import select
import signal
import socket
import subprocess
import termios
from contextlib import contextmanager
from itertools import islice

import pytest
import requests
from sseclient import SSEClient
from support.pushing import BOARD, data, events, metrics, push
from support.server import PROGRAM, environment
from support.web import PATIENCE, eventually, free_port, request


@pytest.fixture
def server(serve):
    return serve(BOARD)


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def watch(server, *ids, **options):
    return running([PROGRAM, "--offline", "watch", *ids], env=environment(server.folder), **options)


def read_until(descriptor, wanted):
    seen = b""
    while wanted not in seen:
        assert select.select([descriptor], [], [], PATIENCE)[0], f"{wanted} never came: {seen}"
        more = os.read(descriptor, 65536)
        assert more, f"{wanted} never came: {seen}"
        seen += more
    return seen


def test_a_stock_client_gets_the_current_value_and_then_each_update_at_once(server):
    push(server, "errors", 1)
    with requests.get(f"{server.url}/events?ids=errors", stream=True, timeout=PATIENCE) as reply:
        stream = SSEClient(reply).events()
        first = next(stream)
        assert (first.event, json.loads(first.data)["value"]) == ("message", 1)
        for value, level in [(200, "critical"), (2, "ok")]:
            push(server, "errors", value)
            update = json.loads(next(stream).data)
            assert (update["id"], update["value"], update["health"]["level"]) == ("errors", value, level)


def test_an_http_1_0_client_gets_no_chunks(server):
    host, port = server.address.split(":")
    with socket.create_connection((host, int(port))) as client:
        client.sendall(b"GET /events?ids=errors HTTP/1.0\r\nHost: localhost\r\n\r\n")
        head, body = read_until(client.fileno(), b"}\n\n").split(b"\r\n\r\n")
    assert b"chunked" not in head
    assert body.startswith(b'data: {"id":"errors"')


def test_a_reader_that_keeps_up_gets_every_update_of_its_ids_in_order(server):
    with events(server, "?ids=later") as stream:
        for number in range(200):
            push(server, "other", number)
            push(server, "later", number)
        assert [(event["id"], event["value"]) for event in islice(stream, 200)] == [("later", n) for n in range(200)]


def test_a_stalled_reader_gets_the_newest_of_each_id(server):
    with events(server, "?ids=busy,quiet") as stream:
        for number in range(200):
            push(server, "busy", {"value": number, "padding": "x" * 100_000})
            if number == 150:
                push(server, "quiet", 1)
        seen = {"busy": [], "quiet": []}
        while seen["busy"][-1:] != [199] or not seen["quiet"]:
            event = next(stream)
            seen[event["id"]].append(event["value"])
    assert seen["busy"] == sorted(seen["busy"])
    assert len(seen["busy"]) < 200
    assert metrics(server)['vitrine_conflated_frames_total{stream="events"}'] == 200 - len(seen["busy"])
    eventually(lambda: metrics(server)["vitrine_event_readers"] == 0)


def test_a_reader_wakes_a_source_and_sees_only_what_its_widget_shows(serve):
    server = serve(BOARD.replace("value: depth", "value: depth, history: false"))
    with events(server, "?ids=depth") as stream:
        event = next(event for event in stream if event["updatedAt"])
    assert event["value"] == 12
    assert "unseen" not in event


def test_a_chart_of_several_series_reports_the_newest_figure_of_each(serve):
    chart = BOARD.replace("depth, type: number", "depth, type: chart")
    server = serve(chart.replace("value: depth", "series: {Queued: depth, Other: unseen}"))
    assert data(server, "depth")["values"] == {"Queued": 12, "Other": 1}


def test_history_downloads_as_json_or_csv_and_a_formula_stays_text(serve):
    server = serve("boards: [{id: ops, widgets: [{id: site, type: status}]}]")
    push(server, "site", {"checks": [{"name": '=SUM(1,"2")', "up": True}]})
    reply = server.request("GET", "/api/widgets/site/history?range=1h&format=json")
    assert reply.headers["Content-Disposition"] == 'attachment; filename="site-history.json"'
    assert reply.json["to"] - reply.json["from"] == 3_600_000
    assert [series["name"] for series in reply.json["series"]] == ['=SUM(1,"2")']

    text = server.request("GET", "/api/widgets/site/history?format=csv").body.decode()
    [row] = csv.DictReader(text.splitlines())
    assert (row["series"], row["count"]) == ('\'=SUM(1,"2")', "1")
    assert len(server.request("GET", f"/api/widgets/site/history?from={row['time']}").json["series"]) == 1


def test_a_question_that_makes_no_sense_is_refused(server):
    wrong = ["range=soon", "range=0s", "format=xml", "from=2&to=1", "from=1&range=1h", "to=9223372036854775807"]
    for path in [f"/api/widgets/errors/history?{query}" for query in wrong] + ["/events?ids=a%20b"]:
        assert server.request("GET", path).status == 400, path
    assert server.request("GET", "/api/widgets/absent/history").status == 404


def test_promtool_accepts_the_metrics_and_they_count_viewers_and_fetches(server):
    assert server.request("GET", "/healthz").body == b"ok\n"
    server.open("/boards/ops")
    assert data(server, "depth")["value"] == 12
    subprocess.run(["promtool", "check", "metrics"], input=server.request("GET", "/metrics").body, check=True)
    figures = metrics(server)
    assert (figures["vitrine_viewers"], figures["vitrine_sessions"]) == (1, 1)
    assert figures["vitrine_coordinators"] > 0
    assert figures['vitrine_events_total{stream="live"}'] > 0
    assert [value > 0 for name, value in figures.items() if "source_fetches_total" in name] == [True]


def test_prometheus_scrapes_the_metrics(server, tmp_path):
    push(server, "orders", 1)
    job = {"job_name": "vitrine", "scrape_interval": "1s", "static_configs": [{"targets": [server.address]}]}
    (tmp_path / "prometheus.yml").write_text(json.dumps({"scrape_configs": [job]}))
    address = f"127.0.0.1:{free_port()}"

    def scraped():
        try:
            reply = request("GET", f"http://{address}/api/v1/query?query=vitrine_pushed_ids")
        except ConnectionError:
            return None
        return reply.status == 200 and reply.json["data"]["result"]

    flags = ["--config.file=prometheus.yml", "--storage.tsdb.path=tsdb", f"--web.listen-address={address}"]
    with running(["prometheus", *flags], cwd=tmp_path):
        assert eventually(scraped, "a scrape")[0]["value"][1] == "1"


def test_watch_prints_json_lines_in_a_pipe_follows_a_restart_and_ends_with_the_pipe(server):
    push(server, "errors", 1)
    with watch(server, "errors", stdout=subprocess.PIPE, stderr=subprocess.PIPE) as watcher:
        assert json.loads(read_until(watcher.stdout.fileno(), b"\n"))["value"] == 1
        server.stop(signal.SIGKILL)
        read_until(watcher.stderr.fileno(), b"Trying again")
        server.address = "127.0.0.1:0"
        push(server.start(), "errors", 2)
        read_until(watcher.stdout.fileno(), b'"value":2')
        read_until(watcher.stderr.fileno(), b"Connected.")
        watcher.stdout.close()
        assert watcher.wait(PATIENCE) == 0


def test_watch_waits_for_its_own_server_and_takes_no_other(server):
    folder = server.folder / ".local/state/vitrine"
    push(server, "errors", 1)
    server.stop()
    with watch(server, "--data", folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as watcher:
        read_until(watcher.stderr.fileno(), f"No server runs on {folder}. Trying again".encode())
        server.start()
        read_until(watcher.stdout.fileno(), b'"value":1')


def test_watch_stays_with_the_folder_on_which_it_found_its_server(server):
    terminal, device = pty.openpty()
    with watch(server, stdout=device):
        read_until(terminal, b"Live.")
        server.stop()
        read_until(terminal, f"No server runs on {server.folder}".encode())
    os.close(terminal)
    os.close(device)


def test_watch_draws_a_coloured_table_that_pushed_text_cannot_steer(server):
    push(server, "errors", 500)
    push(server, "graph", {"points": [{"x": 1, "y": 10}, {"x": 2, "y": 1234}]})
    push(server, "list", {"items": [{"label": "Ada", "value": 12}, "Bob"]})
    push(server, "note", "\x1b]0;title\x07 hello")
    terminal, device = pty.openpty()
    with watch(server, stdout=device) as watcher:
        drawn = read_until(terminal, b"hello")
        assert b"\x1b[1;31mcritical" in drawn
        assert b"\x1b]" not in drawn
        assert b" 1234" in drawn and b" Ada: 12, Bob" in drawn
        assert not termios.tcgetattr(device)[3] & termios.ECHO
        watcher.send_signal(signal.SIGINT)
        read_until(terminal, b"\x1b[?25h")
        assert watcher.wait(PATIENCE) == 0
        assert termios.tcgetattr(device)[3] & termios.ECHO
    os.close(terminal)
    os.close(device)
