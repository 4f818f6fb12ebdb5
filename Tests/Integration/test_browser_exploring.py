"""The fleet example in Chromium, on a real Prometheus; and pickers, layouts and links on small boards."""

import json
import re

import pytest
from playwright.sync_api import expect
from support.access import ADMIN, ENV
from support.fleet import Fleet
from support.server import CHECKOUT
from support.web import eventually

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    fleet = Fleet(tmp_path_factory.mktemp("fleet"), {"edge": ["edge-1"], "node": ["db-1", "web-1", "web-2"]})
    try:
        fleet.await_samples()
        yield fleet
    finally:
        fleet.close()


@pytest.fixture
def server(serve, fleet):
    return serve((CHECKOUT / "deploy/examples/fleet.yaml").read_text(), ENV | {"PROMETHEUS": fleet.url})


def card(page, name):
    return page.locator(f'[data-scene="widget:{name}"]')


def picker(page, title):
    return page.locator(".dropdown > button", has_text=re.compile(f"^{title}"))


def expect_hosts(page, *hosts):
    expect(card(page, "hosts").locator("li strong")).to_have_count(len(hosts))
    for name in ("hosts", "memory"):
        for host in hosts:
            expect(card(page, name)).to_contain_text(host)
    expect(page.locator(".board-section")).to_have_text([f"Disks of {host}" for host in hosts])


def test_a_choice_outlasts_back_a_second_tab_and_a_restart(server, page, new_page):
    page.goto(f"{server.url}/boards/fleet")
    expect_hosts(page, "edge-1")
    picker(page, "Job").click()
    page.get_by_role("option", name="node").click()
    expect_hosts(page, "db-1", "web-1", "web-2")
    picker(page, "Host").click()
    page.get_by_role("option", name="web-2").click()
    page.get_by_role("option", name="db-1").click()
    page.keyboard.press("Escape")
    expect_hosts(page, "web-2", "db-1")
    page.get_by_role("button", name="Time range").click()
    page.get_by_role("button", name="Last 5 minutes").click()
    link = f"{server.url}/boards/fleet?from=now-5m&to=now&var-host=web-2&var-host=db-1&var-job=node"
    expect(page).to_have_url(link)

    page.go_back()
    expect(page.get_by_role("button", name="Time range")).to_have_text("Last hour")
    page.go_back()
    expect_hosts(page, "web-2")
    page.get_by_role("button", name="Disks of web-2").click()
    expect(card(page, "disk-writes~web-2")).to_be_visible()

    second = new_page()
    second.goto(link)
    expect_hosts(second, "web-2", "db-1")
    expect(card(second, "disk-writes~web-2")).to_have_count(0)

    server.stop()
    expect(page.locator("body")).to_have_class(re.compile("offline"))
    server.start()
    for each in (page, second):
        expect(each.locator("body")).not_to_have_class(re.compile("offline"))
    expect_hosts(page, "web-2")
    expect(card(page, "disk-writes~web-2")).to_be_visible()
    expect_hosts(second, "web-2", "db-1")
    expect(second).to_have_url(link)


def test_a_chart_has_the_points_that_prometheus_has(server, fleet):
    data = server.request("GET", "/api/widgets/load/data?var-job=node&var-host=web-1&from=now-5m").json
    times = [row[0] // 1000 for row in data["rows"]]
    end = times[-1] // 15 * 15
    # The steps are the clock's. A series that is younger than the last of them has one more point, for now.
    assert times == sorted({*range(end - 300, end + 1, 15), times[-1]})
    # A later scrape may fall on the last point's very second.
    found = fleet.query('node_load1{instance="web-1"}', start=times[0], end=end, step=15)
    theirs = {time: float(value) for series in found for time, value in series["values"]}
    assert [row[1] for row in data["rows"][:-1]] == [theirs.get(time) for time in times[:-1]]
    assert data["rows"][-1][1] is not None


def test_a_series_opens_its_host_and_back_returns(server, page):
    page.goto(f"{server.url}/boards/fleet?var-job=node&from=now-15m")
    card(page, "memory").get_by_role("link", name="Open web-1").click()
    expect(page.get_by_role("heading", name="Host web-1")).to_be_visible()
    expect(page.get_by_role("button", name="Time range")).to_have_text("Last 15 minutes")
    expect(card(page, "availability").locator(".remark:visible")).to_have_text("Last 24 hours")
    page.go_back()
    expect_hosts(page, "db-1", "web-1", "web-2")


def test_a_typed_range_is_in_the_viewers_zone_and_the_past_is_not_live(server, new_page):
    page = new_page(timezone_id="Asia/Tokyo")
    page.goto(f"{server.url}/boards/fleet")
    page.get_by_role("button", name="Time range").click()
    page.get_by_label("From").fill("yesterday")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text('"yesterday" is not a time')
    page.get_by_label("From").fill("2024-03-04 9:00")
    page.get_by_label("To", exact=True).fill("2024-03-04")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("from=1709510400000&to=1709564399999"))
    expect(page.locator(".past")).to_contain_text("Not liveThis board shows 4 Mar 2024, 09:00 to 23:59.")
    page.get_by_role("button", name="Back to now").click()
    expect(page.locator(".past")).to_be_hidden()
    expect_hosts(page, "edge-1")


