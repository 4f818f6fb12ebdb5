"""Grafana dashboards on a real Prometheus with node exporters: their figures, and how they look."""

import re
import time
from collections import defaultdict
from statistics import mean

import pytest
from playwright.sync_api import expect
from support.fleet import Fleet
from support.grafana import PUBLIC, dashboard, panel, save
from support.server import Server, run
from support.web import eventually

IDLE = 'sum by (instance) (node_cpu_seconds_total{mode="idle", instance=~"$host"})'
USER = IDLE.replace("idle", "user")
BUCKETS = 'label_replace(vector(time() % 7), "le", "1", "", "") or label_replace(vector(10), "le", "+Inf", "", "")'
HOST = {"name": "host", "query": "label_values(node_load1, instance)", "multi": True, "includeAll": True}
NAMED = {"legendFormat": "{{instance}}"}
TABLE = {"format": "table", "instant": True}
STEPS = {"thresholds": {"steps": [{"color": "green"}, {"color": "red", "value": 0}]}}


def reducing(calculation, **options):
    return {"reduceOptions": {"calcs": [calculation]}} | options


def transformed(*steps, queries=(IDLE, USER), target=TABLE):
    return panel("table", *queries, target=target, transformations=[{"id": i, "options": o} for i, o in steps])


GROUPS = {"instance": {"operation": "groupby"}, "Value": {"operation": "aggregate", "aggregations": ["min"]}}
SUM = {"mode": "binary", "alias": "Both", "binary": {"left": "Value #A", "operator": "+", "right": "Value #B"}}
PANELS = {
    "timeseries": panel("timeseries", IDLE, target=NAMED),
    "graph": panel("graph", IDLE, target=NAMED),
    "state-timeline": panel("state-timeline", IDLE, target=NAMED),
    "heatmap": panel("heatmap", BUCKETS, target={"format": "heatmap"}),
    "stat": panel("stat", IDLE, target=NAMED, options=reducing("lastNotNull")),
    "singlestat": panel("singlestat", IDLE, target=NAMED),
    "gauge": panel("gauge", IDLE, target=NAMED, options=reducing("max")),
    "bargauge": panel("bargauge", IDLE, target=NAMED, options=reducing("min")),
    "piechart": panel("piechart", IDLE, target=NAMED, options=reducing("sum")),
    "table": panel("table", IDLE, target=TABLE),
    "merge": transformed(("merge", {})),
    "join": transformed(("joinByField", {"byField": "instance"})),
    "organize": transformed(("merge", {}), ("organize", {"renameByName": {"Value #B": "User"}})),
    "filterFieldsByName": transformed(("merge", {}), ("filterFieldsByName", {"exclude": {"pattern": "/#A/"}})),
    "calculateField": transformed(("merge", {}), ("calculateField", SUM)),
    "sortBy": transformed(("merge", {}), ("sortBy", {"sort": [{"field": "instance", "desc": True}]})),
    "groupBy": transformed(("groupBy", {"fields": GROUPS}), queries=[IDLE], target={"format": "table"}),
    "labelsToFields": transformed(("labelsToFields", {}), ("merge", {}), queries=[IDLE], target={"instant": True}),
}


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    fleet = Fleet(tmp_path_factory.mktemp("fleet"), {"node": ["web.1", "web.2"]})
    fleet.await_samples()
    yield fleet
    fleet.close()


def flags(fleet, path):
    return {"VITRINE_GRAFANA": str(path), "VITRINE_PROMETHEUS": fleet.url}


