"""Boards and widgets in Chromium, drawn from a file that the tests rewrite."""

import json
import re
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from playwright.sync_api import expect
from support.board import Board, widget
from support.charts import column
from support.outside import MARKUP
from support.screens import expect_whole
from support.web import eventually

ORDERS = [{"id": 1000 + n, "customer": f"Customer {n}", "total": n * 10.5} for n in range(1, 13)]
HOURS = [{"time": f"2025-03-04T{hour:02}:00:00Z", "in": hour + 1, "out": 20} for hour in range(13)]
LONG = "long" * 60 + " words" * 60
PHONE = {"width": 390, "height": 844}
CAUSE = "Could not reach nas.example.com:445, which had answered until then: connection refused"


def every_kind(text):
    """Data that has `text` wherever text can be, and a widget of each kind to show it."""
    row = {"id": 1, "name": text, "detail": text, "value": 3, "up": False, text: 4}
    data = {"text": text, "figure": 5, "rows": [row], "bars": [{"name": text, text: 1, "other": 2}]}
    widgets = [
        widget("table", rows="rows"),
        widget("number", value="text", caption=text),
        widget("gauge", value="figure", caption=text, unit=text),
        widget("chart", rows="bars", caption=text),
        widget("list", rows="rows"),
        widget("status", rows="rows"),
        widget("text", value="text"),
        widget("lookup", rows="rows", found="{name}", placeholder=text),
        widget("clock", source=None),
        widget("number", "failed", value="absent"),
    ]
    return data, [each | {"title": text} for each in widgets]


def test_numbers_are_written_in_their_units(board):
    cases = [
        (1234.5, {}, "1,234.5"),
        (0.004217, {}, "0.00422"),
        (1.234e21, {}, "1.23e+21"),
        (-0.001, {"decimals": 1}, "0.0"),
        (1536, {"unit": "bytes"}, "1.5 KiB"),
        (1048570, {"unit": "bytes/s"}, "1 MiB/s"),
        (2_500_000, {"unit": "bits/s"}, "2.5 Mbit/s"),
        (12.345, {"unit": "percent"}, "12.3%"),
        (99.97, {"unit": "%"}, "99.97%"),
        (-99.9919, {"unit": "%"}, "-99.99%"),
        (99.9999, {"unit": "%"}, "99.99%"),
        (93_784, {"unit": "seconds"}, "1 d 2 h"),
        (59.99, {"unit": "seconds"}, "1 min"),
        (250, {"unit": "milliseconds"}, "250 ms"),
        (1999.5, {"unit": "EUR"}, "€1,999.50"),
        (900, {"unit": "RPM"}, "900 RPM"),
        (3, {"prefix": "~", "suffix": "/day", "decimals": 1}, "~3.0/day"),
        ("Deploying", {}, "Deploying"),
    ]
    widgets = [widget("number", f"n{n}", value=f"v{n}", **keys) for n, (_, keys, _) in enumerate(cases)]
    board.open({f"v{n}": case[0] for n, case in enumerate(cases)}, *widgets)

    expect(board.page.locator(".figure")).to_have_text([case[2] for case in cases])


def test_a_number_follows_its_source_with_its_change_and_a_sparkline(board):
    number = board.open({"now": 110, "before": 100}, widget("number", value="now", previous="before"))
    expect(number.locator(".number-change")).to_have_text("+10%")

    board.write({"now": 75, "before": 100})

    expect(number.locator(".figure")).to_have_text("75")
    expect(number.locator(".number-change")).to_have_text("-25%")
    expect(number.locator(".sparkline")).to_be_visible()


def test_a_gauge_fills_its_share_and_names_its_level(board):
    gauge = board.open({"value": 150}, widget("gauge", min=100, max=300, warning="> 200", critical="> 280"))
    expect(gauge.locator(".gauge-fill")).to_have_css("stroke-dasharray", "25px, 200px")
    expect(gauge.locator(".level-mark")).to_be_hidden()

    for value, share, level in [(250, 75, "Warning"), (999, 100, "Critical")]:
        board.write({"value": value})
        expect(gauge.locator(".gauge-fill")).to_have_css("stroke-dasharray", f"{share}px, 200px")
        expect(gauge.get_by_text(level)).to_be_visible()