def test_the_grid_has_the_files_places_and_a_phone_has_one_column(server, page, new_page):
    def boxes(page):
        page.goto(f"{server.url}/boards/fleet")
        expect_hosts(page, "edge-1")
        return [card(page, name).bounding_box() for name in ("hosts", "down", "cpu", "memory")]

    hosts, down, cpu, memory = boxes(page)
    assert (hosts["height"], cpu["height"]) == (3 * 48 - 8, 6 * 48 - 8)
    assert (hosts["y"], cpu["y"], cpu["width"]) == (down["y"], memory["y"], memory["width"])
    assert hosts["width"] + 8 == pytest.approx(2 * (down["width"] + 8), abs=1)
    stacked = boxes(new_page(**PHONE))
    assert len({(box["x"], box["width"]) for box in stacked}) == 1
    assert [box["y"] for box in stacked] == sorted({box["y"] for box in stacked})


def test_a_displays_mirror_has_its_boards_layout(server, page, new_page):
    start = server.request("POST", "/api/displays", {"name": "hall"}, ADMIN).json["startRoute"]
    page.goto(server.url + start)
    assert server.run("display", "show", "hall", "fleet?var-job=node&var-host=db-1").returncode == 0
    expect_hosts(page, "db-1")
    admin = new_page(extra_http_headers=ADMIN)
    admin.goto(f"{server.url}/displays/hall")
    mirror = admin.frame_locator(".mirror iframe")
    expect_hosts(mirror, "db-1")
    expect(card(mirror, "down")).to_have_css("grid-column-start", "9")


@pytest.fixture
def many(serve, tmp_path):
    (tmp_path / "hosts.json").write_text(json.dumps([f"host-{n}" for n in range(1, 5001)] + ["<b>東京</b>"]))
    variables = {"host": {"source": {"type": "file", "path": str(tmp_path / "hosts.json")}}}
    board = {"id": "main", "variables": variables, "widgets": [{"id": "t", "type": "text", "text": "On $host"}]}
    return serve(json.dumps({"boards": [board]}), ENV)


def test_the_keyboard_finds_one_of_5000_options(many, page):
    page.goto(f"{many.url}/boards/main?var-host=gone")
    expect(page.get_by_role("status").first).to_have_text('"gone" is not on offer for Host, so this shows host-1.')
    picker(page, "Host").press("ArrowDown")
    expect(page.get_by_role("option")).to_have_count(100)
    expect(page.locator(".options")).to_contain_text("4,901 more")
    page.keyboard.type("499")
    expect(page.get_by_role("option")).to_have_count(15)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(card(page, "t")).to_contain_text("On host-1499")
    expect(picker(page, "Host")).to_be_focused()
    expect(page.locator(".board-notice:visible")).to_have_count(0)

    # Enter does not wait for the list, and still takes what was typed.
    page.keyboard.press("Enter")
    page.keyboard.type("4321\n")
    expect(card(page, "t")).to_contain_text("On host-4321")


def test_a_phone_picks_a_value_that_stays_text(many, new_page):
    page = new_page(**PHONE)
    page.goto(f"{many.url}/boards/main")
    picker(page, "Host").tap()
    box = page.locator(".options").bounding_box()
    assert box["x"] >= 0 and box["x"] + box["width"] <= 390
    page.get_by_role("combobox").fill("東")
    page.get_by_role("option", name="<b>東京</b>").tap()
    expect(card(page, "t")).to_contain_text("On <b>東京</b>")


@pytest.mark.parametrize("allows_others", [False, True])
def test_the_share_dialog_makes_a_link_for_what_is_chosen(many, new_page, allows_others):
    admin = new_page()
    admin.goto(f"{many.url}/login?next=/boards/main%3Fvar-host=host-7")
    admin.locator("input[type=password]").fill(ENV["VITRINE_TOKEN"])
    admin.keyboard.press("Enter")
    admin.get_by_role("button", name="Share").click()
    admin.get_by_label("Let viewers choose").set_checked(allows_others)
    admin.get_by_role("button", name="Create link").click()
    link = eventually(admin.get_by_label("New link").input_value)

    page = new_page()
    page.goto(link.replace("host-7", "host-8"))
    expect(card(page, "t")).to_contain_text("On host-8" if allows_others else "On host-7")
    expect(picker(page, "Host")).to_be_enabled(enabled=allows_others)
    if allows_others:
        picker(page, "Host").click()
        page.get_by_role("option", name="host-9", exact=True).click()
        expect(card(page, "t")).to_contain_text("On host-9")
        page.go_back()
        expect(card(page, "t")).to_contain_text("On host-8")


def test_a_board_without_choices_loads_none_of_their_code(serve, page):
    loaded = []
    page.on("request", lambda request: loaded.append(request.url))
    page.goto(serve("boards: [{id: main, widgets: [{id: now, type: clock}]}]").url)
    expect(card(page, "now")).to_be_visible()
    assert [url for url in loaded if "/explore/" in url or "/displays/" in url] == []
