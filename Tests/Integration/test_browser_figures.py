"""That Chromium draws dates, amounts and changes as they were written, and says what it leaves out."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect
from support.board import Board, widget
from support.charts import column
from support.pushing import push


@pytest.mark.parametrize("wall", [{"timezone": "America/Los_Angeles"}, {"timezone": "Asia/Tokyo"}, {}])
def test_a_days_bar_stands_over_its_own_label_in_every_zone(serve, new_page, tmp_path, wall):
    sheet = Board(serve, new_page(timezone_id="Pacific/Honolulu"), tmp_path / "data.csv")
    chart = sheet.open("day,orders\n2026-03-02,5\n2026-03-03,9\n", widget("chart", style="bar"), **wall)
    expect(chart.locator(".chart-x")).to_have_text(["2 Mar", "3 Mar"])
    assert [column(chart, day).spans()["blue"][1] for day in ("2 Mar", "3 Mar")] == pytest.approx([5, 9], abs=0.2)
    chart.locator(".chart-plot").press("ArrowLeft")
    expect(chart.locator(".chart-tooltip p").first).to_have_text("3 Mar 2026")


def test_a_time_without_a_zone_reads_the_same_in_a_chart_and_a_table(sheet):
    rows = "at,n\n2026-03-02 09:00,1\n2026-03-02 10:00,2\n"
    chart = sheet.open(rows, widget("chart"), widget("table"), timezone="America/Los_Angeles")
    expect(sheet["table"].locator("tbody tr").last).to_contain_text("10:00")
    chart.locator(".chart-plot").press("ArrowLeft")
    expect(chart.locator(".chart-tooltip p").first).to_have_text("2 Mar 2026, 10:00:00")


def test_an_hour_that_the_clocks_skip_has_no_tick(board):
    points = [{"time": "2026-03-28T23:00:00Z", "n": 1}, {"time": "2026-03-29T05:00:00Z", "n": 2}]
    ticks = board.open(points, widget("chart", size="4x1"), timezone="Europe/Berlin").locator(".chart-x")
    expect(ticks.filter(has_text="03:00")).to_be_visible()
    assert [label for label in ticks.all_text_contents() if label.startswith("02:")] == []


def test_a_list_names_days(board):
    # A zone in which it is about noon, so that no midnight falls within the test.
    zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
    today = datetime.now(ZoneInfo(zone)).date()
    later = today + timedelta(days=2)
    rows = [{"title": "Bins", "date": f"{today}"}, {"title": "Run", "date": f"{later} 08:00"}]
    items = board.open(rows, widget("list"), timezone=zone).locator(".items > li")
    expect(items).to_have_text([re.compile("Today"), re.compile(f"{later:%a} 08:00")])


def test_a_table_keeps_signs_and_digits_and_marks_what_is_no_number(sheet):
    rows = 'name,paid,share,lat,n\na,"$12,345.67",12.5%,52.520008,101000\nb,$5,3%,48.1,9100.5\nc,ask Jo,1%,1,12500\n'
    table = sheet.open(rows, widget("table", size="4x2"))
    expect(table.locator("tbody tr").first.locator("td")).to_have_text(
        ["a", "$12,345.67", "12.5%", "52.520008", "101,000.0"]
    )
    expect(table.locator("td[title]")).to_have_text(["ask Jo"])


def test_only_a_real_currency_is_money_also_in_an_old_browser(board):
    board.page.add_init_script("delete Intl.supportedValuesOf")
    board.open(1200, widget("number", "fan", unit="RPM"), widget("number", "cash", unit="EUR"))
    expect(board.page.locator(".figure")).to_have_text(["1,200 RPM", "€1,200"])


def test_a_change_is_in_degrees_and_says_since_when(board):
    board.open(0, widget("number", "air", source=None, unit="°C"), widget("number", "sum", source=None, change="24h"))
    for name, figures in [("air", (0.5, 2)), ("sum", (100, 104))]:
        for figure in figures:
            push(board.server, name, figure)
            expect(board[name].locator(".figure")).to_contain_text(str(figure))
    expect(board["air"].locator(".number-change")).to_have_text("+1.5 °C")
    board.page.reload()
    expect(board["sum"].locator(".number-change")).to_have_text(re.compile(r"^\+4% since \d\d:\d\d$"))


def test_an_area_of_pressures_has_an_axis_that_fits(board):
    rows = [{"time": f"2026-03-02T0{n}:00:00Z", "hPa": figure} for n, figure in enumerate([1008, 1021, 1015])]
    chart = board.open(rows, widget("chart", style="area", size="2x2"))
    above_a_thousand = re.compile(r"^1,00\d(\.\d)?$")
    expect(chart.locator(".chart-y").first).to_have_text(above_a_thousand)
    chart.locator("h2 a").click()
    expect(board.page.locator(".widget-detail .chart-y").first).to_have_text(above_a_thousand)


def test_a_card_names_its_worst_series_and_says_what_it_leaves_out(board):
    series = [{"name": f"web-{n}", "points": [[1e12, 99 if n == 25 else 10]]} for n in range(1, 26)]
    chart = board.open({"series": series}, widget("chart", critical="> 90", size="4x2"))
    expect(chart.locator(".data-note")).to_have_text("web-25 is critical · 20 of 25 series")
    expect(chart.locator(".chart-legend")).to_contain_text("web-25")


def test_a_list_of_alerts_is_all_clear_only_while_it_is_known_to_be(board):
    alerts = board.open([], widget("list", worst_row=True))
    expect(alerts.get_by_text("All clear")).to_be_visible()
    board.write("{")
    expect(alerts.locator("footer")).to_contain_text("invalid JSON")
    expect(alerts.get_by_text("All clear")).to_be_hidden()


def test_a_rows_screen_shows_its_age_and_its_sources_failure(board):
    board.open([{"id": 1, "name": "Ada"}], widget("table")).get_by_text("Ada").click()
    record = board.page.locator(".record")
    expect(record).to_contain_text("Updated")
    board.write("{")
    expect(record.locator("footer")).to_contain_text("invalid JSON")
    expect(record).not_to_contain_text("Updated")


def test_a_table_and_a_chart_download_what_they_read_but_not_on_a_kiosk(sheet):
    sheet.open("day,n\n13/03/2026,5\n12/03/2026,7\n", widget("table"), widget("chart"), widget("list"))
    for name, rows in [("table", ["2026-03-13,5", "2026-03-12,7"]), ("chart", ["2026-03-12,7", "2026-03-13,5"])]:
        with sheet.page.expect_download() as download:
            sheet[name].get_by_role("link", name="Download as CSV").click()
        assert download.value.suggested_filename == f"{name}.csv"
        assert download.value.path().read_text().split() == ["day,n", *rows]
    expect(sheet.page.locator(".download:visible")).to_have_count(2)
    sheet.page.goto(f"{sheet.server.url}/kiosk/main")
    expect(sheet["table"].locator("tbody tr")).to_have_count(2)
    expect(sheet.page.locator(".download:visible")).to_have_count(0)


def test_a_long_figure_beside_a_bar_is_whole(board):
    figures = board.open({"North": 152908.25, "South": 9.5}, widget("bars", unit="USD")).locator("li strong")
    expect(figures.first).to_contain_text("152,908.25")
    assert figures.first.evaluate("figure => figure.scrollWidth <= figure.clientWidth")


def test_a_legend_names_the_day_of_a_figure_that_is_older_than_its_neighbours(sheet):
    rows = "day,shop,sold\n2026-03-01,North,1\n2026-03-01,West,629\n2026-03-02,North,3\n"
    chart = sheet.open(rows, widget("chart", style="bar", stack=True, series_by="shop"))
    expect(chart.locator(".chart-legend strong")).to_have_text(["3", "629 (1 Mar)"])
