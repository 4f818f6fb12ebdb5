"""Pushes and records on several nodes, while nodes and Redis come and go."""

import itertools
import signal
from concurrent.futures import ThreadPoolExecutor

from support.access import ADMIN, ENV, config, share, sign_in
from support.cluster import PASSWORD, metric, nodes_seen_by
from support.pushing import data, events, push
from support.web import eventually

BOARD = 'boards: [{id: ops, widgets: [{id: errors, type: number, critical: "> 100"}]}]'


def health(node):
    return node.request("GET", "/api/widgets/errors").json["health"]


def history(node):
    return node.request("GET", "/api/widgets/errors/history").json


def outrun_the_stream(cluster, node):
    """Pushes so much that the stream loses all that came before."""
    first = cluster.redis.run("XRANGE", "vitrine:changes", "-", "+", "COUNT", "1").split()[0]
    for number in range(36):
        assert push(node, "ballast", {"text": f"{number}".ljust(1_000_000, ".")}).status == 204
    assert cluster.redis.run("XRANGE", "vitrine:changes", first, first) == ""


def test_a_cluster_merges_and_refuses_exactly_as_a_single_node(cluster, serve):
    a, b = cluster.start(BOARD, count=2)
    single = serve(BOARD, ENV)
    patches = [
        {"z": 1, "a": {"keeps": None, "list": []}, "big": 2**63 - 1, "small": 0.1 + 0.2},
        {'tab\tline\n"quote"\0': "\t:\n,{}é🙂", "": "null", "z": 2},
        {"a": None, "absent": None},
        {"a": "back, and last"},
        {},
        {"half": "x" * 600_000},
        {"too much": "x" * 600_000},
    ]
    for number, patch in enumerate(patches):
        expected, reply = push(single, "odd", patch), push((a, b)[number % 2], "odd", patch)
        assert (reply.status, reply.body) == (expected.status, expected.body)
        assert list(data(a, "odd").items()) == list(data(b, "odd").items()) == list(data(single, "odd").items())
        assert metric(b, "pushed_bytes") == metric(single, "pushed_bytes")
    assert reply.status == 413
    assert int(cluster.redis.run("HGET", "vitrine:state", "bytes")) == metric(single, "pushed_bytes")

    assert b.request("DELETE", "/widgets/odd", headers=ADMIN).status == 204
    assert data(a, "odd") is None
    assert cluster.redis.run("HMGET", "vitrine:state", "ids", "bytes").split() == ["0", "0"]


def test_the_limits_on_all_pushed_data_hold_for_the_whole_cluster(cluster):
    (a,) = cluster.start(BOARD, count=1)
    for counter, nearly_full, words in [("ids", 9_999, "10000 pushed ids"), ("bytes", (128 << 20) - 15, "128 MiB")]:
        cluster.redis.run("HSET", "vitrine:state", "ids", "0", counter, str(nearly_full))
        assert push(a, f"last-{counter}", 1).status == 204
        refused = push(a, "one-more", 1)
        assert refused.status == 507
        assert words in refused.json["error"]
    assert data(a, "one-more") is None


def test_concurrent_pushes_to_three_nodes_reach_each_in_the_same_order(cluster):
    nodes = cluster.start(BOARD)
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(lambda n: push(nodes[n % 3], "errors", {"value": n, f"key-{n}": n}), range(150))
        assert {reply.status for reply in replies} == {204}
    merged = [list(data(node, "errors").items()) for node in nodes]
    assert len(merged[0]) == 151
    assert merged[0] == merged[1] == merged[2]


def test_killing_a_node_during_pushes_loses_nothing_acknowledged(cluster):
    nodes = cluster.start(BOARD)
    balancer = cluster.balance()
    numbers, acknowledged, goal = itertools.count(), [], [10_000]

    def keep_pushing():
        while (number := next(numbers)) < goal[0]:
            if balancer.request("POST", f"/widgets/job-{number % 7}", {f"key-{number}": number}, ADMIN).status == 204:
                acknowledged.append(number)

    with ThreadPoolExecutor(4) as pool:
        pushers = [pool.submit(keep_pushing) for _ in range(4)]
        eventually(lambda: len(acknowledged) > 100)
        nodes[1].stop(signal.SIGKILL)
        before = len(acknowledged)
        eventually(lambda: len(acknowledged) > before + 100)
        goal[0] = 0
    for pusher in pushers:
        pusher.result()

    nodes[1].start()
    cluster.settle()
    for node in nodes:
        assert set(acknowledged) <= {number for job in range(7) for number in data(node, f"job-{job}").values()}


