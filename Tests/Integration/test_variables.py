"""Variables through the API and the command line, with values that every syntax would choke on."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, quote, unquote, urlencode, urlsplit

import pytest
import yaml
from support.access import ADMIN, ENV
from support.fleet import Fleet
from support.pushing import events
from support.web import eventually

ODD = ['say "hi"', "back\\slash\\", "{{a}} ${HOME} $v", "it's; $(id) `id` *", "東京 Ünï/é?&=#+%41", "a.b", "a|b"]
SALES = "day,region,city,sales\n2026-01-01,North,Oslo,1\n2026-01-02,South,Rome,2\n2026-01-03,South,Bari,4\nTotal,,,7\n"


class Echo(BaseHTTPRequestHandler):
    def do_GET(self):
        parts = urlsplit(self.path)
        kind, segment = parts.path.split("/")[1:]
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        header = self.headers.get("X-Value", "").encode("latin-1").decode()
        values = [unquote(segment), *parse_qs(parts.query)["q"], *([header, *json.loads(body)] if body else [])]
        rows = json.dumps([{"got": value} for value in values])
        feed = {"version": "https://jsonfeed.org/version/1.1", "items": [{"id": "1", "title": values[0]}]}
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if kind == "sse" else "application/json")
        self.end_headers()
        self.wfile.write({"sse": f"data: {rows}\n\n", "feed": json.dumps(feed)}.get(kind, rows).encode())
        if kind == "sse":
            self.wfile.flush()
            self.rfile.read()

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def echo():
    with ThreadingHTTPServer(("127.0.0.1", 0), Echo) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def data(server, widget, **choice):
    query = urlencode({f"var-{name}": values for name, values in choice.items()}, doseq=True)
    reply = server.request("GET", f"/api/widgets/{widget}/data?{query}")
    assert reply.status == 200, reply.body
    assert reply.json["health"]["error"] is None
    return reply.json


def cells(server, widget, column=0, **choice):
    return [row[column] for row in data(server, widget, **choice)["rows"]]


def board(variables, widgets, **keys):
    widgets = [{"id": name, "type": "table"} | more for name, more in widgets.items()]
    return json.dumps({"boards": [{"id": "main", "variables": variables, "widgets": widgets} | keys]})


def test_odd_values_reach_each_kind_of_source_as_values(serve, echo, tmp_path):
    (tmp_path / "values.json").write_text(json.dumps(ODD))
    values = {"type": "file", "path": str(tmp_path / "values.json")}
    rows = '[{"got": $got}]'
    sources = {
        "http": {
            "type": "http",
            "url": echo + "/http/$v?q=$v",
            "headers": {"X-Value": "$v"},
            "body": '["$v", $v]',
        },
        "sse": {"type": "sse", "url": echo + "/sse/$v?q=$v"},
        "argument": {"type": "command", "command": ["jq", "-n", "--arg", "got", "$v", rows]},
        "shell": {"type": "command", "command": ["sh", "-c", f"jq -n --arg got \"$v\" '{rows}'"]},
        "unquoted": {"type": "command", "command": ["sh", "-ec", f"jq -n --arg got $v '{rows}'"]},
        "single-quoted": {
            "type": "command",
            "command": ["bash", "-o", "pipefail", "-c", f"jq -n --arg got '$v' '{rows}'"],
        },
        "after-script": {"type": "command", "command": ["sh", "-c", f"jq -n --arg got \"$1\" '{rows}'", "sh", "$v"]},
        "env": {"type": "command", "command": ["jq", "-n", "[{got: env.GOT}]"], "env": {"GOT": "$v"}},
        "jq": values | {"jq": '[.[] | select(. == $v and . == "$v" and . == "\\($v)") | {got: .}]'},
    }
    widgets = {name: {"source": source} for name, source in sources.items()}
    widgets["feed"] = {"type": "list", "source": {"type": "feed", "url": echo + "/feed/$v?q=1"}}
    widgets["rows"] = {"source": values | {"jq": "map({got: .})"}, "filter": {"got": "$v"}}
    check = {"type": "check", "url": echo + "/check/x?q=$v", "contains": "got"}
    server = serve(board({"v": {"source": values}}, widgets | {"check": {"type": "status", "source": check}}))
    assert server.request("GET", "/api/boards/main").json["variables"][0]["options"] == ODD
    for value in ODD:
        got = {name: cells(server, name, v=value) for name in widgets}
        assert got == {name: [value] * {"http": 5, "sse": 2}.get(name, 1) for name in widgets}
        assert cells(server, "check", 1, v=value) == [1]


def test_odd_values_match_only_themselves_in_prometheus(serve, tmp_path):
    fleet = Fleet(tmp_path, {"node": [*ODD, "axb", "a"]})
    try:
        fleet.await_samples()
        source = {"type": "prometheus", "url": fleet.url, "legend": "{{instance}}"}
        hosts = {"source": source | {"query": "up"}, "field": "instance"}
        queries = {"equal": 'up{instance="$one"}', "single": "up{instance=~'$one'}", "any": 'up{instance=~"$some"}'}
        widgets = {name: {"type": "list", "source": source | {"query": query}} for name, query in queries.items()}
        server = serve(board({"one": hosts, "some": hosts | {"multiple": True, "all": True}}, widgets))
        for value in ODD:
            assert cells(server, "equal", one=value) == cells(server, "single", one=value) == [value]
        assert sorted(cells(server, "any", some=ODD)) == sorted(ODD)
        assert len(cells(server, "any", some="$__all")) == len(ODD) + 2
    finally:
        fleet.close()


def test_a_value_reaches_github_as_one(serve, outside):
    source = {"type": "github", "query": "pulls", "repository": "$repo", "branch": "$branch"}
    variables = {"repo": {"options": ["example-0/project-1"]}, "branch": {"options": [ODD[4]]}}
    server = serve(board(variables, {"pulls": {"source": source}}), outside.env)
    server.request("GET", "/api/widgets/pulls/data")
    [request] = outside.requests("/repos/example-0/project-1/pulls")
    assert quote(ODD[4], safe="") in json.dumps(request) or ODD[4] in json.dumps(request, ensure_ascii=False)


def test_only_the_file_offers_a_file_or_a_program(serve, tmp_path):
    for name in ("a b", "東京"):
        (tmp_path / f"{name}.json").write_text(json.dumps([{"got": name}]))
    source = {"type": "file", "path": f"{tmp_path}/$v.json"}
    server = serve(board({"v": {"options": ["a b", "東京"]}}, {"file": {"source": source}}))
    assert cells(server, "file", v="東京") == ["東京"]
    assert server.request("GET", "/api/widgets/file/data?var-v=../secret").status == 400


@pytest.fixture
def sales(serve, tmp_path):
    (tmp_path / "sales.csv").write_text(SALES)
    source = {"type": "file", "path": str(tmp_path / "sales.csv")}
    variables = {
        "region": {"source": source, "field": "region", "all": True},
        "city": {"source": source, "field": "city", "filter": {"region": "$region"}, "multiple": True, "all": True},
    }
    table = {"source": source, "filter": {"region": "$region", "city": "$city"}}
    each = {"id": "each", "type": "number", "title": "Sales in $city", "value": "0.sales", "critical": "> 3"} | table
    section = {"title": "$city", "repeat": "city", "collapsed": True, "widgets": [each]}
    return serve(board(variables, {"rows": table}, sections=[section], range={"from": "2026-01-01"}), ENV)


def test_the_api_lists_a_choices_copies_with_their_data(sales):
    reply = sales.request("GET", "/api/boards/main?var-region=South&var-city=Bari&var-city=Rome").json
    variables = [(each["name"], each["value"], each["options"]) for each in reply["variables"]]
    assert variables == [("region", ["South"], ["North", "South"]), ("city", ["Bari", "Rome"], ["Rome", "Bari"])]
    assert [each["title"] for each in reply["widgets"]] == ["Rows", "Sales in Bari", "Sales in Rome"]
    answers = [sales.request("GET", each["data"]).json for each in reply["widgets"]]
    assert [[row[-1] for row in answer["rows"]] for answer in answers] == [[2, 4], [4], [2]]
    assert [answer["health"]["level"] for answer in answers] == ["ok", "critical", "ok"]
    csv = sales.request("GET", "/api/widgets/rows/data?format=csv&from=2026-01-01&to=2026-01-01").body
    assert csv.decode("utf-8-sig").split()[1:] == ["2026-01-01,North,Oslo,1"]


@pytest.mark.parametrize("route", ["boards/main", "widgets/rows", "widgets/rows/data", "widgets/each/history"])
@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("var-region=West", '"West" is not on offer for Region.'),
        ("var-region=North&var-city=Rome", '"Rome" is not on offer for City.'),
        ("var-town=Oslo", 'This board has no variable "town".'),
    ],
)
def test_the_api_refuses_what_is_not_on_offer(sales, route, query, cause):
    reply = sales.request("GET", f"/api/{route}?{query}")
    assert (reply.status, reply.json["error"]) == (400, cause)


def test_monitors_get_the_default_choices_copies(sales):
    with events(sales, "?ids=each") as feed:
        figures = {}
        for event in feed:
            if "value" in event:
                figures[event["id"]] = event["value"]
            if len(figures) == 3:
                break
    assert figures == {"each~Oslo": 1, "each~Rome": 2, "each~Bari": 4}
    history = sales.request("GET", "/api/widgets/each~Bari/history").json
    assert [point["max"] for point in history["series"][0]["points"]] == [4]
    assert "ask for one of each~Oslo, each~Rome" in sales.request("GET", "/api/widgets/each").json["error"]
    assert sales.request("POST", "/widgets/each", {"value": 1}, ADMIN).status == 409


def test_fetch_takes_the_default_or_a_choice(serve):
    variables = {"v": {"source": {"type": "command", "command": ["printf", "one\\ntwo\\n"], "format": "text"}}}
    server = serve(board(variables, {"w": {"source": {"type": "command", "command": ["echo", '["$v"]']}}}))
    assert [json.loads(server.run("fetch", name).stdout) for name in ("w", "w?var-v=two")] == [["one"], ["two"]]
    assert '"three" is not on offer for V' in server.run("fetch", "w?var-v=three").stderr


def test_options_and_the_defaults_figure_outlast_a_restart_without_their_source(serve, tmp_path):
    (tmp_path / "hosts").write_text('["a", "b"]')
    variables = {"v": {"source": {"type": "command", "command": ["cat", str(tmp_path / "hosts")], "every": "1s"}}}
    source = {"type": "command", "command": ["sh", "-c", 'cat "$0" >&2 && echo "[\\"$v\\"]"', str(tmp_path / "hosts")]}
    server = serve(board(variables, {"w": {"source": source}}))
    assert cells(server, "w") == ["a"]
    server.stop()
    (tmp_path / "hosts").unlink()
    server.start()
    reply = eventually(lambda: (found := server.request("GET", "/api/boards/main").json)["notices"] and found)
    assert reply["variables"][0]["options"] == ["a", "b"]
    assert server.request("GET", "/api/widgets/w/data").json["rows"] == [["a"]]


def test_the_first_option_is_still_the_default_after_a_restart(serve, tmp_path):
    (tmp_path / "hosts.json").write_text('["m"]')
    server = serve(board({"v": {"source": {"type": "file", "path": str(tmp_path / "hosts.json")}}}, {}))

    def variable():
        return server.request("GET", "/api/boards/main").json["variables"][0]

    assert variable()["value"] == ["m"]
    (tmp_path / "hosts.json").write_text('["a", "m"]')
    eventually(lambda: variable()["options"] == ["a", "m"])
    server.stop()
    server.start()
    assert variable()["value"] == ["m"]


def test_a_choice_is_kept_on_another_node(cluster):
    source = {"type": "command", "command": ["echo", '["$v"]']}
    config = board({"v": {"options": ["a", "b"]}}, {"w": {"type": "list", "source": source}})
    first, second = cluster.start(yaml.safe_dump(json.loads(config)), 2)
    session = first.open("/boards/main")
    session.send("boardControls", "choose", {"variable": "v", "values": ["b"]})
    for route, label in [(session.route, "b"), ("/boards/main", "a")]:
        assert second.open(route).widget("w")["data"]["items"][0]["label"] == label
