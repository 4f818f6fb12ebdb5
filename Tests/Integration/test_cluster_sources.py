"""Which node polls a source, and what the others make of it."""

import json
import signal

import pytest
from support.access import ADMIN
from support.pushing import events
from support.web import eventually


def counting(outside, every, keys=""):
    """A number keeps its history, so each node wants its source without a viewer."""
    source = f'{{type: http, url: "{outside.url}/users", jq: length, every: {every}}}'
    return f"boards: [{{id: ops, widgets: [{{id: users, type: number, source: {source}, {keys}}}]}}]"


def fetches(node):
    lines = node.request("GET", "/metrics", headers=ADMIN).body.decode().splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith("vitrine_source_fetches_total"))


def widget(node, id="users"):
    return node.request("GET", f"/api/widgets/{id}").json


def test_one_node_polls_for_all_and_another_takes_over_when_it_is_killed(cluster, outside):
    (first,) = cluster.start(counting(outside, "200ms"), count=1)
    eventually(lambda: fetches(first))
    _, *rest = cluster.start(counting(outside, "200ms"), count=2)
    with events(rest[0]) as feed:
        times = set()
        while len(times) < 6:
            times.add(next(feed)["updatedAt"])
    assert [fetches(node) for node in rest] == [0, 0]
    assert len(outside.requests("/users")) <= fetches(first) + 1

    first.stop(signal.SIGKILL)
    eventually(lambda: sum(map(fetches, rest)) >= 5)
    assert min(map(fetches, rest)) == 0


def test_a_node_that_hangs_loses_its_lease(cluster, outside):
    (first,) = cluster.start(counting(outside, "200ms"), count=1)
    eventually(lambda: fetches(first))
    _, second = cluster.start(counting(outside, "200ms"), count=1)
    first.process.send_signal(signal.SIGSTOP)
    eventually(lambda: fetches(second))


def test_the_schedule_holds_through_a_takeover_and_an_empty_redis(cluster, outside):
    (first,) = cluster.start(counting(outside, "1h"), count=1)
    eventually(lambda: fetches(first))
    cluster.start(counting(outside, "1h"), count=2)
    first.stop(signal.SIGKILL)
    cluster.stop_redis()
    cluster.redis.start()
    cluster.settle()
    cluster.start(counting(outside, "1h"), count=1)
    for node in cluster.running:
        assert node.open("/boards/ops").widget("users")["data"]["value"] == 10
    assert len(outside.requests("/users")) == 1


def test_a_failure_shows_on_every_node_and_retry_reaches_the_one_that_polls(cluster, outside):
    outside.control("fail", path="/users", mode="500")
    config = counting(outside, "1h", "stale-after: 1s")
    (first,) = cluster.start(config, count=1)
    eventually(lambda: fetches(first))
    _, second = cluster.start(config, count=1)
    viewer = second.open("/boards/ops")
    assert "500" in viewer.widget("users", "failed")["health"]["error"]
    outside.control("fail", mode="off")
    viewer.output("widget:users", "state", lambda state: state["phase"] == "ready" and state["health"]["stale"])

    before = fetches(first)
    viewer.send("widget:users", "retry")
    eventually(lambda: fetches(first) == before + 1)
    assert fetches(second) == 0


def test_a_pinned_source_runs_on_its_node_alone_and_says_when_that_is_missing(cluster):
    config = "boards: [{id: ops, widgets: [{id: place, type: text, source: {type: file, path: place.txt, node: b}}]}]"
    for name in "ab":
        (cluster.folder / name).mkdir()
        (cluster.folder / name / "place.txt").write_text(f"the file on {name}")
    (a,) = cluster.start(config, count=1)
    viewer = a.open("/boards/ops")
    assert "node b" in viewer.widget("place", "failed")["health"]["error"]

    _, b = cluster.start(config, count=1)
    assert "the file on b" in str(viewer.widget("place"))
    b.stop(signal.SIGKILL)
    state = viewer.output("widget:place", "state", lambda state: state["health"]["error"])
    assert "the file on b" in str(state)

    a.stop()
    a.configure(config)
    a.start().open("/boards/ops").output("widget:place", "state", lambda state: "the file on a" in str(state))


