"""Kiosks in real Chromium."""

import re
import signal
import subprocess

import pytest
from playwright.sync_api import expect
from support.screens import draw_scene
from support.server import CHECKOUT
from support.web import eventually

TOKEN = "the-admin-token"
ADMIN = {"Authorization": f"Bearer {TOKEN}"}
CONFIG = """
boards:
  - id: ops
    widgets:
      - {id: errors, type: number, critical: "> 100", takeover: true}
      - {id: rate, type: chart}
      - {id: level, type: gauge}
      - {id: cities, type: table, size: 2x2, page-size: 40}
      - {id: news, type: list, limit: 100}
      - {id: note, type: text, size: 4x2}
  - {id: sales, widgets: [{id: orders, type: number}, {id: time, type: clock}]}
"""


@pytest.fixture
def server(serve):
    return serve(CONFIG, {"VITRINE_TOKEN": TOKEN})


def heading(screen):
    return screen.locator(".kiosk > header h1")


def test_two_screens_are_paired_steered_and_recover_from_a_crash_untouched(server, new_page):
    admin, screens = new_page(viewport={"width": 390, "height": 800}), [new_page(), new_page()]
    admin.goto(f"{server.url}/displays")
    admin.locator("input[type=password]").fill(TOKEN)
    admin.keyboard.press("Enter")
    for screen, name, playlist in zip(screens, ["Lobby", "Hall"], ["ops", "sales"], strict=True):
        screen.goto(f"{server.url}/kiosk")
        expect(screen.locator(".pairing-code")).not_to_be_empty()
        admin.get_by_role("button", name="Pair a screen").click()
        form = admin.get_by_role("dialog")
        form.get_by_label("Code").fill(screen.locator(".pairing-code").inner_text())
        form.get_by_label("Name").fill(name)
        form.get_by_label("Playlist").select_option(playlist)
        form.get_by_role("button", name="Pair").click()
        expect(heading(screen)).to_have_text(playlist.title())
        eventually(screen.context.cookies, "the display's cookie")

    admin.get_by_role("link", name="Lobby").click()
    detail, mirror = admin.locator("[data-kind=displayDetail]"), admin.frame_locator(".mirror iframe")
    expect(heading(mirror)).to_have_text("Ops")
    expect(detail.locator(".display-status")).to_contain_text("1280 × 720")
    detail.get_by_label("Route").fill("/boards/sales")
    detail.get_by_role("button", name="Show").click()
    expect(heading(screens[0])).to_have_text("Sales")
    expect(heading(mirror)).to_have_text("Sales")
    detail.get_by_label("Message").fill("<b>Fire drill</b>")
    detail.get_by_role("button", name="Send").click()
    expect(screens[0].locator(".message")).to_have_text("<b>Fire drill</b>")
    expect(screens[1].locator(".message")).to_have_count(0)
    detail.get_by_role("button", name="Resume").click()
    expect(heading(screens[0])).to_have_text("Ops")

    server.stop(signal.SIGKILL)
    for screen in screens:
        expect(screen.locator("body.offline")).to_be_visible()
    server.start()
    server.request("POST", "/widgets/errors", 120, ADMIN)
    for screen in screens:
        expect(screen.locator("body:not(.offline) .takeover")).to_contain_text("120")
    admin.get_by_role("button", name="Acknowledge").click()
    for screen, title in zip(screens, ["Ops", "Sales"], strict=True):
        expect(screen.locator(".takeover")).to_have_count(0)
        expect(heading(screen)).to_have_text(title)


def sign_in(page, url):
    page.goto(f"{url}/displays")
    page.locator("input[type=password]").fill(TOKEN)
    with page.expect_response("**/claim"):
        page.keyboard.press("Enter")


def test_a_message_and_a_route_take_a_time_and_the_status_says_what_covers_a_display(server, new_page):
    admin, screen = new_page(), new_page()
    screen.goto(server.run("display", "add", "Lobby", "ops").stdout.strip())
    sign_in(admin, server.url)
    admin.get_by_role("link", name="Lobby").click()
    detail = admin.locator("[data-kind=displayDetail]")
    status = detail.locator(".display-status")

    for label, text, length, sent, shown in [
        ("Route", "/boards/sales", "2 hours", '"for":"2h"', "/boards/sales"),
        ("Message", "Lunch", "5 minutes", '"for":"5m"', "Showing a message"),
    ]:
        form = detail.locator("form").filter(has_text=label)
        form.get_by_label(label).fill(text)
        form.get_by_label("How long").select_option(label=length)
        with admin.expect_request("**/live/*") as post:
            form.get_by_role("button").click()
        assert sent in post.value.post_data
        expect(status).to_contain_text(shown)
    expect(detail.get_by_label("Message")).to_have_value("")

    server.request("POST", "/widgets/errors", 120, ADMIN)
    expect(status).to_contain_text("Showing a takeover")


