"""The server's own trouble, brought about for real and with takeovers on."""

import json
import os
import resource
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from support.access import ADMIN, ENV, config, share, sign_in
from support.clock import FakeClock
from support.pushing import data, data_folder, metrics, push
from support.strain import descriptors, process_id
from support.web import PATIENCE, eventually

TAKEN = "has taken the wall over"
PUSHED = 'boards: [{id: ops, widgets: [{id: job, type: number, critical: "> 100", takeover: true, %s}]}]'


def healthy_wall(outside):
    """Any failed check takes over at once, and the others when they have been silent for a few seconds."""
    url = f'url: "{outside.url}/users", every: 500ms, timeout: 30s'
    return f"""
boards:
  - id: ops
    widgets:
      - {{id: checks, type: status, takeover: true, stale-after: 4s, checks: [{{name: api, type: check, {url}}}]}}
      - {{id: users, type: number, takeover: true, stale-after: 4s, source: {{type: http, {url}, jq: length}}}}
      - {{id: echo, type: number, takeover: true, stale-after: 4s,
          source: {{type: command, command: [echo, "1"], every: 500ms}}}}
"""


@contextmanager
def limited(server, what, most):
    usual = resource.prlimit(process_id(server), what)
    resource.prlimit(process_id(server), what, (most, usual[1]))
    yield
    resource.prlimit(process_id(server), what, usual)


def full_disk(server):
    """No file can be written past its first few bytes, which leaves no room for a page of the database."""
    return limited(server, resource.RLIMIT_FSIZE, 4000)


def health(server, id):
    return server.request("GET", f"/api/widgets/{id}", headers=ADMIN).json["health"]


def all_at(server, level):
    return all(health(server, id)["level"] == level for id in ("checks", "users", "echo"))


def recovers_and_still_sees_a_real_fault(server, outside):
    eventually(lambda: all_at(server, "ok"))
    assert TAKEN not in server.log
    outside.control("fail", path="/users", mode="500")
    eventually(lambda: all(health(server, id).get("takeover") for id in ("checks", "users")))


def test_a_pause_in_the_middle_of_a_check_raises_no_alarm(serve, outside):
    server = serve(healthy_wall(outside).replace("30s", "5s"), ENV)
    eventually(lambda: all_at(server, "ok"))
    outside.control("delay", seconds=1)
    before = len(outside.requests("/users"))
    eventually(lambda: len(outside.requests("/users")) > before + 1)
    server.process.send_signal(signal.SIGSTOP)
    outside.control("reset")
    time.sleep(6)
    server.process.send_signal(signal.SIGCONT)
    recovers_and_still_sees_a_real_fault(server, outside)


def test_redis_going_and_coming_back_raises_no_alarm(cluster, outside):
    nodes = cluster.start(healthy_wall(outside), count=2)
    eventually(lambda: all(all_at(node, "ok") for node in nodes))
    cluster.stop_redis()
    assert all_at(nodes[0], "unknown")
    time.sleep(5)
    cluster.redis.start()
    cluster.settle()
    eventually(lambda: all_at(nodes[1], "ok"))
    assert TAKEN not in nodes[1].log
    recovers_and_still_sees_a_real_fault(nodes[0], outside)


def test_a_lack_of_descriptors_marks_no_target_as_down(serve, outside):
    server = serve(healthy_wall(outside), ENV)
    viewer = server.open("/boards/ops")
    eventually(lambda: all_at(server, "ok"))
    with limited(server, resource.RLIMIT_NOFILE, 3):
        for id in ("checks", "users", "echo"):
            state = viewer.output(f"widget:{id}", "state", lambda state: state["health"]["stale"])
            assert state["health"]["level"] == "unknown"
            assert "This server cannot fetch it just now: too many open files." in str(state)
    recovers_and_still_sees_a_real_fault(server, outside)


FILE = "boards: [{id: ops, widgets: [{id: file, type: number, takeover: true, stale-after: 4s, source: %s}]}]"


@contextmanager
def rewriting(file):
    """A job that writes the file several times a second."""

    def keep_writing():
        for number in range(PATIENCE * 20):
            file.with_suffix(".next").write_text(str(number))
            file.with_suffix(".next").replace(file)
            if done.wait(0.2):
                return

    done = threading.Event()
    with ThreadPoolExecutor() as pool:
        pool.submit(keep_writing)
        try:
            eventually(file.exists)
            yield FILE % f'{{type: file, path: "{file}"}}'
        finally:
            done.set()


