"""Pies, bars, several numbers, a table's cells, mappings and units in Chromium."""

import pytest
from playwright.sync_api import expect
from pytest import approx
from support.board import widget
from support.charts import gallery_configuration
from support.web import eventually

SHARES = {"a": 50, "b": 25, "c": 15, "d": 10}
UP_OR_DOWN = {"1": {"text": "Up", "color": "green"}, "0": {"text": "Down", "color": "green"}}


def color_of(page, name):
    script = """(name) => {
        const probe = document.body.appendChild(document.createElement("i"));
        probe.style.color = `var(--${name})`;
        return getComputedStyle(probe).color;
    }"""
    return page.evaluate(script, name)


def width_of(bar):
    return bar.evaluate("(bar) => bar.firstChild.getBoundingClientRect().width / bar.getBoundingClientRect().width")


@pytest.mark.parametrize("style", ["pie", "ring"])
def test_slices_take_their_share_of_the_circle(board, style):
    pie = board.open(SHARES, widget("pie", style=style, limit=2))
    expect(pie.locator("li")).to_have_text(["a5050%", "b2525%", "2 others2525%"])
    turns = """(disc) => [...disc.querySelectorAll("path")].map((slice) => Array
        .from({ length: 100 }, (_, n) => (n + 0.5) * Math.PI / 50)
        .filter((angle) => slice.isPointInFill(new DOMPoint(42 * Math.sin(angle), -42 * Math.cos(angle)))).length)"""
    assert pie.locator(".pie-disc").evaluate(turns) == [50, 25, 25]
    expect(pie.locator(".pie-disc .figure")).to_be_visible(visible=style == "ring")


def test_bars_have_their_length_and_a_fault_has_a_word(board):
    bars = board.open(SHARES, widget("bars", max=200, critical="> 40"))
    expect(bars.locator("li")).to_have_text(["Criticala50", "b25", "c15", "d10"])
    assert [width_of(bar) for bar in bars.locator(".bar").all()] == approx([0.25, 0.125, 0.075, 0.05], abs=0.003)


@pytest.mark.parametrize("kind", ["bars", "pie", "number", "gauge"])
def test_what_does_not_fit_is_counted_and_a_fault_comes_first(board, kind):
    keys = {"each": True} if kind in ("number", "gauge") else {}
    card = board.open({f"h{n}": 99 - n for n in range(40)}, widget(kind, size="1x1", limit=40, critical="< 61", **keys))
    expect(card.locator(".group-footer")).to_contain_text("more")
    expect(card.locator("li", has_text="Criticalh39")).to_be_in_viewport(ratio=0.99)
    whole = card.locator("li:not(.cut)")
    eventually(lambda: card.locator(".group-footer").text_content() == f"{40 - whole.count()} more", "the count")


@pytest.mark.parametrize("kind", ["number", "gauge"])
def test_each_series_has_a_figure_and_the_larger_view_has_them_too(board, page, kind):
    card = board.open(SHARES, widget(kind, size="2x1", each=True, unit="percent"))
    expect(card.locator("li .figure")).to_have_text(["50%", "25%", "15%", "10%"])

    card.locator("h2 a").click()
    view = page.locator(".widget-detail")
    expect(view.locator("li .figure")).to_have_text(["50%", "25%", "15%", "10%"])
    expect(view.get_by_role("row").nth(1).get_by_role("cell")).to_have_text(["50%"] * 4)


def test_a_mapping_gives_words_and_a_colour_but_never_paints_over_a_fault(board, page):
    figure = board.open({"value": 1}, widget("number", mappings=UP_OR_DOWN, critical="== 0")).locator(".figure")
    expect(figure).to_have_text("Up")
    expect(figure).to_have_css("color", color_of(page, "green"))

    board.write({"value": 0})
    expect(figure).to_have_text("Down")
    expect(figure).to_have_css("color", color_of(page, "red"))


def test_a_table_draws_levels_bars_trends_links_and_totals(board, page):
    rows = [
        {"host": "a/1", "up": 1, "used": 25, "load": [1, 3, 2], "secret": "x"},
        {"host": "b", "up": 0, "used": 80, "load": [4, None, 6, 7], "secret": "y"},
    ]
    columns = [
        {"value": "host", "link": "https://example.com/{host}"},
        {"value": "up", "mappings": UP_OR_DOWN, "critical": "== 0"},
        {"value": "used", "unit": "percent", "cell": "bar", "total": "mean"},
        {"value": "load", "cell": "sparkline", "reduce": "max"},
    ]
    table = board.open(rows, widget("table", size="4x2", columns=columns, rename={"up": "State"}))
    expect(table.locator("th")).to_have_text(["Host", "State", "Used", "Load"])
    expect(table.locator("tbody td")).to_have_text(["a/1", "Up", "25%", "3", "b", "CriticalDown", "80%", "7"])
    expect(table.locator("tbody td").nth(1)).to_have_css("color", color_of(page, "green"))
    expect(table.locator("tbody td").nth(5)).to_have_css("color", color_of(page, "red"))
    expect(table.get_by_role("link", name="a/1")).to_have_attribute("href", "https://example.com/a%2F1")
    expect(table.locator(".sparkline-line").first).to_have_attribute("d", "M0,80L500,4L1000,42")
    assert [width_of(bar) for bar in table.locator(".bar").all()] == approx([0.25, 0.8], abs=0.01)
    expect(table.locator("tfoot td").nth(2)).to_have_text("Mean 52.5%")

    table.get_by_role("searchbox").fill("down")
    expect(table.locator("tfoot td").nth(2)).to_have_text("Mean 80%")