def test_a_node_that_was_away_reads_the_stream_and_has_the_whole_history(cluster):
    a, b = cluster.start(BOARD, count=2)
    push(a, "errors", 1)
    assert data(b, "errors") == {"value": 1}
    b.stop()
    for value in (20, 300, 4):
        push(a, "errors", value)
    b.start()
    cluster.settle()
    assert history(b)["series"] == history(a)["series"]
    assert "300" in str(history(b)["series"])


def test_nodes_that_the_stream_has_left_behind_catch_up_from_the_last_values(cluster):
    a, stopped, frozen = cluster.start(BOARD)
    for name in ("errors", "doomed"):
        push(a, name, 1)
    assert data(stopped, "doomed") == data(frozen, "doomed") == {"value": 1}
    stopped.stop()
    frozen.process.send_signal(signal.SIGSTOP)
    push(a, "errors", 2)
    a.request("DELETE", "/widgets/doomed", headers=ADMIN)
    outrun_the_stream(cluster, a)
    frozen.process.send_signal(signal.SIGCONT)
    stopped.start()
    for node in (stopped, frozen, a):
        eventually(lambda node=node: data(node, "errors") == {"value": 2} and data(node, "doomed") is None)
        eventually(lambda node=node: data(node, "ballast")["text"].startswith("35."))


def test_without_redis_values_are_stale_and_pushes_refused_until_it_is_back_even_empty(cluster):
    a, b, c = cluster.start(BOARD)
    push(a, "errors", {"value": 7, "title": "Errors"})
    viewer = b.open("/boards/ops")
    viewer.widget("errors")
    with events(c) as feed:
        assert next(feed)["health"] == {"level": "ok", "stale": False, "error": None}
        cluster.stop_redis()
        assert next(feed)["health"] == {"level": "unknown", "stale": True, "error": None}
    viewer.output("widget:errors", "state", lambda state: state["health"]["stale"])
    refused = push(a, "errors", 8)
    assert refused.status == 503
    assert "Redis is out of reach" in refused.json["error"]

    c.stop()
    c.start()
    assert (data(c, "errors")["value"], health(c)["stale"]) == (7, True)

    cluster.redis.start()
    cluster.settle()
    viewer.output("widget:errors", "state", lambda state: not state["health"]["stale"])
    assert push(c, "errors", 9).status == 204
    newcomer = cluster.add(cluster.configured(BOARD))
    cluster.settle()
    for node in (a, b, c, newcomer):
        assert data(node, "errors") == {"value": 9, "title": "Errors"}
        assert "word-of-redis" not in node.log


def test_a_redis_that_hangs_gets_a_push_refused_and_is_waited_for(cluster):
    (a,) = cluster.start(BOARD, count=1)
    push(a, "errors", 1)
    cluster.redis.process.send_signal(signal.SIGSTOP)
    assert push(a, "errors", 2).status == 503
    assert health(a)["stale"]
    cluster.redis.process.send_signal(signal.SIGCONT)
    cluster.settle()
    assert push(a, "errors", 3).status == 204


def test_a_redis_without_memory_gets_pushes_refused_until_there_is_room(cluster):
    (a,) = cluster.start(BOARD, count=1)
    cluster.redis.run("CONFIG", "SET", "maxmemory", "1")
    refused = push(a, "errors", 1)
    assert refused.status in (503, 507)
    assert "maxmemory" in refused.json["error"]
    cluster.redis.run("CONFIG", "SET", "maxmemory", "0")
    eventually(lambda: push(a, "errors", 2).status == 204)