def test_a_file_that_cannot_be_watched_for_lack_of_descriptors_says_so(serve, tmp_path):
    with rewriting(tmp_path / "figure.txt") as wall:
        server = serve(wall, ENV)
        viewer = server.open("/boards/ops")
        viewer.widget("file")
        with limited(server, resource.RLIMIT_NOFILE, 3):
            state = viewer.output("widget:file", "state", lambda state: state["health"]["stale"])
            assert "too many open files" in state["health"]["error"]
        eventually(lambda: health(server, "file")["level"] == "ok")
        assert TAKEN not in server.log
    eventually(lambda: TAKEN in server.log)


def test_a_pause_of_the_node_that_reads_a_file_raises_no_alarm_on_another(cluster, tmp_path):
    with rewriting(tmp_path / "figure.txt") as wall:
        (first,) = cluster.start(wall, count=1)
        eventually(lambda: health(first, "file")["level"] == "ok")
        _, second = cluster.start(wall, count=1)
        eventually(lambda: health(second, "file")["level"] == "ok")
        first.process.send_signal(signal.SIGSTOP)
        eventually(lambda: health(second, "file")["stale"])
        eventually(lambda: health(second, "file")["level"] == "ok")
        first.process.send_signal(signal.SIGCONT)
        cluster.settle()
        assert TAKEN not in first.log + second.log
    eventually(lambda: all(health(node, "file").get("takeover") for node in (first, second)))


def test_more_files_than_descriptors_are_all_read(serve):
    server = serve("boards: [{id: ops}]", ENV)
    for number in range(300):
        (server.folder / f"{number}.txt").write_text(str(number))
    widgets = ", ".join(f"{{id: w{n}, type: number, source: {{type: file, path: {n}.txt}}}}" for n in range(300))
    room = descriptors(server) + 40
    resource.prlimit(process_id(server), resource.RLIMIT_NOFILE, (room, room))
    server.configure(f"boards: [{{id: ops, widgets: [{widgets}]}}]")
    eventually(lambda: "Reloaded" in server.log)
    for number in range(300):
        eventually(lambda number=number: data(server, f"w{number}").get("value") == number)


def test_a_value_goes_stale_though_the_clock_goes_back(serve, tmp_path):
    clock = FakeClock(tmp_path)
    server = serve(PUSHED % "stale-after: 3s", clock.env)
    push(server, "job", 1)
    clock.set("-2h")
    eventually(lambda: health(server, "job")["stale"])
    assert server.request("GET", "/api/widgets/job/history").json["to"] < (time.time() - 7000) * 1000


def test_a_start_with_the_clock_far_ahead_erases_nothing_and_raises_no_alarm(serve, tmp_path):
    clock = FakeClock(tmp_path)
    server = serve(PUSHED % "stale-after: 1h", clock.env)
    push(server, "job", 1)
    link = share(server, board="ops", expires="7d")
    server.stop()
    clock.set("+40d")
    server.start()
    assert health(server, "job") == {"level": "unknown", "stale": True, "error": None}
    before = metrics(server)["vitrine_commits_total"]
    push(server, "other", 2)
    eventually(lambda: metrics(server)["vitrine_commits_total"] >= before + 2, "the history to be written")
    clock.set("+0")
    eventually(lambda: health(server, "job")["level"] == "ok")
    assert TAKEN not in server.log

    server.stop()
    (series,) = server.start().request("GET", "/api/widgets/job/history").json["series"]
    assert [point["mean"] for point in series["points"]] == [1]
    assert [each["id"] for each in server.request("GET", "/api/shares", headers=ADMIN).json] == [link["id"]]


@pytest.mark.parametrize("crashes", [True, False])
def test_with_a_full_disk_an_admin_signs_in_acknowledges_and_revokes(serve, crashes):
    server = serve(
        config().replace("build-time, type: number", "build-time, type: number, critical: 9, takeover: true"), ENV
    )
    link = share(server, board="ops")
    push(server, "build-time", 10)
    eventually(lambda: TAKEN in server.log)
    with full_disk(server):
        assert push(server, "build-time", 11).status == 507
        cookie = sign_in(server, "ada") | {"Origin": server.url}
        assert server.request("POST", "/api/widgets/build-time/acknowledge", None, cookie).status == 204
        assert server.request("DELETE", f"/api/shares/{link['id']}", None, cookie).status == 204
        assert server.request("GET", "/api/shares", headers=cookie).json == []
        if crashes:
            server.stop(signal.SIGKILL)
            server.start()
    eventually(lambda: (data_folder(server) / "spare-room").read_bytes().startswith(b"[]"), "the database to have it")
    server.stop(signal.SIGKILL)
    assert server.start().request("GET", "/api/shares", headers=cookie).json == []
    eventually(lambda: health(server, "build-time").get("takeover") == "acknowledged")