def test_a_time_axis_has_round_hours_in_the_zone_of_the_wall(board):
    chart = board.open(HOURS, widget("chart", size="4x2"), timezone="Asia/Kolkata")
    expect(chart.locator(".chart-x").first).to_have_text("06:00")

    chart.locator(".chart-plot").press("ArrowLeft")

    expect(chart.locator(".chart-tooltip > *")).to_have_text(["4 Mar 2025, 17:30:00", "out20", "in13", ""])


def test_a_tooltip_follows_the_pointer_and_the_legend_singles_out_a_series(board):
    chart = board.open(HOURS, widget("chart", unit="req/s"))
    expect(chart.locator(".chart-y").first).to_be_visible()
    chart.locator(".chart-plot").hover(position={"x": 1, "y": 30})
    expect(chart.locator(".chart-tooltip strong")).to_have_text(["20 req/s", "1 req/s"])

    chart.get_by_role("button", name="out").click()

    eventually(lambda: column(chart, "06:00").colors == {"cyan"}, "one line")
    expect(chart.locator(".chart-tooltip")).to_be_hidden()


@pytest.mark.parametrize("values", [[0], [5, 5], [-3, 8], [1e-300, 3e-300], [-1.7e308, 1.7e308], [1e9, 1e9 + 1]])
def test_a_chart_has_a_scale_for_any_values(board, values):
    chart = board.open([{"x": n, "y": value} for n, value in enumerate(values)], widget("chart"))
    expect(chart.locator(".chart-y").nth(1)).to_be_visible()

    labels = chart.locator(".chart-y").all_text_contents()
    assert len(set(labels)) == len(labels)
    assert not re.search("NaN|Infinity", chart.locator(".chart-plot").inner_html())


def boxes(chart, labels):
    """In one step, since every drawing replaces the labels."""
    measure = "(chart, labels) => [...chart.querySelectorAll(labels)].map(one => one.getBoundingClientRect().toJSON())"
    return chart.evaluate(measure, labels)


@pytest.mark.parametrize("height", [60, 90, 110, 130, 160])
def test_a_low_chart_stays_upright_with_its_labels_apart(board, page, height):
    page.set_viewport_size({"width": 500, "height": height})
    chart = board.open(HOURS, widget("chart", size="2x1"))
    page.goto(f"{board.server.url}/embed/main")
    expect(chart.locator(".chart-y").first).to_be_attached()

    # The first series rises, and labels run from the lowest value up.
    dot = chart.locator('.chart-point[style*="series-1"]')
    chart.locator(".chart-plot").press("Home")
    start = dot.get_attribute("cy")
    chart.locator(".chart-plot").press("End")
    expect(dot).not_to_have_attribute("cy", start)
    assert float(start) > float(dot.get_attribute("cy"))
    assert all(upper["bottom"] <= lower["top"] for lower, upper in pairwise(boxes(chart, ".chart-y")))


def test_an_axis_shortens_all_of_its_labels_or_none(board):
    chart = board.open([{"x": 0, "y": 0}, {"x": 1, "y": 19_000}], widget("chart", size="2x2"))

    expect(chart.locator(".chart-y")).to_have_text(["0", "5K", "10K", "15K", "20K"], ignore_case=True)


def test_long_time_labels_keep_apart(serve, new_page, tmp_path):
    rows = [{"time": f"2025-03-04T11:{time}Z", "value": 1} for time in ("51:19", "52:27")]
    page = new_page(locale="en-US", viewport={"width": 1440, "height": 900})
    chart = Board(serve, page, tmp_path / "data.json").open(rows, widget("chart", size="4x2"))
    expect(chart.locator(".chart-x").first).to_have_text(re.compile(r"11:51:\d\d\sAM"))

    assert min(right["left"] - left["right"] for left, right in pairwise(boxes(chart, ".chart-x"))) > 24


