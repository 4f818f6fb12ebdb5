"""What Chromium paints for a chart, read back from its pixels against known values."""

import math
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect
from pytest import approx
from support.board import Board, widget
from support.charts import column
from support.web import eventually


def hours(**series):
    """Each figure lasts for three hours, so that a line is level above 01:00, 04:00 and 07:00."""
    return [
        {"time": f"2025-03-04T{hour:02}:00:00Z"} | {name: figures[hour // 3] for name, figures in series.items()}
        for hour in range(9)
    ]


def draw(board, rows, **keys):
    return board.open(rows, widget("chart", size="4x3", **keys), timezone="UTC")


def percent(label):
    return float(label.removesuffix("%"))


def test_lines_are_at_their_figures(board):
    chart = draw(board, hours(a=[10, 30, 20], b=[45, -15, 5]))
    assert column(chart, "01:00").lines() == approx({"blue": 10, "cyan": 45}, abs=0.3)
    assert column(chart, "04:00").lines() == approx({"blue": 30, "cyan": -15}, abs=0.3)


def test_a_gap_stays_a_gap_and_a_lone_point_is_a_dot(board):
    rows = [row | {"a": None} if hour in (3, 5) else row for hour, row in enumerate(hours(a=[10, 30, 20]))]
    chart = draw(board, rows)
    assert column(chart, "04:00").lines() == approx({"blue": 30}, abs=0.3)
    for labels in (["02:00", "03:00"], ["03:00", "04:00"], ["04:00", "05:00"], ["05:00", "06:00"]):
        assert column(chart, labels, 0.5).colors == set()


@pytest.mark.parametrize(("gaps", "colors"), [("join", {"blue"}), ("90m", set()), (None, {"blue"})])
def test_a_silence_is_drawn_across_unless_it_is_too_long(board, gaps, colors):
    rows = hours(a=[10, None, 20])
    chart = draw(board, rows if gaps == "join" else rows[:3] + rows[6:], gaps=gaps)
    assert (column(chart, "01:00").colors, column(chart, "04:00").colors) == ({"blue"}, colors)


def test_a_stack_grows_both_ways_from_zero(board):
    overrides = [{"name": "c", "below": True}, {"name": "limit", "stack": False, "style": "line", "color": "red"}]
    chart = draw(board, hours(a=[10] * 3, b=[20] * 3, c=[15] * 3, limit=[5] * 3), stack=True, overrides=overrides)
    assert column(chart, "04:00").lines() == approx({"blue": 10, "cyan": 30, "purple": -15, "red": 5}, abs=0.3)


def test_stacked_bars_to_a_hundred_percent(board):
    chart = draw(board, hours(a=[1, 30, 0], b=[3, 10, 0]), stack="percent", style="bar")
    assert column(chart, "01:00").spans(percent) == {
        "blue": approx((0, 25), abs=0.5),
        "cyan": approx((25, 100), abs=0.5),
    }
    assert column(chart, "04:00").spans(percent)["blue"] == approx((0, 75), abs=0.5)
    assert column(chart, "07:00").colors == set()

    chart.locator(".chart-plot").press("Home")
    expect(chart.locator(".chart-tooltip strong")).to_have_text(["3 · 75%", "1 · 25%"])


def test_a_stack_of_two_hundred_series_has_its_whole_height(board):
    chart = draw(board, hours(**{f"s{n}": [1, 2, 1] for n in range(200)}), stack=True, style="bar")
    assert column(chart, "04:00").spans()["gray"][1] == approx(400, abs=2)
    expect(chart.locator(".data-note")).to_have_text("20 of 200 series")


def test_grouped_bars_stand_side_by_side(board):
    chart = draw(board, [{"region": "North", "a": 30, "b": -10}, {"region": "South", "a": 5, "b": 20}])
    assert column(chart, "North", -10).spans() == {"blue": approx((0, 30), abs=0.3)}
    assert column(chart, "North", 10).spans() == {"cyan": approx((-10, 0), abs=0.3)}


def test_a_second_axis_has_its_own_scale_unit_and_thresholds(board):
    right = {"unit": "percent", "min": 0, "max": 100, "warning": "> 70"}
    rows = hours(load=[2, 4, 3], disk=[20, 50, 80])
    chart = draw(board, rows, critical="> 10", right=right, overrides=[{"pattern": "^di", "axis": "right"}])
    assert column(chart, "07:00").lines()["blue"] == approx(3, abs=0.02)
    assert column(chart, "07:00", side=".chart-right").lines(percent)["cyan"] == approx(80, abs=0.5)
    expect(chart.locator(".chart-legend strong")).to_have_text(["3", "80%"])
    expect(chart).to_have_attribute("data-level", "warning")


def test_steps_hold_their_figure_and_points_are_not_joined(board):
    overrides = [{"name": "b", "style": "points"}]
    chart = draw(board, hours(a=[10, 30, 20], b=[5, 5, 5]), style="steps", overrides=overrides)
    assert column(chart, ["02:00", "03:00"], 0.8).lines() == approx({"blue": 10}, abs=0.3)
    assert column(chart, "04:00").lines() == approx({"blue": 30, "cyan": 5}, abs=0.3)


def test_a_log_scale_has_powers_of_ten_and_no_place_for_zero(board):
    chart = draw(board, hours(a=[2, 500, 0]), scale="log")
    expect(chart.locator(".chart-y")).to_have_text(["1", "10", "100", "1,000"])
    power = lambda label: math.log10(float(label.replace(",", "")))  # noqa: E731
    assert column(chart, "04:00").lines(power) == approx({"blue": math.log10(500)}, abs=0.02)
    assert column(chart, "07:00").colors == set()


@pytest.mark.parametrize(("keys", "top"), [({"soft_max": 100}, "100"), ({"soft_max": 5}, "50"), ({"max": 20}, "20")])
def test_a_soft_bound_gives_way_and_a_hard_one_does_not(board, keys, top):
    expect(draw(board, hours(a=[10, 48, 20]), min=0, **keys).locator(".chart-y").last).to_have_text(top)


@pytest.mark.parametrize(
    ("unit", "figures", "top"),
    [
        ("percentunit", [0, 0.001, 0.0022], r"0\.25%|0\.3%"),
        ("percent", [99.99, 99.994, 99.998], r"99\.998%|100\.000%"),
        ("bytes/s", [0, 0, 0], "1 B/s"),
        ("bytes", [2**30, 2**30 + 2**19, 2**30 + 2**20], r"1\.001\d GiB"),
    ],
)
def test_close_ticks_keep_their_unit_and_differ(board, unit, figures, top):
    labels = draw(board, hours(a=figures), unit=unit).locator(".chart-y")
    expect(labels.last).to_have_text(re.compile(f"^({top})$"))
    assert len(set(labels.all_text_contents())) == labels.count()


def test_thresholds_and_guides_are_at_their_figures(board):
    keys = {"warning": "> 80", "thresholds": "bands", "guides": [{"at": 20, "to": 40, "title": "Usual"}]}
    chart = draw(board, hours(a=[10, 30, 20]), min=0, max=100, **keys)
    axis = column(chart, "04:00")
    edges = "bands => bands.map(band => band.getBBox()).map(box => [box.y + box.height, box.y])"
    bands = [[axis.value(y, float) for y in band] for band in chart.locator(".chart-band").evaluate_all(edges)]
    assert bands == [approx([80, 100], abs=0.2), approx([20, 40], abs=0.2)]
    expect(chart.get_by_text("Usual")).to_be_visible()


def test_a_series_keeps_its_colour_when_others_come_and_go(board):
    chart = draw(board, hours(a=[10] * 3, b=[20] * 3, c=[30] * 3), min=0, max=50)
    assert column(chart, "04:00").lines() == approx({"blue": 10, "cyan": 20, "purple": 30}, abs=0.3)

    board.write(hours(c=[35] * 3))
    eventually(lambda: column(chart, "04:00").lines() == approx({"purple": 35}, abs=0.3), "c alone")
    board.write(hours(new=[5] * 3, c=[35] * 3, b=[20] * 3))
    expected = {"blue": 5, "purple": 35, "cyan": 20}
    eventually(lambda: column(chart, "04:00").lines() == approx(expected, abs=0.3), "the newcomer")


def test_a_legend_table_counts_all_points_and_not_the_thinned_ones(board):
    start = datetime(2025, 3, 4, tzinfo=UTC)
    rows = [
        {"time": (start + timedelta(seconds=n)).isoformat(), "a": 901 if n % 100 == 7 else 1, "b": 2}
        for n in range(5000)
    ]
    chart = draw(board, rows, legend="table", legend_figures=["last", "min", "mean", "max", "sum"])
    table = chart.get_by_role("table")
    expect(table.get_by_role("columnheader")).to_have_text(["", "last", "min", "mean", "max", "sum"])
    expect(table.get_by_role("row").nth(1).get_by_role("cell")).to_have_text(["1", "1", "10", "901", "50,000"])


NAMES_IN_SIGHT = """(card) => [...card.querySelectorAll(".chart-legend button")].filter((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map((button) => button.title)"""


def counts_the_rest(chart):
    return chart.locator(".chart-more").text_content() == f"{20 - len(chart.evaluate(NAMES_IN_SIGHT))} more"


def test_a_legend_says_how_many_names_it_leaves_out(board):
    chart = board.open(hours(**{f"a-long-name-{n}": [n] * 3 for n in range(20)}), widget("chart", size="1x1"))
    expect(chart.locator(".chart-more")).not_to_be_empty()
    eventually(lambda: counts_the_rest(chart), "the count")


def test_a_kiosk_turns_a_legend_by_whole_lines(board):
    chart = board.open(hours(**{f"a-long-name-{n}": [n] * 3 for n in range(20)}), widget("chart", size="1x1"))
    board.page.goto(f"{board.server.url}/kiosk/all")
    expect(chart.locator(".chart-more")).not_to_be_empty()
    turn_one_line = """async (list) => {
        const { turnPages } = await import("/assets/kiosk/fit.js");
        Object.assign(list.style, { maxHeight: "1.9em", scrollBehavior: "auto" });
        list.scrollTop = 0;
        turnPages(list.parentElement);
        return list.scrollTop / list.firstElementChild.offsetHeight;
    }"""
    assert chart.locator(".chart-legend").evaluate(turn_one_line) == approx(1, abs=0.06)
    eventually(lambda: counts_the_rest(chart), "the count")


def test_it_is_painted_at_the_screens_resolution_and_follows_the_theme(serve, new_page, tmp_path):
    board = Board(serve, new_page(device_scale_factor=2), tmp_path / "data.json")
    chart = draw(board, hours(a=[10, 30, 20]))
    assert column(chart, "04:00").lines() == approx({"blue": 30}, abs=0.3)
    assert chart.locator("canvas").evaluate("(canvas) => canvas.width / canvas.clientWidth") == 2

    board.page.emulate_media(color_scheme="dark")
    eventually(lambda: column(chart, "04:00").colors == {"blue"}, "the dark theme's blue")


def test_a_chart_out_of_sight_is_not_painted_but_has_its_text(board, page):
    board.open(hours(a=[10, 30, 20]), *(widget("chart", f"c{n}", size="4x4") for n in range(4)), timezone="UTC")
    expect(board["c0"].locator(".chart-x").first).to_be_visible()
    expect(board["c3"].get_by_role("img", name="a: lowest 10, highest 30, last 20.")).to_be_attached()
    expect(board["c3"].locator(".chart-x")).to_have_count(0)

    board["c3"].scroll_into_view_if_needed()
    assert column(board["c3"], "04:00").lines() == approx({"blue": 30}, abs=0.3)


def test_a_heatmap_shades_each_cell_by_its_figure(board):
    keys = {"size": "4x2", "min": 0, "max": 100, "critical": "> 100"}
    heat = board.open(hours(a=[0, 50, 100], b=[None, 101, 25]), widget("heatmap", **keys), timezone="UTC")
    assert [column(heat, hour).beside("a")[1] for hour in ("01:00", "04:00", "07:00")] == approx(
        [0.08, 0.54, 1], abs=0.01
    )
    assert column(heat, "01:00").beside("b")[1] == 0
    # It is hatched, so that colour is not the only sign.
    names = {name for name, alpha in column(heat, "04:00").pixels if alpha == 1}
    assert names == {"red", None}


def test_a_histogram_has_its_bounds_in_their_unit_with_the_lowest_at_the_bottom(board):
    times = [1_741_046_400_000 + hour * 3_600_000 for hour in range(9)]
    totals = {"+Inf": 10, "0.5": 10, "0.1": 2}
    series = [{"name": le, "labels": {"le": le}, "points": [[t, total] for t in times]} for le, total in totals.items()]
    heat = board.open({"series": series}, widget("heatmap", size="4x2", unit="seconds"), timezone="UTC")
    cells = column(heat, "04:00")
    assert [name for name, _ in sorted(cells.ticks, key=lambda tick: tick[1])] == ["> 500 ms", "≤ 500 ms", "≤ 100 ms"]
    assert [cells.beside(name)[1] for name, _ in cells.ticks] == approx([0.31, 1, 0.03], abs=0.01)


def test_a_timeline_holds_each_state_of_a_log_until_the_next(sheet):
    log = "time,service,state\n" + "".join(
        f"2025-03-04 {hour:02}:00,{service},{state}\n"
        for hour, service, state in [
            (0, "api", "up"),
            (0, "db", "up"),
            (3, "db", "Down"),
            (5, "db", "up"),
            (8, "api", "down"),
        ]
    )
    timeline = sheet.open(log, widget("timeline", size="4x2"), timezone="UTC")
    assert [column(timeline, "02:00").beside(name)[0] for name in ("api", "db")] == ["green", "green"]
    assert (column(timeline, "04:00").beside("api")[0], column(timeline, "04:00").colors) == ("green", {"red"})
    expect(timeline.locator(".data-note")).to_have_text("api is critical")

    timeline.locator(".chart-plot").press("Home")
    timeline.locator(".chart-plot").press("ArrowRight")
    expect(timeline.locator(".chart-tooltip div")).to_have_text(["apiup · 8 h", "dbdown · 2 h"], ignore_case=True)


def test_a_legend_table_gives_up_its_last_columns_for_its_names(board, page):
    page.set_viewport_size({"width": 1440, "height": 300})
    rows = hours(api=[400] * 3, pages=[300] * 3, images=[100] * 3)
    chart = board.open(rows, widget("chart", legend="table", unit="reqps"))
    drawn = "(cells) => cells.filter((cell) => cell.offsetWidth > 1).map((cell) => cell.textContent)"
    headings, names = chart.locator(".chart-heading strong"), chart.locator(".chart-legend button > span")
    expect(names).to_have_text(["api", "pages", "images"])
    eventually(lambda: headings.evaluate_all(drawn) == ["last", "min", "mean"], "three columns")
    assert names.evaluate_all("(names) => names.every((name) => name.scrollWidth <= name.clientWidth)")
    assert len(chart.locator(".chart-legend strong").evaluate_all(drawn)) == 9
    expect(chart.get_by_role("columnheader", name="max")).to_have_count(1)

    page.set_viewport_size({"width": 1920, "height": 300})
    eventually(lambda: headings.evaluate_all(drawn) == ["last", "min", "mean", "max"], "all columns")
