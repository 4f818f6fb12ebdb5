"""`vitrine check --try`."""

import json
import re
from contextlib import closing

import pytest
from support.server import run
from support.tls import Site
from support.web import free_port


@pytest.fixture
def attempt(tmp_path):
    """Gives the exit status, the table's rows by name, and the last line."""

    def check(*widgets, board=None, **settings):
        boards = [{"id": "main", "widgets": widgets} | (board or {})]
        (tmp_path / "vitrine.yaml").write_text(json.dumps({"boards": boards} | settings))
        result = run(tmp_path, "check", "--try")
        lines = result.stdout.splitlines()
        rows = [re.split(r"  +", line) for line in lines if re.match(r"failed|unknown", line)]
        return result.returncode, {name: (outcome, kind, cause) for outcome, kind, name, cause in rows}, lines[-1]

    return check


def test_each_failure_is_listed_with_its_cause_and_no_secret(attempt, webhook):
    closed = f"127.0.0.1:{free_port()}"
    status, rows, summary = attempt(
        {"id": "orders", "type": "table", "source": {"type": "file", "path": "orders.csv"}},
        {"id": "ports", "type": "status", "checks": [{"name": "Database", "type": "check", "tcp": closed}]},
        sources={"machine": {"type": "host"}, "api": {"type": "http", "url": f"http://wall:hunter22@{closed}/"}},
        notifiers={
            "good": {"type": "webhook", "url": webhook.url},
            "chat": {"type": "slack", "url": f"http://{closed}/hunter22"},
            "siren": {"type": "command", "command": ["./siren"]},
        },
        grafana={"prometheus": {"url": f"http://{closed}"}, "dashboards": [{"id": "far", "url": f"http://{closed}"}]},
    )
    assert (status, summary) == (1, "2 of 8 answered.")
    causes = {
        ("source", "api"): "refused",
        ("source", "orders"): "orders.csv",
        ("source", "ports: Database"): "refused",
        ("dashboard", "far"): "refused",
        ("notifier", "chat"): "refused",
        ("notifier", "siren"): "no such program",
    }
    assert {(kind, name) for name, (_, kind, _) in rows.items()} == set(causes)
    for (_, name), cause in causes.items():
        assert rows[name][0] == "failed" and cause in rows[name][2]
    assert "hunter22" not in str(rows)


def test_nobody_gets_a_message_and_no_notifiers_program_runs(attempt, tmp_path):
    with closing(Site(None)) as site:
        notifiers = {kind: {"type": kind, "url": f"{site.url}/topic"} for kind in ("webhook", "slack", "ntfy")}
        notifiers["siren"] = {"type": "command", "command": ["touch", "ran"]}
        assert attempt(notifiers=notifiers) == (0, {}, "4 of 4 answered.")
    assert site.visits == [] and not (tmp_path / "ran").exists()


def test_what_one_try_cannot_tell_is_no_failure(attempt):
    sources = {"backup": {"type": "heartbeat", "token": "long-enough", "every": "1d"}, "tvs": {"type": "displays"}}
    sources["users"] = {"type": "http", "url": "https://users.example.com", "sample": "users"}
    status, rows, summary = attempt(sources=sources)
    assert (status, summary) == (0, "0 of 3 answered.")
    assert [outcome for outcome, _, _ in rows.values()] == ["unknown"] * 3


def test_a_source_is_tried_with_its_boards_default_choice(attempt, tmp_path):
    (tmp_path / "north.json").write_text("1")
    widget = {"id": "sales", "type": "number", "source": "shop"}
    sources = {"shop": {"type": "file", "path": "$shop.json"}}
    assert attempt(widget, board={"variables": {"shop": {"options": ["north", "south"]}}}, sources=sources)[0] == 0
    _, rows, _ = attempt(widget, board={"variables": {"shop": {"options": ["south", "north"]}}}, sources=sources)
    assert "south.json" in rows["shop"][2]


def test_the_queries_of_a_server_that_is_down_share_a_row(attempt):
    source = {"type": "prometheus", "url": f"http://127.0.0.1:{free_port()}"}
    widgets = [{"id": f"w{n}", "type": "number", "source": source | {"query": f"m{n}"}} for n in range(300)]
    status, rows, summary = attempt(*widgets)
    assert (status, list(rows), summary) == (1, ["w0 and 299 more"], "0 of 300 answered.")