def test_bars_stand_over_their_categories(board):
    chart = board.open([{"region": "North", "sales": 30}, {"region": "South", "sales": 10}], widget("chart"))

    expect(chart.locator(".chart-x")).to_have_text(["North", "South"])
    assert column(chart, "North").spans() == {"blue": pytest.approx((0, 30), abs=0.5)}
    assert column(chart, "South").spans() == {"blue": pytest.approx((0, 10), abs=0.5)}


def test_a_list_has_values_dates_levels_and_only_web_links(board):
    rows = [
        {"title": "First", "value": 95, "link": "https://example.com/1", "date": "2025-03-04T12:00:00Z"},
        {"title": "Second", "value": 5, "link": "javascript:void(0)"},
    ]
    items = board.open(rows, widget("list", unit="%", critical="> 90"))

    expect(items.get_by_role("listitem")).to_have_text(["First4 Mar 2025Critical95%", "Second5%"])
    expect(items.get_by_role("link")).to_have_attribute("href", "https://example.com/1")


def test_a_failing_check_stays_in_sight_among_too_many(board):
    checks = [{"name": f"Host {n}", "up": n != 79, "latency": 12} for n in range(80)]
    tiles = board.open(checks, widget("status")).get_by_role("listitem")

    expect(tiles).to_have_count(80)
    expect(tiles.filter(has_text="Critical")).to_contain_text("Host 79")
    expect(tiles.filter(has_text="Critical")).to_be_in_viewport(ratio=0.9)


def test_a_cause_wraps_where_there_is_room(board, page):
    status = board.open([{"name": "NAS", "up": False, "detail": CAUSE}, {"name": "DNS", "up": True}], widget("status"))

    for size in page.viewport_size, PHONE:
        page.set_viewport_size(size)
        expect_whole(status.get_by_text(CAUSE))


def test_a_tap_shows_the_cause_of_one_check_among_many(board, page):
    page.set_viewport_size(PHONE)
    status = board.open([{"name": f"Host {n}", "up": n != 9, "detail": CAUSE} for n in range(30)], widget("status"))
    tile = status.get_by_role("listitem").filter(has_text="Critical")
    expect_whole(tile.locator("p"), False)

    tile.click()

    expect_whole(tile.get_by_text(CAUSE))
    expect(tile).to_be_in_viewport(ratio=0.9)


def test_a_tap_shows_why_a_value_is_old_and_stays_on_the_board(board, page):
    page.set_viewport_size(PHONE)
    number = board.open({"value": 7}, widget("number"), widget("number", "wrong", value="a.field.that.is.absent" * 3))
    expect_whole(board["wrong"].locator(".widget-notice p"))
    expect(number.locator(".figure")).to_have_text("7")
    board.write("{broken")
    expect(number.locator("footer")).to_contain_text("invalid JSON")
    expect_whole(number.locator("footer"), False)

    number.locator("footer").click()

    expect_whole(number.locator("footer"))
    expect(page).to_have_url(f"{board.server.url}/boards/main")


def test_the_newest_tick_is_red_while_its_check_is_down(board):
    status = board.open([{"name": "NAS", "up": True}], widget("status"))
    tick = status.locator(".check-strip i").last
    expect(tick).to_have_class("up")

    board.write([{"name": "NAS", "up": False}])

    expect(tick).to_have_css("background-color", "rgb(198, 39, 54)")


def test_a_headline_takes_its_own_direction(board):
    labels = board.open([{"title": "Rain"}, {"title": "بارش (BBC)"}], widget("list")).locator(".item-label")

    expect(labels.first).to_have_css("direction", "ltr")
    expect(labels.last).to_have_css("direction", "rtl")