class Wall:
    """Every kind of panel, served from its file and from what `import` prints, and a range that is over."""

    def __init__(self, fleet, folder):
        panels = [one | {"interval": "1s"} for one in PANELS.values()]
        path = save(folder / "d.json", dashboard(*panels, templating={"list": [HOST]}))
        printed = run(folder, "import", str(path), "--prometheus", fleet.url)
        assert (printed.returncode, printed.stderr) == (0, "1 dashboard; 18 of 18 panels are whole.\n")
        self.servers = [Server(folder / "played", env=flags(fleet, path)), Server(folder / "printed", printed.stdout)]
        self.fleet, self.start = fleet, int(time.time())
        self.end = self.start + 4
        eventually(lambda: fleet.query(f"count(timestamp(node_load1) > {self.end + 2}) == 2"), "the range's end")

    def rows(self, name):
        widget = f"d.{list(PANELS).index(name) + 1}"
        path = f"/api/widgets/{widget}/data?from={self.start}000&to={self.end}000"
        played, printed = (server.request("GET", path).json for server in self.servers)
        assert (played["columns"], played["rows"]) == (printed["columns"], printed["rows"])
        return [dict(zip([c["name"] for c in played["columns"]], row, strict=True)) for row in played["rows"]]

    def series(self, query, label="instance"):
        result = self.fleet.query(query.replace("$host", ".+"), start=self.start, end=self.end, step=1)
        assert len(result) == 2
        return {one["metric"][label]: [float(value) for _, value in one["values"]] for one in result}


@pytest.fixture(scope="module")
def wall(fleet, tmp_path_factory):
    wall = Wall(fleet, tmp_path_factory.mktemp("wall"))
    for server in wall.servers:
        server.start()
    yield wall
    for server in wall.servers:
        server.close()


def test_the_printed_file_has_the_same_boards(wall):
    played, printed = (server.request("GET", "/api/boards/d").json for server in wall.servers)
    assert played == printed
    assert len(played["widgets"]) == len(PANELS)


@pytest.mark.parametrize("kind", ["timeseries", "graph", "state-timeline"])
def test_a_chart_has_prometheuss_points(wall, kind):
    rows = wall.rows(kind)
    assert [row["time"] for row in rows] == [second * 1000 for second in range(wall.start, wall.end + 1)]
    assert {host: [row[host] for row in rows] for host in ("web.1", "web.2")} == wall.series(IDLE)


def test_a_heatmap_has_each_bucket_alone(wall):
    low = wall.series(BUCKETS, "le")["1"]
    assert [(row["1"], row["+Inf"]) for row in wall.rows("heatmap")] == [(count, 10 - count) for count in low]


@pytest.mark.parametrize(
    ("kind", "reduce"),
    [("stat", lambda all: all[-1]), ("singlestat", mean), ("gauge", max), ("bargauge", min), ("piechart", sum)],
)
def test_a_figure_is_what_prometheuss_points_come_to(wall, kind, reduce):
    expected = {host: reduce(values) for host, values in wall.series(IDLE).items()}
    assert {row["name"]: row["value"] for row in wall.rows(kind)} == pytest.approx(expected, rel=1e-12)