UNITS = [
    ("short", 1_234_567, "1.23M"),
    ("none", 1234.5, "1,234.5"),
    ("percentunit", 0.255, "25.5%"),
    ("percentunit", 0.999999, "99.99%"),
    ("binBps", 1536, "1.5 KiB/s"),
    ("decbytes", 1500, "1.5 kB"),
    ("decbits", 2e6, "2 Mb"),
    ("Bps", 999_999, "1 MB/s"),
    ("bps", -3e9, "-3 Gb/s"),
    ("pps", 0.25, "0.25 p/s"),
    ("hertz", 2.4e9, "2.4 GHz"),
    ("reqps", 12_000, "12K req/s"),
    ("iops", 350, "350 io/s"),
    ("opm", 1500, "1.5K ops/min"),
    ("seconds", 2.5e-5, "25 µs"),
    ("seconds", 4e-8, "40 ns"),
    ("dtdurations", 400 * 86_400, "1 y 35 d"),
    ("dateTimeAsIso", 1_741_046_400_000, "2025-03-04 09:00:00"),
    ("dateTimeFromNow", 1_741_046_400_000, "4 Mar 2025"),
    ("celsius", 21.5, "21.5 °C"),
    ("rotrpm", 1200, "1,200 rpm"),
    ("bool", 1, "True"),
    ("bool_yes_no", 0, "No"),
    ("ms", 1500, "1,500 ms"),
    ("constructor", 1, "1 constructor"),
]


def test_units(board):
    columns = [{"value": f"c{n}", "unit": unit} for n, (unit, _, _) in enumerate(UNITS)]
    widgets = [widget("number", **column, name=column["value"], history=False) for column in columns]
    board.open({f"c{n}": value for n, (_, value, _) in enumerate(UNITS)}, *widgets, timezone="Asia/Tokyo")
    expect(board.page.locator(".number > .figure")).to_have_text([text for _, _, text in UNITS])


def test_the_gallery_draws_every_kind_without_an_error(serve, page):
    errors = []
    page.on("console", lambda message: errors.append(message.text))
    server = serve(gallery_configuration())
    kinds = set()
    for name, count in [("charts", 10), ("figures", 8)]:
        page.goto(f"{server.url}/boards/{name}")
        expect(page.locator('.widget[data-phase="ready"]')).to_have_count(count)
        kinds |= set(page.locator(".widget").evaluate_all("(cards) => cards.map((card) => card.dataset.kind)"))
    assert (kinds, errors) == ({"chart", "heatmap", "timeline", "pie", "bars", "number", "gauge", "table"}, [])


def text_box(part):
    script = """(part) => {
        const range = document.createRange();
        range.selectNodeContents(part);
        return range.getBoundingClientRect().toJSON();
    }"""
    return part.evaluate(script)


@pytest.mark.parametrize("cell", ["bar", "sparkline"])
def test_a_cells_drawing_and_mark_are_nearest_to_its_own_figure(board, cell):
    rows = [{"before": 1, "used": [3, 9] if cell == "sparkline" else 9, "after": "text"}]
    columns = ["before", {"value": "used", "cell": cell, "warning": "> 5", "total": "sum"}, "after"]
    table = board.open(rows, widget("table", columns=columns))
    before, own, after = (text_box(table.locator("tbody").get_by_text(text, exact=True)) for text in ("1", "9", "text"))
    drawing, mark = (table.locator(f"tbody .{name}").bounding_box() for name in (cell, "level-mark:visible"))
    assert 0 < drawing["x"] - own["right"] < (after["left"] - drawing["x"] - drawing["width"]) / 2
    assert 0 < own["left"] - mark["x"] - mark["width"] < (mark["x"] - before["right"]) / 2
    for part in table.get_by_role("button", name="Used"), table.locator("tfoot").get_by_text("9"):
        assert text_box(part)["right"] == approx(own["right"], abs=2)


@pytest.mark.parametrize("limits", [{}, {"warning": "> 5"}])
def test_a_long_figure_beside_a_bar_stays_whole_and_the_bars_in_line(board, limits):
    rows = [{"name": "a", "sold": 152_908_123.45}, {"name": "b", "sold": 2.5}]
    columns = ["name", {"value": "sold", "cell": "bar", "decimals": 2} | limits]
    table = board.open(rows, widget("table", columns=columns))
    figure = table.get_by_text("152,908,123.45")
    assert text_box(figure)["width"] <= figure.bounding_box()["width"] + 0.5
    assert text_box(table.get_by_role("button", name="Sold"))["right"] == approx(text_box(figure)["right"], abs=2)
    first, second = (bar.bounding_box() for bar in table.locator("tbody .bar").all())
    assert (first["x"], first["width"]) == (second["x"], second["width"])


@pytest.mark.parametrize(("size", "columns"), [("2x1", 4), ("2x2", 2), ("2x4", 2)])
def test_gauges_fill_a_tall_card_and_keep_their_names_beneath_them(board, page, size, columns):
    page.set_viewport_size({"width": 1280, "height": 120 + 180 * int(size[-1])})
    cells = board.open(SHARES, widget("gauge", size=size, each=True)).locator("li")
    expect(cells).to_have_count(4)
    places = """(cells) => cells.map((cell) => {
        const [dial, name] = [".gauge-dial", ".entry-name"].map((part) => cell.querySelector(part));
        return [cell.offsetLeft, name.getBoundingClientRect().top - dial.getBoundingClientRect().bottom];
    })"""

    def is_in_place():
        lefts, gaps = zip(*cells.evaluate_all(places), strict=True)
        return len(set(lefts)) == columns and all(abs(gap) < 4 for gap in gaps)

    eventually(is_in_place, f"{columns} columns of named dials")
