"""Alerts from the real program to a webhook, the API and the stream, through crashes and from two nodes."""

import signal

import pytest
from support.access import ADMIN, ENV
from support.cluster import metric
from support.pushing import metrics, push
from support.session import EventStream
from support.web import eventually

CONFIG = """
notifiers:
  hook: {type: webhook, url: "%s", timeout: 50s, headers: {X-Team: ops}}
boards:
  - id: ops
    widgets:
      - {id: errors, type: number, critical: "> 100", notify: [hook], takeover: true}
      - {id: db-1, type: status, notify: hook}
"""


@pytest.fixture
def server(serve, webhook):
    return serve(CONFIG % webhook.url, ENV)


def alerts(server, query=""):
    return server.request("GET", "/api/alerts" + query).json


def checks(*down):
    return {"checks": [{"name": name, "up": name not in down} for name in sorted({"web", "db", *down})]}


def test_the_webhook_the_api_the_stream_and_the_wall_have_the_same_alert(server, webhook):
    stream, kiosk = EventStream(f"{server.url}/events/alerts"), server.open("/kiosk/ops")
    push(server, "errors", 120)
    event = stream.next()
    assert webhook.states(1) == ["raised"]
    assert (event.name, [event.data]) == (None, alerts(server))
    assert event.data.items() < webhook.taken[0].items()
    assert event.data["url"] == f"{server.url}/boards/ops"
    assert webhook.attempts[0]["headers"]["X-Team"] == "ops"
    assert kiosk.output("takeover", "alerts")[0]["since"] == event.data["since"]

    assert server.request("POST", f"/api/alerts/{event.data['id']}/acknowledge", headers=ADMIN).status == 204
    kiosk.until(lambda: "takeover" not in kiosk.kinds)
    push(server, "errors", 1)
    assert webhook.states(3) == ["raised", "acknowledged", "resolved"]
    stream.close()

    server.stop(signal.SIGKILL)
    server.start()
    replay = EventStream(f"{server.url}/events/alerts", {"Last-Event-ID": event.id})
    assert [replay.next().data["state"] for _ in range(2)] == ["acknowledged", "resolved"]
    replay.close()
    assert alerts(server) == []
    assert [(past["id"], past["acknowledgedBy"]) for past in alerts(server, "?range=7d")] == [
        (event.data["id"], "the admin token")
    ]
    assert server.request("GET", "/api/alerts?range=soon").status == 400


def test_deliveries_outlast_a_dead_receiver_and_a_kill_in_mid_flight(server, webhook):
    webhook.status = 503
    push(server, "errors", 120)
    push(server, "db-1", checks("db"))
    eventually(lambda: metrics(server)['vitrine_notifier_waiting{notifier="hook"}'] == 2)
    eventually(lambda: metrics(server)['vitrine_notifier_failing{notifier="hook"}'] == 1)
    assert server.log.count("Notifier hook is failing") == 1
    assert "secret-path" not in server.log
    server.stop(signal.SIGKILL)

    webhook.status = 204
    webhook.answering.clear()
    server.start()
    webhook.states(1)
    server.stop(signal.SIGKILL)
    webhook.answering.set()
    server.start()
    webhook.states(3)
    assert [body["title"] for body in webhook.taken] == ["Errors", "Errors", "Db 1: db"]
    ids = {attempt["headers"]["Idempotency-Key"] for attempt in webhook.attempts if attempt["widget"] == "errors"}
    assert ids == {webhook.taken[0]["delivery"]}
    eventually(lambda: metrics(server)['vitrine_notifier_failing{notifier="hook"}'] == 0)


def test_a_silence_is_set_listed_and_ended_from_the_command_line(server, webhook):
    server.env = server.env | {"USER": "ada"}
    made = server.run("silence", "db-*", "--for", "2h", "--reason", "Moving racks")
    silence, words = made.stdout.strip().split(": ")
    assert words == "Silenced db-1."
    assert server.run("silence").stdout.splitlines()[1].split(None, 2)[2].split() == ["db-*", "ada", "Moving", "racks"]
    assert "no widget with alerts" in server.run("silence", "bd-*", "--for", "1m").stdout
    assert (server.run("silence", "errors").returncode, server.run("silence", "--end", "x").returncode) == (2, 1)

    push(server, "db-1", checks("db"))
    assert [alert["silenced"] for alert in eventually(lambda: alerts(server))] == [True]
    push(server, "errors", 120)
    webhook.states(1)
    assert server.run("silence", "--end", silence).returncode == 0
    webhook.states(2)
    assert [body["widget"] for body in webhook.taken] == ["errors", "db-1"]


def test_of_two_nodes_one_sends_and_the_other_carries_on(cluster, webhook):
    nodes = cluster.start(CONFIG % webhook.url, count=2)
    names = [f"host-{number}" for number in range(30)]
    for count in range(1, 31):
        push(nodes[count % 2], "db-1", checks(*names[:count]))
    webhook.states(30)
    assert nodes[0].request("POST", "/api/widgets/db-1/acknowledge", headers=ADMIN).status == 204
    assert webhook.states(60) == ["raised"] * 30 + ["acknowledged"] * 30
    assert sorted(body["row"] for body in webhook.taken[:30]) == sorted(names)
    assert [alert["id"] for alert in alerts(nodes[0])] == [alert["id"] for alert in alerts(nodes[1])]

    def sent(node):
        return metrics(node)['vitrine_notifier_deliveries_total{notifier="hook"}']

    other, sender = sorted(nodes, key=sent)
    eventually(lambda: metrics(other)['vitrine_notifier_waiting{notifier="hook"}'] == 0)
    assert (sent(other), sent(sender)) == (0, 60)
    sender.stop(signal.SIGKILL)
    push(other, "db-1", checks())
    assert webhook.states(90)[60:] == ["resolved"] * 30
    assert metric(other, "alerts_open") == 0


def test_a_redis_that_comes_back_empty_neither_repeats_nor_ends_an_alert(cluster, webhook):
    a, b = cluster.start(CONFIG % webhook.url, count=2)
    push(a, "errors", 120)
    webhook.states(1)
    eventually(lambda: all(metrics(node)['vitrine_notifier_waiting{notifier="hook"}'] == 0 for node in (a, b)))
    cluster.stop_redis()
    cluster.redis.start()
    cluster.settle()
    push(b, "db-1", checks("db"))
    webhook.states(2)
    assert [body["widget"] for body in webhook.taken] == ["errors", "db-1"]
    assert len(alerts(a)) == 2


def test_a_node_that_lacks_a_new_widget_leaves_its_alert_alone(cluster, webhook):
    new = cluster.add(cluster.configured(CONFIG % webhook.url))
    old = cluster.add(cluster.configured((CONFIG % webhook.url).replace("id: errors", "id: faults")))
    cluster.settle()
    push(new, "errors", 120)
    eventually(lambda: alerts(old))
    push(old, "db-1", checks("db"))
    webhook.states(2)
    assert [(body["widget"], body["state"]) for body in webhook.taken] == [("errors", "raised"), ("db-1", "raised")]