def alert(reason, detail=None):
    names = {"id": reason, "title": "Site", "route": "/boards/ops"}
    return names | {"reason": reason, "detail": detail, "value": None, "format": {}, "since": 0}


@pytest.mark.parametrize("kind", ["takeover", "takeoverBanner"])
def test_a_takeover_gives_its_causes_and_calms_down_once_all_recover(server, page, kind):
    page.goto(server.url)
    view = page.locator(f"[data-kind={kind}]")
    draw_scene(page, kind, alerts=[alert("missing", "Connection refused."), alert("recovering")])

    expect(view.locator("li > span")).to_contain_text(["No value since", "Recovering"])
    expect(view.locator("li > p:visible")).to_have_text(["Connection refused."])
    assert len({icon.inner_html() for icon in view.locator(".icon").all()}) == 2
    alarming = view.evaluate("view => getComputedStyle(view).backgroundColor")

    draw_scene(page, kind, alerts=[alert("recovering")])
    expect(view).not_to_have_css("background-color", alarming)


def test_on_a_phone_each_alert_has_its_button_and_an_acknowledged_card_says_so(serve, new_page):
    server = serve(
        CONFIG.replace("type: gauge", 'type: gauge, critical: "> 90", takeover: true'), {"VITRINE_TOKEN": TOKEN}
    )
    page = new_page(viewport={"width": 390, "height": 844})
    sign_in(page, server.url)
    page.goto(f"{server.url}/boards/ops")
    for name in "errors", "level":
        server.request("POST", f"/widgets/{name}", 120, ADMIN)
    alerts = page.locator(".takeover-banner li")
    expect(alerts).to_have_count(2)
    expect(alerts.last).to_have_css("border-top-width", "1px")
    errors = alerts.filter(has_text="Errors")
    assert abs(errors.get_by_role("button").bounding_box()["y"] - errors.get_by_role("link").bounding_box()["y"]) < 10

    errors.get_by_role("button").click()

    expect(page.locator('[data-scene="widget:errors"]').get_by_text("Acknowledged")).to_be_visible()
    expect(page.locator('[data-scene="widget:level"]').get_by_text("Acknowledged")).to_be_hidden()


def test_checks_grow_to_suit_large_tiles(serve, new_page):
    server = serve("boards: [{id: ops, widgets: [{id: checks, type: status, size: 2x2}]}]", {"VITRINE_TOKEN": TOKEN})
    server.request("POST", "/widgets/checks", {"rows": [{"name": "Site", "up": True}]}, ADMIN)
    page = new_page(viewport={"width": 1080, "height": 1920})
    page.goto(f"{server.url}/kiosk/ops")
    expect(page.get_by_text("Site")).to_be_visible()

    page.wait_for_function("""() => {
        const size = (selector) => parseFloat(getComputedStyle(document.querySelector(selector)).fontSize);
        return size(".check-name strong") >= 1.2 * size(".widget h2");
    }""")


def test_a_kiosk_keeps_the_theme_of_its_address_through_a_reload(server, page):
    page.goto(f"{server.url}/kiosk/ops?theme=dark")
    expect(page).to_have_url(f"{server.url}/kiosk/ops")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.reload()
    expect(heading(page)).to_have_text("Ops")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_a_start_url_keeps_playing_across_a_refresh_and_a_restart(server, page):
    page.goto(server.run("display", "add", "Cellar", "sales").stdout.strip())
    expect(heading(page)).to_have_text("Sales")
    page.reload()
    expect(heading(page)).to_have_text("Sales")
    server.stop()
    expect(page.locator("body.offline")).to_be_visible()
    server.start()
    server.request("POST", "/api/displays/Cellar/commands", {"playlist": "ops"}, ADMIN)
    expect(heading(page)).to_have_text("Ops")
    assert page.context.cookies() == []


@pytest.mark.parametrize("size", [(1920, 1080), (3840, 2160), (1080, 1920), (800, 480)])
def test_a_board_fills_any_screen_without_scrolling(server, new_page, size):
    page = new_page(viewport={"width": size[0], "height": size[1]})
    page.goto(f"{server.url}/kiosk/ops")
    expect(page.locator(".widget h2")).to_have_count(6)
    expect(page.locator(".widget").last).to_be_in_viewport(ratio=1)
    last = page.locator(".widget").last.bounding_box()
    assert last["y"] + last["height"] > 0.95 * size[1]
    assert page.locator(".kiosk").evaluate("element => getComputedStyle(element).cursor") == "none"