def test_a_list_on_a_phone_is_as_high_as_its_items_up_to_a_limit(board, page):
    page.set_viewport_size(PHONE)
    data = {"one": [{"title": "Only"}], "many": [{"title": f"Item {n}"} for n in range(50)]}
    board.open(data, widget("list", "short", rows="one"), widget("list", "long", rows="many", limit=50))
    expect(page.locator(".items > li")).to_have_count(51)

    assert board["short"].bounding_box()["height"] < 110
    assert 300 < board["long"].bounding_box()["height"] < PHONE["height"] * 0.7


def test_the_offline_notice_keeps_the_time_of_the_wall(board, page):
    before = datetime.now(UTC)
    expect(board.open({"value": 7}, widget("number"), timezone="Asia/Tokyo")).to_contain_text("7")
    board.server.stop()

    hour = eventually(lambda: re.search(r"(\d+):\d\d:\d\d", page.locator(".offline-notice").text_content()))[1]
    assert int(hour) in {(moment.hour + 9) % 24 for moment in (before, datetime.now(UTC))}


def test_text_is_drawn_from_markdown(board):
    markdown = "## Plan\n\n3. **Ship** it\n\n[Runbook](https://example.com/r)\n\n| A |\n|--:|\n| 1 |"
    text = board.open({}, widget("text", source=None, text=markdown))

    expect(text.get_by_role("heading", name="Plan")).to_be_visible()
    expect(text.locator('ol[start="3"] strong')).to_have_text("Ship")
    expect(text.get_by_role("link")).to_have_attribute("href", "https://example.com/r")
    expect(text.get_by_role("cell")).to_have_css("text-align", "right")


def test_a_clock_shows_the_time_of_the_server_in_its_zone(board):
    before = datetime.now(UTC)
    board.page.clock.set_system_time(before + timedelta(hours=5))
    clock = board.open({}, widget("clock", source=None, timezone="Asia/Tokyo", hours=24, seconds=True))
    expect(clock.locator(".figure")).to_have_text(re.compile(r"^\d\d:\d\d:\d\d$"))
    shown = clock.locator(".figure").inner_text()

    assert int(shown[:2]) in {(moment.hour + 9) % 24 for moment in (before, datetime.now(UTC))}
    expect(clock.locator(".figure")).not_to_have_text(shown)


def test_an_image_loads_or_says_so_and_a_frame_is_sandboxed(board, serve, outside):
    picture = f"{serve(json.dumps({'boards': [{'id': 'other'}]})).url}/assets/runtime/icon.svg"
    image = board.open(
        {},
        widget("image", source=None, url=picture, alt="A logo"),
        widget("image", "broken", source=None, url=f"{outside.url}/absent.png"),
        widget("iframe", source=None, url=f"{outside.url}/users"),
    )

    expect(image.get_by_alt_text("A logo")).not_to_have_js_property("naturalWidth", 0)
    expect(board["broken"].get_by_text("The image did not load.")).to_be_visible()
    expect(board["iframe"].frame_locator("iframe").locator("body")).to_contain_text("Test User 1")
    expect(board["iframe"].locator("iframe")).to_have_attribute(
        "sandbox", "allow-scripts allow-forms allow-same-origin"
    )


def test_widgets_without_a_value_say_why(board):
    board.open(
        {"rows": [], "count": 1},
        widget("list", rows="rows"),
        widget("number", "pushed", source=None),
        widget("number", "wrong", value="cuont"),
        widget("number", "slow", source={"type": "command", "command": ["sleep", "100"], "timeout": "90s"}),
    )

    expect(board["list"].get_by_text("Nothing to show")).to_be_visible()
    expect(board["pushed"].get_by_text("Waiting for a push")).to_be_visible()
    expect(board["wrong"].get_by_text("rows, count")).to_be_visible()
    expect(board["slow"].get_by_role("img", name="Loading")).to_be_visible()


