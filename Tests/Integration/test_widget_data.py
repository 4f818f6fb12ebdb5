"""What a widget read, as the API gives it, and that it stays true across restarts and nodes."""

import csv
import io
import json
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.board import widget
from support.pushing import events, push
from support.web import eventually

LEDGER = 'id,paid,amount,note\n007,13/03/2026,"£1,200.00",=1+1\n008,02/03/2026,£9.10,Café\nTotal,,"£1,209.10",\n'


def config(*widgets, **settings):
    return json.dumps({"boards": [{"id": "main", "title": "Main board", "widgets": widgets}]} | settings)


def file(folder, name, text):
    (folder / "draft").write_text(text)
    (folder / "draft").replace(folder / name)
    return {"type": "file", "path": str(folder / name)}


def command(script, **keys):
    return {"type": "command", "command": ["sh", "-c", script]} | keys


def data(server, name):
    return server.request("GET", f"/api/widgets/{name}/data").json


def health(server, name):
    return server.request("GET", f"/api/widgets/{name}").json["health"]


def test_boards_lead_to_each_widgets_data_and_fetch_nothing(serve, tmp_path):
    source = command(f"touch {tmp_path}/ran; echo '[{{\"n\": 1}}]'")
    server = serve(config(widget("table", "open-orders", source=source)))
    assert server.request("GET", "/api/boards").json == [{"id": "main", "title": "Main board"}]
    path = "/api/widgets/open-orders/data"
    listed = {"id": "open-orders", "title": "Open orders", "type": "table", "data": path, "unsupported": []}
    described = {"id": "main", "title": "Main board", "variables": [], "widgets": [listed]}
    assert server.request("GET", "/api/boards/main").json == described
    assert not (tmp_path / "ran").exists()
    assert server.request("GET", path).json == {
        "columns": [{"name": "n", "type": "number", "unit": None}],
        "rows": [[1]],
        "health": {"level": "ok", "stale": False, "error": None},
    }

    push(server, "stray", 5)
    assert [board["id"] for board in server.request("GET", "/api/boards").json] == ["main", "pushed"]
    assert data(server, "stray")["rows"] == [["value", 5]]


@pytest.mark.parametrize(
    "path,status,words",
    [
        ("/api/boards/none", 404, "no board"),
        ("/api/widgets/none/data", 404, "none"),
        ("/api/widgets/table/data?format=xls", 400, "csv"),
        ("/api/widgets/table/data?format=csv", 502, "status 3"),
    ],
)
def test_a_question_without_an_answer_names_the_cause(serve, path, status, words):
    reply = serve(config(widget("table", source=command("exit 3")))).request("GET", path)
    assert (reply.status, words in reply.body.decode()) == (status, True), reply.body


def test_a_table_has_typed_columns_in_its_first_order_and_its_csv_keeps_text_as_text(serve, tmp_path):
    server = serve(config(widget("table", source=file(tmp_path, "a.csv", LEDGER), sort="paid")))
    read = data(server, "table")
    kinds = [(column["type"], column["unit"]) for column in read["columns"]]
    assert kinds == [("text", None), ("date", None), ("number", "£"), ("text", None)]
    assert read["rows"] == [
        ["008", "2026-03-02", 9.1, "Café"],
        ["007", "2026-03-13", 1200, "=1+1"],
        ["Total", None, 1209.1, None],
    ]

    reply = server.request("GET", "/api/widgets/table/data?format=csv")
    assert reply.headers["Content-Disposition"] == 'attachment; filename="table.csv"'
    assert list(csv.reader(io.StringIO(reply.body.decode("utf-8-sig")))) == [
        ["id", "paid", "amount", "note"],
        ["'008", "2026-03-02", "9.1", "Café"],
        ["'007", "2026-03-13", "1200", "'=1+1"],
        ["Total", "", "1209.1", ""],
    ]


def test_a_chart_gives_all_its_points_in_the_walls_zone(serve, tmp_path):
    minutes = [(f"2026-03-02 {n // 60:02}:{n % 60:02}", n) for n in reversed(range(1440))]
    rows = "".join(f"{shop},{at},{n * factor}\n" for at, n in minutes for shop, factor in [("North", 2), ("South", 1)])
    source = file(tmp_path, "a.csv", "shop,at,sales\n" + rows)
    read = data(serve(config(widget("chart", source=source), timezone="America/Los_Angeles")), "chart")
    assert [column["name"] for column in read["columns"]] == ["at", "North", "South"]
    midnight = 1_772_438_400_000
    assert read["rows"] == [[midnight + n * 60_000, n * 2, n] for n in range(1440)]