TABLES = {
    "table": lambda idle, user: {"Value": idle[-1]},
    "merge": lambda idle, user: {"Value #A": idle[-1], "Value #B": user[-1]},
    "join": lambda idle, user: {"Value #A": idle[-1], "Value #B": user[-1]},
    "organize": lambda idle, user: {"Value #A": idle[-1], "User": user[-1]},
    "filterFieldsByName": lambda idle, user: {"Value #B": user[-1]},
    "calculateField": lambda idle, user: {"Value #A": idle[-1], "Value #B": user[-1], "Both": idle[-1] + user[-1]},
    "sortBy": lambda idle, user: {"Value #A": idle[-1], "Value #B": user[-1]},
    "groupBy": lambda idle, user: {"Value (min)": min(idle)},
    "labelsToFields": lambda idle, user: {"Value": idle[-1]},
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_has_prometheuss_figures(wall, name):
    idle, user = wall.series(IDLE), wall.series(USER)
    rows = [{key: cell for key, cell in row.items() if not key.startswith("Time")} for row in wall.rows(name)]
    ordered = rows[::-1] if name == "sortBy" else sorted(rows, key=lambda row: row["instance"])
    assert ordered == [{"instance": host} | TABLES[name](idle[host], user[host]) for host in sorted(idle)]


def test_a_page_colors_a_figure_and_says_what_is_left_out(fleet, serve, page, tmp_path):
    stat = panel("stat", "vector(5)", fieldConfig={"defaults": STEPS}, options={"colorMode": "background"})
    odd = panel("timeseries", "vector(1)", transformations=[{"id": "histogram"}], description="<b>Why</b>")
    path = save(tmp_path / "d.json", dashboard(stat, odd, panel("logs", "x")))
    page.goto(serve(env=flags(fleet, path)).url)
    first, second, third = (page.locator(f'[data-scene="widget:d.{n}"]') for n in (1, 2, 3))
    expect(first.locator(".figure")).to_have_text("5")
    expect(first).to_have_class(re.compile("tinted"))
    expect(first).to_have_attribute("data-level", "ok")
    assert first.locator(".figure").evaluate("figure => figure.style.getPropertyValue('--given')") == "var(--red)"
    expect(second.locator(".unsupported")).to_contain_text("Not carried over: the transformation histogram")
    second.get_by_role("button", name="About").click()
    expect(second.get_by_text("<b>Why</b>")).to_be_visible()
    expect(third.get_by_text('Not shown: panels of the type "logs" are not supported.')).to_be_visible()


def test_a_card_loses_the_notes_that_an_edit_removes(fleet, serve, page, tmp_path):
    noted = panel("stat", "vector(5)", fieldConfig={"defaults": STEPS}, options={"colorMode": "background"}, odd=1)
    path = save(tmp_path / "d.json", dashboard(noted))
    page.goto(serve(env=flags(fleet, path)).url)
    expect(page.locator(".tinted .unsupported")).to_be_visible()
    save(path, dashboard(panel("stat", "vector(6)")))
    expect(page.locator(".figure")).to_have_text("6")
    expect(page.locator(".unsupported")).to_be_hidden()
    expect(page.locator(".tinted")).to_have_count(0)


IN_SIGHT = """() => [...document.querySelectorAll(".widget:not(.off-page)")].map((card) => {
  const [own, grid] = [card, card.parentNode].map((element) => element.getBoundingClientRect());
  return [card.dataset.scene, own.top >= grid.top - 2 && own.bottom <= grid.bottom + 2];
})"""


def test_a_kiosk_pages_through_whole_panels(fleet, serve, new_page, tmp_path):
    path = save(tmp_path / "d.json", dashboard(*[panel("stat", "vector(1)")] * 10, height=9))
    page = new_page(viewport={"width": 1920, "height": 1080})
    page.clock.install()
    page.goto(serve(env=flags(fleet, path)).url + "/kiosk/d")
    expect(page.locator(".widget .figure")).to_have_text(["1"] * 10)
    pages = defaultdict(set)
    for _ in range(40):
        page.clock.run_for(1000)
        number, cards = page.evaluate(f"[document.querySelector('.kiosk-pages').textContent, ({IN_SIGHT})()]")
        assert all(is_whole for _, is_whole in cards)
        pages[number] |= {card for card, _ in cards}
    assert {number: len(cards) for number, cards in pages.items()} == {"1 / 3": 4, "2 / 3": 4, "3 / 3": 2}
    assert page.locator(".widget h2").first.evaluate("title => parseFloat(getComputedStyle(title).fontSize)") >= 16


needs_public = pytest.mark.skipif(not PUBLIC.is_dir(), reason="VITRINE_DASHBOARDS names no folder of dashboards")


@needs_public
def test_nearly_all_panels_of_public_dashboards_are_whole(tmp_path):
    result = run(tmp_path, "import", str(PUBLIC))
    whole, total = map(int, re.search(r"(\d+) of (\d+) panels are whole", result.stderr).groups())
    assert result.returncode == 0 and whole >= 0.97 * total > 0


@needs_public
@pytest.mark.parametrize("name", ["node-exporter-full", "node-mixin-use", "node-2017-api-wrapper", "prometheus-mixin"])
def test_every_query_of_a_public_dashboard_runs(fleet, serve, name):
    server = serve(env=flags(fleet, PUBLIC / f"{name}.json"))
    widgets = server.request("GET", f"/api/boards/{name}?from=now-5m").json["widgets"]
    replies = {widget["title"] + widget["id"]: server.request("GET", widget["data"]).json for widget in widgets}
    assert len(replies) > 5
    assert {title: data["health"]["error"] for title, data in replies.items() if data["health"]["error"]} == {}
