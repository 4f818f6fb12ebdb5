"""The prometheus source against Debian's Prometheus, which scrapes a node exporter and itself on loopback."""

import json
import os
import time
from contextlib import suppress
from urllib.parse import urlencode

import pytest
from support.fleet import running
from support.server import run
from support.web import eventually, free_port, request


@pytest.fixture(scope="module")
def prometheus(tmp_path_factory):
    """Its URL, once it has scraped both targets."""
    folder = tmp_path_factory.mktemp("prometheus")
    node, itself = f"127.0.0.1:{free_port()}", f"127.0.0.1:{free_port()}"
    jobs = [{"job_name": job, "static_configs": [{"targets": [at]}]} for job, at in [("node", node), ("self", itself)]]
    (folder / "config.yml").write_text(json.dumps({"global": {"scrape_interval": "1s"}, "scrape_configs": jobs}))

    def has_scraped():
        with suppress(OSError):
            # The offset makes sure that a range which ends on the last whole second has the samples too.
            reply = request("GET", f"http://{itself}/api/v1/query?query=up%20offset%201s==1")
            return reply.status == 200 and len(reply.json["data"]["result"]) == 2

    collectors = ["--collector.disable-defaults", "--collector.cpu"]
    files = ["--config.file=config.yml", "--storage.tsdb.path=data"]
    with (
        running(folder, "prometheus-node-exporter", f"--web.listen-address={node}", *collectors),
        running(folder, "prometheus", f"--web.listen-address={itself}", *files),
    ):
        eventually(has_scraped, "the first scrapes")
        yield f"http://{itself}"


@pytest.fixture
def fetch(prometheus, tmp_path):
    def run_fetch(**keys):
        source = {"type": "prometheus", "url": prometheus} | keys
        board = {"id": "board", "widgets": [{"id": "figure", "type": "number", "source": "query"}]}
        (tmp_path / "vitrine.yaml").write_text(json.dumps({"sources": {"query": source}, "boards": [board]}))
        return run(tmp_path, "fetch", "query")

    return run_fetch