def test_long_lists_and_tables_turn_their_own_pages(server, page):
    server.request("POST", "/widgets/news", {"items": [{"label": f"Item {n}"} for n in range(30)]}, ADMIN)
    server.request("POST", "/widgets/cities", {"rows": [{"city": f"City {n}"} for n in range(45)]}, ADMIN)
    page.emulate_media(reduced_motion="reduce")
    page.clock.install()
    page.goto(f"{server.url}/kiosk/ops")
    expect(page.get_by_text("City 0", exact=True)).to_be_visible()
    seen = set()

    def has_shown_both_ends():
        page.clock.run_for(8000)
        for text in ("Item 29", "City 44"):
            is_in_view = """elements => elements.some(element => element.getBoundingClientRect().bottom
                <= element.closest('.scrolls').getBoundingClientRect().bottom + 1)"""
            if page.get_by_text(text, exact=True).evaluate_all(is_in_view):
                seen.add(text)
        return len(seen) == 2

    eventually(has_shown_both_ends)


def test_arrow_keys_pause_and_step_without_adding_history(server, page):
    page.goto(f"{server.url}/kiosk/all")
    expect(heading(page)).not_to_be_empty()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".kiosk-pause")).to_be_visible()
    before, entries = heading(page).inner_text(), page.evaluate("history.length")
    page.keyboard.press("ArrowRight")
    expect(heading(page)).not_to_have_text(before)
    assert (page.url, page.evaluate("history.length")) == (f"{server.url}/kiosk/all", entries)


def test_it_asks_for_a_wake_lock(server, page):
    page.add_init_script("navigator.wakeLock.request = async (type) => { window.lockType = type; return null; }")
    page.goto(f"{server.url}/kiosk/ops")
    assert eventually(lambda: page.evaluate("window.lockType")) == "screen"


def test_ten_thousand_updates_and_five_hundred_rotations_leave_the_page_flat(serve, page):
    kinds = ["heatmap", "timeline", "pie", "bars", "chart, stack: true, legend: table", "gauge, each: true"]
    more = "".join(f", {{id: more-{n}, type: {kind}, size: 1x1}}" for n, kind in enumerate(kinds))
    server = serve(CONFIG.replace("type: clock}", "type: clock}" + more), {"VITRINE_TOKEN": TOKEN})
    sales = ["orders", *(f"more-{n}" for n in range(len(kinds)))]
    page.goto(server.run("display", "add", "Soak", "all").stdout.strip())
    expect(heading(page)).not_to_be_empty()
    devtools = page.context.new_cdp_session(page)

    def measure_after(first, count):
        for turn in range(first, first + count):
            board, ids = ("ops", ["errors", "rate", "level", "note"]) if turn % 2 else ("sales", sales)
            server.request("POST", "/api/displays/Soak/commands", {"show": f"/boards/{board}"}, ADMIN)
            for n in range(20):
                server.request("POST", f"/widgets/{ids[n % len(ids)]}", 10 + (turn + n) % 80, ADMIN)
            # Waiting for the page keeps the server from skipping what a slow reader would miss.
            page.locator(f"[data-scene='board:{board}']").wait_for(state="attached")
        server.request("POST", "/widgets/note", f"After {first + count}", ADMIN)
        expect(page.get_by_text(f"After {first + count}")).to_be_visible()
        # A drawing that waits for its frame still holds the board that has just gone.
        page.evaluate("""async () => {
            await new Promise((await import("/assets/charts/pace.js")).inTurn);
            await new Promise(requestAnimationFrame);
        }""")
        for _ in range(3):
            devtools.send("HeapProfiler.collectGarbage")
        return devtools.send("Memory.getDOMCounters") | devtools.send("Runtime.getHeapUsage")

    before, after = measure_after(0, 60), measure_after(60, 500)
    assert after["nodes"] <= before["nodes"] + 50
    assert after["jsEventListeners"] <= before["jsEventListeners"] + 5
    assert after["usedSize"] <= before["usedSize"] + 1_000_000


@pytest.mark.parametrize("name", ["vitrine-kiosk", "vitrine-kiosk-power"])
def test_the_units_for_a_screen_are_well_formed(tmp_path, name):
    # The programs that it starts are on the screen's machine, not on this one.
    unit = re.sub(r"(?m)^ExecStart=\S+", "ExecStart=/usr/bin/env", (CHECKOUT / f"deploy/{name}.service").read_text())
    (tmp_path / "vitrine-kiosk.service").write_text(unit)
    result = subprocess.run(["systemd-analyze", "verify", tmp_path / "vitrine-kiosk.service"], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_kiosk_names_its_board_in_one_main_heading(server, page):
    page.goto(f"{server.url}/kiosk/ops")
    expect(page.locator(".widget").first).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text(["Ops"])