def test_a_failing_source_leaves_its_last_value_marked_until_it_recovers(board):
    data = {"count": 7, "checks": [{"name": "Site", "up": True}]}
    number = board.open(data, widget("number", value="count"), widget("status", rows="checks"))
    expect(board["status"].locator("li .level-mark")).to_have_text("OK")

    board.write("{broken")
    expect(number.locator("footer")).to_contain_text(re.compile("Last value, .*invalid JSON"))
    expect(number.locator(".figure")).to_have_text("7")
    expect(board["status"].locator("li .level-mark")).to_have_text("Unknown")

    board.write(data)
    expect(number.locator("footer")).to_be_hidden()


def test_an_old_value_is_marked_stale_with_its_age(board):
    number = board.open({"value": 7}, widget("number", stale_after="1s"))

    expect(number.locator("footer")).to_have_text(re.compile(r"Stale, (just now|\d+ s ago)"))


def test_a_table_sorts_pages_and_filters(board):
    columns = ["id", "customer", {"value": "total", "unit": "EUR"}]
    table = board.open(ORDERS, widget("table", columns=columns, page_size=5))
    first = table.locator("tbody tr").first.get_by_role("cell")
    expect(first).to_have_text(["1001", "Customer 1", "€10.50"])

    for order, row in [("ascending", "1001"), ("descending", "1012")]:
        table.get_by_role("button", name="Total").click()
        expect(table.get_by_role("columnheader", name="Total")).to_have_attribute("aria-sort", order)
        expect(first.first).to_have_text(row)
    table.get_by_role("button", name="Next page").click()
    expect(first.first).to_have_text("1007")
    expect(table.get_by_text("2 of 3")).to_be_visible()

    table.get_by_role("searchbox").fill("customer 11")
    expect(table.locator("tbody td:first-child")).to_have_text(["1011"])
    table.get_by_role("searchbox").fill("nobody")
    expect(table.get_by_text("No rows match")).to_be_visible()


def test_a_row_opens_its_record_which_follows_the_data(board, page):
    table = board.open(ORDERS, widget("table"))
    table.get_by_role("searchbox").fill("1003")
    expect(table.locator("tbody tr")).to_have_count(1)

    table.locator("tbody tr").press("Enter")
    expect(page.locator(".record dd")).to_have_text(["1003", "Customer 3", "31.5"])
    board.write(ORDERS[:2])
    expect(page.get_by_text("This row is no longer in the table.")).to_be_visible()

    page.go_back()
    expect(table.get_by_role("searchbox")).to_have_value("1003")


def test_a_table_and_its_record_show_moments_in_the_zone_of_the_wall_and_numbers_in_their_units(board, page):
    row = {"id": 8096, "at": "2026-12-20T08:15:30Z", "day": "2026-12-20", "local": "2026-12-20T08:15", "size": 1536}
    columns = ["id", "at", "day", "local", {"value": "size", "unit": "bytes"}]
    table = board.open([row], widget("table", columns=columns), timezone="Europe/Berlin")
    rest = ["2026-12-20", "2026-12-20T08:15", "1.5 KiB"]
    expect(table.get_by_role("cell")).to_have_text(["8096", re.compile("^20 Dec 2026, 0?9:15$"), *rest])

    table.locator("tbody tr").press("Enter")
    expect(page).to_have_url(re.compile("row="))
    page.reload()

    expect(page.locator(".record dd")).to_have_text(["8096", re.compile("^20 Dec 2026, 0?9:15:30 CET$"), *rest])


@pytest.mark.parametrize(
    ("keys", "answer"),
    [(widget("table"), "tbody tr"), (widget("lookup", found="{customer}"), "output")],
    ids=["table", "lookup"],
)
def test_typing_goes_on_while_updates_arrive(board, page, keys, answer):
    shown = board.open({"n": 0, "rows": ORDERS}, keys | {"rows": "rows"}, widget("number", value="n"))
    shown.get_by_role("searchbox").click()

    for n, key in enumerate(["1", "2", "ArrowLeft", "0", "1"], start=1):
        page.keyboard.press(key)
        board.write({"n": n, "rows": [order | {"customer": f"Edition {n}"} for order in ORDERS]})
        expect(board["number"].locator(".figure")).to_have_text(str(n))

    expect(shown.get_by_role("searchbox")).to_have_value("1012")
    expect(shown.get_by_role("searchbox")).to_be_focused()
    expect(shown.locator(answer)).to_contain_text(["Edition 5"])