def test_without_a_timezone_a_time_is_in_the_servers(serve, tmp_path):
    source = file(tmp_path, "a.csv", "at,n\n1970-01-02 09:00,1\n")
    assert data(serve(config(widget("chart", source=source)), {"TZ": "Asia/Tokyo"}), "chart")["rows"] == [[864e5, 1]]


def test_an_idle_file_is_read_again_for_whoever_asks(serve, tmp_path):
    server = serve(config(widget("number", source=file(tmp_path, "a.json", "1"), history=False)))
    viewer = server.open("/boards/main")
    assert viewer.widget("number")["data"]["value"] == 1
    viewer.close()
    server.stop()
    file(tmp_path, "a.json", "22")
    assert server.start().request("GET", "/api/widgets/number").json["value"] == 22


def test_a_command_that_prints_nothing_has_no_rows(serve, tmp_path):
    (tmp_path / "rows").write_text('[{"name": "late"}]')
    server = serve(config(widget("list", source=command(f"cat {tmp_path}/rows", every="100ms", format="json"))))
    assert data(server, "list")["rows"] == [["late", None]]
    (tmp_path / "rows").write_text("")
    eventually(lambda: data(server, "list")["rows"] == [])
    assert health(server, "list")["error"] is None


def test_monitors_get_the_uptime_that_the_page_shows(serve):
    server = serve(config(widget("status", source=command('echo \'[{"name": "db", "up": true}]\''))))
    with events(server) as feed:
        assert any(event.get("checks", [{}])[0].get("uptime") == 100 for event in feed)
    assert server.request("GET", "/api/widgets/status").json["checks"][0]["uptime"] == 100
    server.open("/boards/main").output("widget:status", "state", lambda s: s["data"]["checks"][0]["uptime"] == 100)


def test_large_pushes_are_judged_in_order_each_with_its_own_verdict(serve):
    server = serve(config(widget("list", critical="> 1000")))

    def push_all():
        for turn in range(8):
            items = [{"label": f"row {n}", "value": 1} for n in range(3000)]
            push(server, "list", {"turn": turn, "items": [*items, {"label": "last", "value": turn % 2 * 2000}]})

    with events(server, "?ids=list") as feed, ThreadPoolExecutor(1) as pool:
        next(feed)
        pool.submit(push_all)
        seen = []
        while not seen or seen[-1][0] < 7:
            event = next(feed)
            seen.append((event["turn"], event["health"]["level"]))
    assert seen == sorted(seen)
    assert all(level == ["ok", "critical"][turn % 2] for turn, level in seen)


def test_a_job_that_never_ran_stays_stale_through_a_restart(serve):
    server = serve(config(widget("number", stale_after="3s", takeover=True)))
    eventually(lambda: health(server, "number").get("takeover"))
    server.stop(signal.SIGKILL)
    assert health(server.start(), "number")["stale"]


def test_a_takeover_waits_for_its_culprit_through_a_restart(serve):
    server = serve(config(widget("chart", critical="> 90", takeover=True)))

    def report(**figures):
        push(server, "chart", {"series": [{"name": name, "points": [[1e12, n]]} for name, n in figures.items()]})

    report(a=1, b=99)
    eventually(lambda: health(server, "chart").get("takeover"))
    report(a=1)
    server.stop()
    kiosk = server.start().open("/kiosk/main")
    (alert,) = kiosk.output("takeover", "alerts")
    assert (alert["reason"], alert["value"]) == ("missing", "b")
    report(a=1, b=2)
    eventually(lambda: "takeover" not in health(server, "chart"))


def test_a_columns_sign_is_stored_with_its_reading(serve, tmp_path):
    source = file(tmp_path, "a.csv", LEDGER)
    server = serve(config(widget("table", source=source)))
    before = data(server, "table")
    server.stop()
    (tmp_path / "a.csv").unlink()
    after = data(server.start(), "table")
    assert (after["columns"], after["rows"]) == (before["columns"], before["rows"])
    assert (after["columns"][2]["unit"], after["health"]["level"]) == ("£", "unknown")


def test_a_columns_sign_reaches_every_node(cluster, tmp_path):
    (tmp_path / "a.csv").write_text(LEDGER)
    source = f"{{type: command, command: [cat, {tmp_path}/a.csv], format: csv, node: a}}"
    _, other = cluster.start(f"boards: [{{id: main, widgets: [{{id: t, type: table, source: {source}}}]}}]", count=2)
    assert eventually(lambda: data(other, "t")["columns"])[2] == {"name": "amount", "type": "number", "unit": "£"}
