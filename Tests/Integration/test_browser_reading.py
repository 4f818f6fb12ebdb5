"""Reading charts in Chromium: the crosshair, zooming and events, by pointer, keyboard and touch."""

import json
import time
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect
from support.board import Board, widget
from support.pushing import push
from support.web import eventually

MINUTE = 60_000


def minutes():
    end = int(time.time() * 1000) // MINUTE * MINUTE
    return [{"time": end - n * MINUTE, "a": n, "b": 100 - n} for n in range(55, -1, -1)]


@pytest.fixture
def wall(serve, tmp_path):
    """Opens two charts of different widths, on a board with or without a range."""

    def start(page, **keys):
        board, rows = Board(serve, page, tmp_path / "data.json"), minutes()
        board.write(rows)
        widgets = [widget("chart", "wide", size="3x2", events="deploys"), widget("heatmap", "narrow", size="1x2")]
        configuration = json.loads(board.configuration(*widgets))
        configuration["boards"][0] |= keys
        board.server = serve(json.dumps(configuration))
        page.goto(f"{board.server.url}/boards/main")
        for name in ("wide", "narrow"):
            expect(board[name].locator(".chart-x").first).to_be_visible()
        return board, [row["time"] for row in rows]

    return start


def place(card, moment):
    """Where that moment is in the window."""
    script = """(element, moment) => {
        const box = element.getBoundingClientRect();
        return [box.left + element.plot.picture.frame.x(moment), box.top + box.height / 2];
    }"""
    return card.locator(".chart-plot").evaluate(script, moment)


def chosen_range(page):
    query = eventually(lambda: page.wait_for_timeout(20) or parse_qs(urlsplit(page.url).query), "a range")
    return [int(query[end][0]) for end in ("from", "to")]


def test_one_crosshair_marks_the_same_moment_in_every_chart(wall, page):
    board, times = wall(page, range="1h")
    page.mouse.move(*place(board["wide"], times[15]))

    expect(board["wide"].locator(".chart-tooltip strong")).to_have_text(["60", "40"])
    cursor = board["narrow"].locator(".chart-cursor")
    expect(cursor).to_be_attached()
    assert cursor.evaluate("(line) => line.getBoundingClientRect().x") == pytest.approx(
        place(board["narrow"], times[15])[0], abs=2
    )
    expect(board["narrow"].locator(".chart-tooltip")).to_be_hidden()

    page.mouse.move(0, 0)
    expect(page.locator(".chart-cursor")).to_have_count(0)


def drag(page, card, start, end):
    page.mouse.move(*place(card, start))
    page.mouse.down()
    page.mouse.move(*place(card, end), steps=4)
    page.mouse.up()


def test_a_drag_sets_the_boards_range_and_back_undoes_it(wall, page):
    board, times = wall(page, range="1h")
    drag(page, board["wide"], times[30], times[10])

    assert chosen_range(page) == pytest.approx([times[10], times[30]], abs=10_000, rel=0)
    expect(page.get_by_text("This board shows")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("This board shows")).to_be_hidden()


def test_the_keyboard_zooms_too(wall, page):
    board, times = wall(page, range="1h")
    for key in ["End", "ArrowLeft", *["Shift+ArrowLeft"] * 3, "Enter"]:
        board["wide"].locator(".chart-plot").press(key)
    assert chosen_range(page) == [times[-5], times[-2]]


def test_a_tap_reads_a_point_and_a_swipe_zooms(wall, new_page):
    page = new_page(has_touch=True)
    board, times = wall(page, range="1h")
    page.touchscreen.tap(*place(board["wide"], times[15]))
    expect(board["wide"].locator(".chart-tooltip strong")).to_have_text(["60", "40"])

    devtools = page.context.new_cdp_session(page)
    for kind, row in [("touchStart", 10), ("touchMove", 20), ("touchMove", 30), ("touchEnd", None)]:
        points = [dict(zip("xy", place(board["wide"], times[row]), strict=True))] if row else []
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert chosen_range(page) == pytest.approx([times[10], times[30]], abs=10_000, rel=0)
    assert urlsplit(page.url).path == "/boards/main"


def test_without_a_range_a_drag_zooms_that_chart_alone(wall, page):
    board, times = wall(page)
    drag(page, board["wide"], times[10] - 20_000, times[30])
    expect(board["wide"].locator(".chart-y").first).to_have_text("20")
    board["wide"].locator(".chart-plot").press("Home")
    expect(board["wide"].locator(".chart-tooltip strong")).to_have_text(["55", "45"])

    board["wide"].get_by_role("button", name="Reset zoom").click()
    expect(board["wide"].locator(".chart-y").first).to_have_text("0")
    expect(page).to_have_url(f"{board.server.url}/boards/main")


def test_each_push_to_an_event_is_marked_at_its_time(wall, page):
    board, times = wall(page, range="1h")
    for row, text in [(10, "<b>v1</b>"), (40, "v2")]:
        push(board.server, "deploys", {"text": text, "time": times[row]})
        expect(board["wide"].locator(".chart-event")).to_have_count(1 if row == 10 else 2)

    middles = (
        board["wide"]
        .locator(".chart-event")
        .evaluate_all(
            "(marks) => marks.map((mark) => mark.getBoundingClientRect()).map((box) => box.x + box.width / 2)"
        )
    )
    assert middles == pytest.approx([place(board["wide"], times[row])[0] for row in (10, 40)], abs=2)
    page.mouse.move(*place(board["wide"], times[10]))
    expect(board["wide"].locator(".chart-note")).to_contain_text("<b>v1</b>")