def test_a_click_opens_the_larger_view_with_its_ranges(board, page):
    number = board.open({"value": 2048}, widget("number", unit="bytes"))
    expect(number.locator(".figure")).to_have_text("2 KiB")
    board.write({"value": 4096})
    number.get_by_text("4", exact=True).click()

    view = page.locator(".widget-detail")
    expect(page).to_have_url(f"{board.server.url}/boards/main/number")
    expect(view.locator("dd")).to_have_text(["4 KiB", "2 KiB", "3 KiB", "4 KiB"])

    view.get_by_role("button", name="7 days").click()
    expect(view.get_by_role("button", pressed=True)).to_have_text("7 days")
    expect(view.locator(".chart-x").nth(3)).to_have_text(re.compile(r"^\d+ [A-Z][a-z]+$"))
    expect(view.get_by_role("link", name="CSV")).to_have_attribute("href", re.compile("range=7d"))

    page.reload()
    view.get_by_role("button", name="Live").wait_for()
    page.get_by_role("button", name="Back").click()
    expect(number).to_be_visible()


def test_the_starter_shows_this_machine(serve, page):
    page.goto(serve().url)

    expect(page.locator('[data-scene="widget:memory"] .figure')).to_have_text(re.compile(r"^[\d.]+%$"))
    expect(page.locator('[data-scene="widget:viewers"] .figure')).to_have_text("1")
    summary = re.compile(r"^CPU: lowest .* Memory: lowest [\d.]+%")
    expect(page.locator('[data-scene="widget:activity"]').get_by_role("img", name=summary)).to_be_visible()


def test_the_community_board_finds_users_and_changes_language(serve, page, outside):
    page.goto(f"{serve(env=outside.env).url}/boards/community")
    page.get_by_placeholder("User ID").fill(" 3 ")
    expect(page.get_by_text("I found Test User 3 aka user3")).to_be_visible()

    page.get_by_role("button", name="Swift").click()
    page.get_by_role("dialog").get_by_text("Go", exact=True).click()

    rows = page.locator('[data-kind="repositories"] li')
    expect(rows).to_have_count(5)
    expect(rows.first).to_have_text("example-1/project-1Go project 189,000")


def test_a_failed_widget_offers_a_marked_sample_and_a_way_back(serve, page, outside):
    page.goto(f"{serve(env=outside.env | {'VITRINE_USERS_URL': f'{outside.url}/absent'}).url}/boards/community")
    lookup = page.locator('[data-kind="lookup"]')
    expect(lookup.get_by_text("404")).to_be_visible()

    lookup.get_by_role("button", name="Show sample data").click()
    expect(lookup.locator(".sample")).to_be_visible()
    expect(lookup.get_by_role("searchbox")).to_be_visible()

    lookup.get_by_role("button", name="Try the real source").click()
    expect(lookup.get_by_role("button", name="Retry")).to_be_visible()
    expect(lookup.locator(".sample")).to_be_hidden()


def test_markup_stays_text_everywhere(board, page):
    data, widgets = every_kind(MARKUP)
    table = board.open(data, *widgets)
    board["lookup"].get_by_role("searchbox").fill("1")
    board["chart"].locator(".chart-plot").press("ArrowLeft")

    expect(page.locator(".widget > header h2")).to_have_text([MARKUP] * len(widgets))
    for place in ["td", ".number", ".gauge", ".chart-tooltip", ".items", ".checks", ".prose", "output"]:
        expect(page.locator(place).filter(has_text=MARKUP).first).to_be_visible()
    table.locator("tbody tr").click()
    expect(page.locator(".record")).to_contain_text(MARKUP)
    expect(page.locator("main img, main b")).to_have_count(0)