def value_of(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_an_instant_query_gives_the_exporters_figure(fetch):
    assert value_of(fetch(query='count(node_cpu_seconds_total{mode=~"id.+"})'))["value"] == os.cpu_count()


def test_a_trial_points_out_a_query_that_finds_nothing(prometheus, tmp_path):
    queries = {"right": "vector(1)", "misspelt": "no_such_metric"}
    sources = {name: {"type": "prometheus", "url": prometheus, "query": query} for name, query in queries.items()}
    (tmp_path / "vitrine.yaml").write_text(json.dumps({"sources": sources, "boards": [{"id": "main", "widgets": []}]}))
    result = run(tmp_path, "check", "--try")
    assert result.returncode == 0 and result.stdout.endswith("1 of 2 answered.\n")
    assert "unknown  source  misspelt  It answered with no series." in result.stdout


def test_the_address_may_end_in_the_apis_path(fetch, prometheus):
    assert value_of(fetch(url=f"{prometheus}/api/v1/", query="vector(7)"))["value"] == 7


def test_series_are_named_by_the_legend(fetch):
    items = value_of(fetch(query="last_over_time(scrape_samples_scraped[1m]) > bool -1", legend="job {{job}}"))["items"]
    assert sorted((item["label"], item["value"]) for item in items) == [("job node", 1), ("job self", 1)]


def test_a_range_has_a_gap_before_the_first_scrape(fetch):
    value = value_of(fetch(query="count by (job) (up)", range="1h", step="10m"))
    assert value["value"] == 1
    assert [series["name"] for series in value["series"]] == ["node", "self"]
    assert [number for _, number in value["series"][0]["points"]] == [None] * 6 + [1]


def test_each_point_of_a_range_stands_at_its_own_time(fetch):
    points = value_of(fetch(query="time() * 1000", range="7d"))["series"][0]["points"]
    assert len(points) == 241
    assert [time for time, _ in points] == [number for _, number in points]


@pytest.mark.parametrize("query", ["0 / 0", "vector(1) / 0", "no_such_metric"])
def test_what_is_not_a_number_is_null(fetch, query):
    assert value_of(fetch(query=query))["value"] is None


def test_a_faulty_query_shows_what_prometheus_said(fetch):
    result = fetch(query="rate(up")
    assert result.returncode == 1
    assert "parse error" in result.stderr


def test_the_last_of_25_series_is_judged_drawn_and_named(prometheus, serve):
    figures = {f"web-{n:02}": 99 if n == 25 else n for n in range(1, 26)}
    query = " or ".join(f'label_replace(vector({n}), "host", "{host}", "", "")' for host, n in figures.items())
    source = {"type": "prometheus", "url": prometheus, "query": query, "legend": "{{host}}"}
    widgets = [
        {"id": "chart", "type": "chart", "critical": "> 90", "source": source | {"range": "1h"}},
        {"id": "number", "type": "number", "critical": "> 90", "source": source},
    ]
    server = serve(json.dumps({"boards": [{"id": "main", "widgets": widgets}]}))
    viewer = server.open("/boards/main")
    chart, number = viewer.widget("chart"), viewer.widget("number")
    assert [chart["health"]["level"], number["health"]["level"]] == ["critical", "critical"]
    assert (chart["data"]["note"], chart["data"]["series"][-1]) == ("web-25 is critical · 20 of 25 series", "web-25")
    assert (number["data"]["value"], number["data"]["note"]) == (99, "web-25, the worst of 25 series")

    read = server.request("GET", "/api/widgets/chart/data").json
    assert dict(zip([column["name"] for column in read["columns"]][1:], read["rows"][-1][1:], strict=True)) == figures
    assert dict(server.request("GET", "/api/widgets/number/data").json["rows"]) == figures


def test_a_dead_remote_store_makes_the_answer_partial(serve, tmp_path):
    address, dead = f"127.0.0.1:{free_port()}", f"http://127.0.0.1:{free_port()}/read"
    (tmp_path / "config.yml").write_text(json.dumps({"remote_read": [{"url": dead, "read_recent": True}]}))
    source = {"type": "prometheus", "url": f"http://{address}", "query": "sum(up) or vector(0)", "every": "200ms"}
    widget = {"id": "down", "type": "number", "critical": "> 0", "source": source | {"jq": ".value"}}
    with running(tmp_path, "prometheus", f"--web.listen-address={address}", "--config.file=config.yml"):
        server = serve(json.dumps({"boards": [{"id": "ops", "widgets": [widget]}]}))
        state = server.open("/").widget("down")
        assert (state["data"]["value"], state["health"]["level"]) == (0, "unknown")
        assert state["health"]["error"].startswith("The data may be incomplete: remote_read")
        fetched = server.run("fetch", "down")
        assert (fetched.stdout, "may be incomplete" in fetched.stderr) == ("0\n", True)


def test_a_chart_that_has_followed_its_range_has_what_prometheus_gives_for_the_whole(prometheus, serve):
    query = 'scrape_duration_seconds{job="node"}'
    source = {"type": "prometheus", "url": prometheus, "query": query, "range": "5m", "step": "1s", "every": "1s"}
    board = {"id": "board", "widgets": [{"id": "chart", "type": "chart", "source": source}]}
    server, start = serve(json.dumps({"boards": [board]})), time.time()

    def later_rows():
        rows = server.request("GET", "/api/widgets/chart/data").json["rows"]
        return rows and rows[-1][0] > (start + 6) * 1000 and rows

    # The last seconds may still gain the sample of a scrape that is under way.
    rows = eventually(later_rows, "later points")[:-3]
    asked = urlencode({"query": query, "start": rows[0][0] // 1000, "end": rows[-1][0] // 1000, "step": 1})
    [series] = request("GET", f"{prometheus}/api/v1/query_range?{asked}").json["data"]["result"]
    assert [row for row in rows if row[1] is not None] == [[at * 1000, float(text)] for at, text in series["values"]]