def test_a_redis_that_goes_back_to_a_snapshot_or_is_flushed_gets_the_newer_state_again(cluster):
    a, b = cluster.start(BOARD, count=2)
    for name in ("errors", "doomed"):
        push(a, name, 1)
    cluster.redis.run("SAVE")
    push(a, "errors", 2)
    a.request("DELETE", "/widgets/doomed", headers=ADMIN)
    cluster.stop_redis()
    cluster.redis.start()
    cluster.settle()
    newcomer = cluster.add(cluster.configured(BOARD))
    cluster.settle()
    assert (data(newcomer, "errors"), data(newcomer, "doomed")) == ({"value": 2}, None)

    cluster.redis.run("FLUSHALL")
    eventually(lambda: push(b, "errors", {"unit": "ms"}).status == 204)
    cluster.settle()
    assert data(a, "errors") == {"value": 2, "unit": "ms"}


def test_an_outdated_node_that_fills_an_empty_redis_first_does_not_undo_a_revocation(cluster):
    a, outdated = cluster.start(config(), count=2)
    link = share(a, board="ops")
    assert len(outdated.request("GET", "/api/shares", headers=ADMIN).json) == 1
    outdated.stop()
    a.request("DELETE", f"/api/shares/{link['id']}", headers=ADMIN)
    a.stop()
    cluster.stop_redis()
    cluster.redis.start()
    for node in (outdated, a):
        node.start()
        cluster.settle()
    for node in (outdated, a):
        assert node.request("GET", "/api/shares", headers=ADMIN).json == []


def test_turning_the_cluster_on_and_off_keeps_what_was_stored(cluster):
    def value(node, cookie):
        return node.request("GET", "/api/widgets/build-time", headers=cookie).json["value"]

    first = cluster.add(config())
    push(first, "build-time", 1)
    cookie = sign_in(first, "vic")
    first.stop()
    first.configure(cluster.configured(config()))
    second = cluster.add(cluster.configured(config()))
    first.start()
    cluster.settle()
    assert value(second, cookie) == 1

    push(first, "build-time", 2)
    assert value(second, cookie) == 2
    second.stop()
    second.configure(config())
    assert value(second.start(), cookie) == 2

    push(second, "build-time", 3)
    second.stop()
    second.configure(cluster.configured(config()))
    second.start()
    cluster.settle()
    assert value(first, cookie) == 3


def test_a_node_that_starts_from_a_backup_has_the_history_and_one_request_clears_it_on_all(cluster):
    def figures(node):
        return [point["mean"] for series in history(node)["series"] for point in series["points"]]

    (first,) = cluster.start(BOARD, count=1)
    push(first, "errors", 1)
    assert figures(first) == [1]
    database = cluster.folder / "b/.local/state/vitrine/vitrine.db"
    database.parent.mkdir(parents=True)
    assert first.run("backup", str(database)).returncode == 0
    second = cluster.add(cluster.configured(BOARD))
    cluster.settle()
    push(second, "errors", 3)
    eventually(lambda: figures(first) == figures(second) == [1, 3])

    assert second.request("DELETE", "/api/widgets/errors/history", None, ADMIN).status == 204
    assert figures(first) == figures(second) == []


def test_a_wrong_password_is_reported_and_never_logged(cluster):
    node = cluster.add(cluster.configured(BOARD).replace("word-of-redis", "not-the-word"))
    eventually(lambda: "WRONGPASS" in node.log)
    assert nodes_seen_by(node) == 0
    reply = push(node, "errors", 1)
    assert reply.status == 503
    assert "not-the-word" not in node.log + reply.body.decode()

    cluster.redis.run("ACL", "SETUSER", "wall", "on", f">{PASSWORD}", "~vitrine:*", "&vitrine:*", "+@all")
    node.stop()
    node.configure(cluster.configured(BOARD).replace("redis://:", "redis://wall:"))
    node.start()
    cluster.settle()


def test_a_redis_that_cannot_be_used_is_refused_at_the_start(serve):
    node = serve(BOARD)
    node.stop()
    for url, words in [
        ("redis://:secret-word@redis.invalid", "--offline contacts loopback addresses only"),
        ("rediss://:secret-word@127.0.0.1", "starts with redis://"),
        ("redis://:secret-word@127.0.0.1/wall", "a database's number"),
    ]:
        node.configure(f'{BOARD}\ncluster: {{redis: "{url}"}}')
        result = node.run("--listen", "127.0.0.1:0")
        assert result.returncode == 1
        assert words in result.stderr
        assert "secret-word" not in result.stderr