def test_pushes_that_a_full_disk_refuses_raise_no_alarm(serve):
    server = serve("boards: [{id: ops}]", ENV)
    push(server, "job", 1)
    with full_disk(server):
        server.configure(PUSHED % "stale-after: 4s")
        eventually(lambda: push(server, "job", 2).status == 507 and health(server, "job")["stale"])
        for _ in range(20):
            assert push(server, "job", 2).status == 507
            time.sleep(0.05)
        assert "takeover" not in health(server, "job")
    eventually(lambda: health(server, "job").get("takeover"))


def test_a_damaged_log_brings_no_revoked_link_back(serve):
    server = serve(config(), ENV)
    link = share(server, board="ops")
    server.stop()
    push(server.start(), "build-time", 1)
    assert server.request("DELETE", f"/api/shares/{link['id']}", headers=ADMIN).status == 204
    push(server, "build-time", 2)
    server.stop(signal.SIGKILL)
    with (data_folder(server) / "vitrine.db-wal").open("r+b") as log:
        log.seek(100)
        log.write(os.urandom(100))
    assert server.start().request("GET", "/api/shares", headers=ADMIN).json == []
    assert server.request("GET", "/api/widgets/build-time", headers=ADMIN).json["value"] == 1


def test_a_full_redis_trims_its_stream_and_goes_on(cluster):
    a, b = cluster.start(PUSHED % "", count=2)
    cluster.redis.run("CONFIG", "SET", "maxmemory", "8mb")
    for number in range(600):
        assert push(a, "text", {"text": f"{number}".ljust(20_000, ".")}).status == 204
    assert "OOM" in cluster.redis.run("INFO", "errorstats")
    assert data(b, "text")["text"].startswith("599.")


def test_a_redis_that_is_full_of_others_data_lets_a_node_join_and_an_admin_act(cluster):
    (a,) = cluster.start(config(), count=1)
    link = share(a, board="ops")
    push(a, "build-time", 1)
    cluster.redis.run("CONFIG", "SET", "maxmemory", "1")
    _, b = cluster.start(config(), count=1)
    assert push(b, "build-time", 2).status == 507
    cookie = sign_in(b, "ada") | {"Origin": b.url}
    assert b.request("DELETE", f"/api/shares/{link['id']}", None, cookie).status == 204
    assert b.request("DELETE", "/widgets/build-time", None, cookie).status == 204
    assert a.request("GET", "/api/shares", headers=cookie).json == []


def test_jq_tells_local_times_in_the_walls_zone(serve):
    filter = '1720000000 | strflocaltime("%H:%M")'
    widget = f"{{id: t, type: text, source: {{type: server, jq: '{filter}'}}}}"
    server = serve(f"timezone: Europe/Berlin\nboards: [{{id: ops, widgets: [{widget}]}}]", {"TZ": "Asia/Tokyo"})
    assert data(server, "t")["text"] == "11:46"
    assert server.run("fetch", "t").stdout.strip() == '"11:46"'


def test_alerts_are_sent_while_the_disk_is_full_and_a_crash_then_loses_no_later_one(serve, webhook, tmp_path):
    def report(up):
        # The disk has room for small records, but not for the alerts of these.
        checks = [{"name": f"host {number}", "up": up, "detail": os.urandom(240).hex()} for number in range(450)]
        (tmp_path / "next.json").write_text(json.dumps({"checks": checks}))
        (tmp_path / "next.json").replace(tmp_path / "hosts.json")

    report(up=True)
    server = serve(
        f"""
        notifiers: {{hook: {{type: webhook, url: "{webhook.url}"}}}}
        boards:
          - id: ops
            widgets:
              - {{id: hosts, type: status, notify: hook, source: {{type: file, path: "{tmp_path}/hosts.json"}}}}
              - {{id: job, type: number, critical: "> 100", notify: hook}}
        """,
        ENV,
    )
    eventually(lambda: health(server, "hosts")["level"] == "ok")
    with limited(server, resource.RLIMIT_FSIZE, 270_000):
        report(up=False)
        assert webhook.states(450) == ["raised"] * 450
        report(up=True)
        assert webhook.states(900)[450:] == ["resolved"] * 450
        server.stop(signal.SIGKILL)
        server.start()
    push(server, "job", 120)
    eventually(lambda: any(body["widget"] == "job" for body in webhook.taken))
