"""The prometheus source against Debian's VictoriaMetrics, which moves a range onto multiples of its step."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from support.fronts import running
from support.server import run
from support.web import eventually, free_port, request


@pytest.fixture(scope="module")
def victoria(tmp_path_factory):
    """Its URL. The living series run on into the future, so that they last for as long as the tests do."""
    folder, port, now = tmp_path_factory.mktemp("victoria"), free_port(), int(time.time())
    url = f"http://127.0.0.1:{port}"
    moments = range(now - 2 * 86_400, now + 3600, 15)
    series = {
        "steady": {moment: 5 for moment in moments},
        "stopped": {moment: 5 for moment in moments if moment < now - 1800},
        "risen": {moment: 5 if moment < now - 60 else 99 for moment in moments},
        "begun": {moment: 5 for moment in moments if moment > now - 90},
    }
    lines = [
        {"metric": {"__name__": name}, "values": list(samples.values()), "timestamps": [at * 1000 for at in samples]}
        for name, samples in series.items()
    ]

    def is_searchable():
        request("GET", f"{url}/internal/force_flush")
        found = request("GET", f"{url}/api/v1/export?match={{__name__!=''}}&end={moments.stop}").body.splitlines()
        return sum(len(json.loads(line)["values"]) for line in found) == sum(map(len, series.values()))

    with running(["/usr/bin/victoria-metrics", f"-httpListenAddr=127.0.0.1:{port}"], port, folder, {}):
        assert request("POST", f"{url}/api/v1/import", "\n".join(map(json.dumps, lines)).encode()).status == 204
        eventually(is_searchable, "the samples")
        yield url


@pytest.fixture(scope="module")
def frontend(victoria):
    """Rounds both ends of every range down, as Thanos's query frontend does."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            keys = dict(parse_qsl(url.query))
            keys |= {
                end: int(keys[end]) - int(keys[end]) % int(keys["step"]) for end in ("start", "end") if end in keys
            }
            reply = request("GET", f"{victoria}{url.path}?{urlencode(keys)}")
            self.send_response(reply.status)
            self.end_headers()
            self.wfile.write(reply.body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(params=["victoria", "frontend"])
def fetch(request, tmp_path):
    def value(**keys):
        source = {"type": "prometheus", "url": request.getfixturevalue(request.param), "range": "24h"} | keys
        board = {"id": "board", "widgets": [{"id": "figure", "type": "number", "source": "query"}]}
        (tmp_path / "vitrine.yaml").write_text(json.dumps({"sources": {"query": source}, "boards": [board]}))
        result = run(tmp_path, "fetch", "query")
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return value


def test_a_steady_series_has_no_gap_wherever_now_falls_in_a_step(fetch):
    for step in range(360, 368):
        value = fetch(query="steady", step=f"{step}s")
        assert value["value"] == 5
        assert {number for _, number in value["series"][0]["points"]} == {5}


@pytest.mark.parametrize("length", ["1m", "1h", "7d"])
def test_so_it_is_with_other_ranges(fetch, length):
    assert fetch(query="steady", range=length)["value"] == 5


@pytest.mark.parametrize(("name", "now"), [("stopped", None), ("risen", 99), ("begun", 5), ("absent", None)])
def test_the_value_is_the_one_for_now(fetch, name, now):
    assert fetch(query=name)["value"] == now


def test_each_point_stands_at_its_own_time(fetch):
    points = fetch(query="time() * 1000")["series"][0]["points"][:-1]
    assert [moment for moment, _ in points] == [number for _, number in points]


@pytest.mark.parametrize("server", ["victoria", "frontend"])
@pytest.mark.parametrize(("length", "step"), [("1m", "1s"), ("10m", "2s"), ("24h", "6m")])
def test_a_range_that_is_followed_stays_whole_and_ends_now(request, serve, server, length, step):
    queries = [{"query": name, "name": name} for name in ("steady", "risen")]
    source = {"type": "prometheus", "url": request.getfixturevalue(server), "every": "1s", "queries": queries}
    chart = {"id": "chart", "type": "chart", "source": source | {"range": length, "step": step}}
    vitrine, start = serve(json.dumps({"boards": [{"id": "board", "widgets": [chart]}]})), time.time()

    def rows_after_some_fetches():
        rows = vitrine.request("GET", "/api/widgets/chart/data").json["rows"]
        return rows and rows[-1][0] > (start + 4) * 1000 and rows

    rows = eventually(rows_after_some_fetches, "later points")
    assert ({row[1] for row in rows}, rows[-1][2]) == ({5}, 99)