def test_nothing_scrolls_sideways_on_a_phone(board, page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(reduced_motion="reduce")  # A screen that is sliding in is meant to stick out.
    data, widgets = every_kind(LONG)
    table = board.open(data, *widgets)
    overflowing = """() => [...document.querySelectorAll("html, .layer, .widget")]
        .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.dataset.scene || box.dataset.layer)"""
    board["chart"].scroll_into_view_if_needed()
    expect(board["chart"].locator(".chart-x")).to_have_count(1)
    expect(page.locator('.widget[data-phase="ready"]')).to_have_count(len(widgets) - 1)
    assert page.evaluate(overflowing) == []

    table.locator("td").first.click()
    expect(page.locator(".record dd").first).to_be_visible()
    assert page.evaluate(overflowing) == []

    page.goto(f"{board.server.url}/boards/main/gauge")
    page.locator(".widget-detail .chart-plot").scroll_into_view_if_needed()
    expect(page.locator(".widget-detail .chart-y").first).to_be_visible()
    assert page.evaluate(overflowing) == []


def test_an_open_page_follows_its_file_and_keeps_what_was_typed(board, page):
    table = widget("table", rows="rows")
    board.open({"n": 4, "rows": ORDERS}, table, widget("clock", source=None)).get_by_role("searchbox").fill("1012")
    expect(board["table"].locator("tbody tr")).to_have_count(1)

    board.server.configure(board.configuration(widget("gauge", value="n", title="Added"), table))

    expect(page.locator(".widget > header h2")).to_have_text(["Added", "Table"])
    expect(board["gauge"].locator(".figure")).to_have_text("4")
    expect(board["table"].get_by_role("searchbox")).to_have_value("1012")
    expect(board["table"].get_by_role("searchbox")).to_be_focused()
    expect(board["table"].locator("tbody tr")).to_have_count(1)


def test_three_checks_stand_side_by_side_to_keep_their_details(board, page):
    page.set_viewport_size({"width": 1200, "height": 260})
    checks = [{"name": name, "up": True, "latency": 103} for name in ("Website", "API", "Database")]
    tiles = board.open(checks, widget("status")).get_by_role("listitem")
    expect(tiles).to_have_count(3)
    for tile in tiles.all():
        for part in tile.locator("strong"), tile.get_by_text("103 ms"), tile.get_by_text("100% up"):
            expect(part).to_be_visible()
            assert part.evaluate("(part) => part.scrollWidth <= part.clientWidth")
        expect(tile.locator(".check-strip")).to_be_visible()


def test_a_short_status_page_puts_a_failing_check_first_and_scrolls_to_the_rest(board, page):
    groups = {"Shop": "Site", "Search": "Site", "Help": "Site", "API": "Partners", "Files": "Storage"}
    checks = [{"name": name, "group": group, "up": name != "Files"} for name, group in groups.items()]
    status = board.open(checks, widget("status", style="rows", size="4x4"))
    page.set_viewport_size({"width": 900, "height": 640})
    page.goto(f"{board.server.url}/embed/main")
    downwards = """(lines) => lines.filter((line) => line.offsetHeight).sort((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => (line.querySelector("strong") || line).textContent)"""

    def expect_order(*lines):
        eventually(lambda: status.locator("li").evaluate_all(downwards) == ["1 down", *lines], str(lines))

    expect_order("Site", "Shop", "Search", "Help", "Partners", "API", "Storage", "Files")
    expect(status.locator(".group-footer")).to_be_hidden()

    page.set_viewport_size({"width": 900, "height": 340})
    expect_order("Files", "Site", "Shop", "Search", "Help", "Partners", "API")
    expect(status.locator("li", has_text="Files")).to_be_in_viewport(ratio=0.99)
    expect(status.locator("li.cut").first).to_have_css("opacity", "1")
    status.hover()
    page.mouse.wheel(0, 1000)
    expect(status.locator("li", has_text="API")).to_be_in_viewport(ratio=0.99)