def test_a_large_reading_reaches_every_node_without_passing_through_the_stream(cluster, tmp_path):
    def write(count):
        (tmp_path / "next.csv").write_text("id,amount\n" + "".join(f"{n},${n}.50\n" for n in range(count)))
        (tmp_path / "next.csv").replace(tmp_path / "orders.csv")

    def rows(node):
        return node.open("/boards/ops").output("table", "page", lambda page: page["total"] == count)["rows"]

    source = f'{{type: file, path: "{tmp_path}/orders.csv", node: a}}'
    config = f"boards: [{{id: ops, widgets: [{{id: orders, type: table, source: {source}}}]}}]"
    write(count := 20_000)
    a, b = cluster.start(config, count=2)
    assert rows(b) == rows(a)
    write(count := 20_001)
    assert rows(b) == rows(a)
    assert len(cluster.redis.run("XRANGE", "vitrine:changes", "-", "+")) < 10_000

    cluster.stop_redis()
    cluster.redis.start()
    cluster.settle()
    assert rows(cluster.start(config, count=1)[-1]) == rows(a)

    for node in cluster.running:
        node.configure(cluster.configured("boards: [{id: ops}]"))
    eventually(lambda: cluster.redis.run("HLEN", "vitrine:parcels") == "0")


def test_a_reading_that_format_one_left_in_redis_is_shown_whatever_its_size(cluster, outside):
    (first,) = cluster.start(counting(outside, "1h"), count=1)
    eventually(lambda: widget(first).get("value"))
    first.stop()
    (key,) = (key for key in cluster.redis.run("HKEYS", "vitrine:values").split() if "cluster-readings" in key)
    entry = cluster.redis.run("HGET", "vitrine:values", key)
    cluster.redis.run(
        "HSET", "vitrine:values", key, entry.replace('"value":10', f'"value":{{"value":7,"x":{[0] * 3000}}}')
    )
    cluster.redis.run("DEL", "vitrine:changes")
    _, second = cluster.start(counting(outside, "1h"), count=1)
    eventually(lambda: widget(second).get("value") == 7)


def file_wall(file):
    return f'boards: [{{id: ops, widgets: [{{id: f, type: number, source: {{type: file, path: "{file}", node: a}}}}]}}]'


@pytest.mark.parametrize("command", ["hset", "hget"])
def test_a_large_reading_that_redis_refused_once_arrives_after_all(cluster, tmp_path, command):
    def write(value):
        (tmp_path / "next.json").write_text(json.dumps({"value": value, "ballast": [0] * 3000}))
        (tmp_path / "next.json").replace(tmp_path / "f.json")

    write(1)
    _, b = cluster.start(file_wall(tmp_path / "f.json"), count=2)
    eventually(lambda: widget(b, "f").get("value") == 1)
    others = [f"~vitrine:{key}" for key in ("state", "values", "changes", "removed", "nodes", "leases")]
    rules = ["(" + " ".join([*others, "&*", "+@all"]) + ")", f"-{command}"]
    assert cluster.redis.run("ACL", "SETUSER", "default", *rules) == "OK"
    write(2)
    eventually(lambda: cluster.redis.run("ACL", "LOG"), "the refusal")
    cluster.redis.run("ACL", "SETUSER", "default", "+@all")
    eventually(lambda: widget(b, "f").get("value") == 2)


def test_an_old_snapshot_of_redis_does_not_replace_a_newer_stored_reading(cluster, tmp_path):
    (file := tmp_path / "f.json").write_text("1")
    a, b = cluster.start(file_wall(file), count=2)
    eventually(lambda: widget(b, "f").get("value") == 1)
    cluster.redis.run("SAVE")
    file.write_text("2")
    eventually(lambda: widget(b, "f").get("value") == 2)
    for node in (a, b):
        node.stop()
    cluster.redis.kill()
    cluster.redis.start()
    b.start()
    cluster.settle()
    newcomer = cluster.start(file_wall(file), count=1)[-1]
    eventually(lambda: widget(newcomer, "f").get("value") == 2)
    assert widget(b, "f")["value"] == 2
