"""A kiosk on its screen: its night, its strip, its place, and its QR code."""

import os
import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect
from support.access import ADMIN, ADMIN_TOKEN, ENV
from support.pushing import push
from support.screens import button
from support.server import CHECKOUT
from support.web import eventually

CONFIG = """
boards:
  - {id: ops, widgets: [{id: errors, type: number, critical: "> 100", takeover: true}]}
  - {id: sales, widgets: [{id: orders, type: number, warning: "< 10"}]}
  - {id: news, widgets: [{id: items, type: list, size: 2x1, limit: 80}]}
playlists:
  closed: [{board: ops, when: {dates: 2020-01-01}}]
  day: [{board: ops, for: 1h}, {board: sales, for: 1h}]
"""
WAKE_LOCKS = """window.locks = 0;
navigator.wakeLock.request = async () => ((window.locks += 1), { release: () => (window.locks -= 1) });"""
IS_BLACK = """async (picture) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(picture)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, image.width, image.height).data.every((part, n) => n % 4 === 3 || part === 0);
}"""


def is_black(page):
    return page.evaluate(IS_BLACK, list(page.screenshot()))


def test_at_night_it_is_black_and_lets_the_display_sleep_until_a_takeover(serve, page, tmp_path):
    server = serve(CONFIG + "kiosk: {strip: true, margin: 3%}", ENV)
    start = server.run("display", "add", "Hall", "closed").stdout.strip()
    page.add_init_script(WAKE_LOCKS)
    page.goto(start)
    eventually(lambda: is_black(page))
    assert page.evaluate("window.locks") == 0
    [display] = server.request("GET", "/api/displays", headers=ADMIN).json
    assert display["online"] and display["route"] is None
    assert "nothing is due" in server.run("display", "list").stdout
    assert server.request("GET", "/api/display/power").status == 401

    log = tmp_path / "power"
    log.touch()
    settings = {"VITRINE_URL": server.url, "VITRINE_KEY": parse_qs(urlsplit(start).query)["key"][0], "INTERVAL": "0.1"}
    commands = {"SCREEN_ON": f"echo on >>{log}", "SCREEN_OFF": f"echo off >>{log}", "PATH": os.environ["PATH"]}
    with subprocess.Popen([CHECKOUT / "deploy/vitrine-kiosk-power"], env=settings | commands) as power:
        try:
            eventually(lambda: log.read_text().split() == ["off"])
            push(server, "errors", 500)
            expect(page.locator(".takeover")).to_be_visible()
            eventually(lambda: log.read_text().split() == ["off", "on"] and page.evaluate("window.locks") == 1)
            push(server, "errors", 1)
            eventually(lambda: log.read_text().split() == ["off", "on", "off"] and is_black(page))
        finally:
            power.kill()
    assert page.evaluate("window.locks") == 0
    server.run("display", "assign", "Hall", "day")
    expect(page.locator(".widget")).to_be_visible()
    assert page.evaluate("window.locks") == 1


def test_the_strip_has_the_worst_of_all_that_is_played(serve, page):
    server = serve(CONFIG, ENV)
    page.goto(f"{server.url}/kiosk/day")
    expect(page.locator(".widget")).to_be_visible()
    strip = page.locator(".kiosk-strip")
    expect(strip).to_be_hidden()
    server.configure(CONFIG + "kiosk: {strip: true}")
    expect(strip).to_contain_text("UnknownErrors, Orders")
    push(server, "errors", 1)
    push(server, "orders", 50)
    expect(strip).to_contain_text("All is well")
    push(server, "orders", 5)
    expect(strip).to_contain_text("WarningOrders")
    expect(strip.locator("img")).to_be_visible()


@pytest.mark.parametrize("angle", [0, 90, 180, 270])
def test_it_turns_and_keeps_its_margin_also_after_a_reload(serve, page, angle):
    server = serve(CONFIG + "kiosk: {margin: 5%, rotate: 180, shift: false}", ENV)
    push(server, "items", {"items": [{"label": f"Row {n}"} for n in range(80)]})
    page.goto(server.run("display", "add", "Hall", "news").stdout.strip() + f"&rotate={angle}")
    expect(page.locator(".items > li").first).to_be_visible()
    page.reload()
    expect(page.locator(".more-rows")).to_contain_text("more")
    assert page.locator(".kiosk").bounding_box() == pytest.approx({"x": 64, "y": 36, "width": 1152, "height": 648})
    box = page.locator(".kiosk h1").first.bounding_box()
    corners = {0: (False, False), 90: (True, False), 180: (True, True), 270: (False, True)}
    assert (box["x"] > 640, box["y"] > 360) == corners[angle]
    size = {"width": 720, "height": 1280} if angle % 180 else {"width": 1280, "height": 720}
    eventually(
        lambda: server.request("GET", "/api/displays", headers=ADMIN).json[0]["resolution"] == size | {"scale": 1}
    )


def test_it_drifts_by_a_few_pixels_as_time_passes(serve, page):
    page.goto(f"{serve(CONFIG).url}/kiosk/ops")
    heading = page.locator(".kiosk h1").first
    expect(heading).to_have_text("Ops")
    places = []
    for _ in range(2):
        places.append(heading.bounding_box())
        # The page takes the time from the server's pings, and then from this.
        page.evaluate("() => { const { now } = Date; Date.now = () => now() + 240000; }")
        eventually(lambda: heading.bounding_box() != places[-1])
    places.append(heading.bounding_box())
    assert all(abs(place[axis] - places[0][axis]) <= 6 for place in places for axis in "xy")


def scan(page, picture):
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    page.screenshot(path=picture)
    return subprocess.run(
        ["zbarimg", "--quiet", "--raw", "--nodbus", picture], capture_output=True, text=True
    ).stdout.strip()


def test_the_qr_code_takes_an_admins_phone_through_signing_in_to_the_filled_form(serve, new_page, tmp_path):
    server = serve(CONFIG, ENV)
    screen, phone = new_page(color_scheme="dark"), new_page(viewport={"width": 390, "height": 844})
    screen.goto(f"{server.url}/kiosk")
    address = scan(screen, tmp_path / "screen.png")
    code = screen.locator(".pairing-code").inner_text().replace(" ", "")
    assert address == f"{server.url}/displays?code={code}"

    phone.goto(address)
    phone.get_by_label("Admin token").fill(ADMIN_TOKEN)
    phone.keyboard.press("Enter")
    expect(phone.get_by_label("Code on the screen")).to_have_value(code)
    expect(phone.get_by_label("Name", exact=True)).to_be_focused()
    phone.keyboard.type("Hall")
    phone.get_by_role("dialog").get_by_label("Playlist").select_option("day")
    button(phone, "Pair").click()
    expect(screen.locator(".kiosk .widget")).to_be_visible()


def test_the_qr_code_has_the_public_address_where_there_is_one(serve, page, tmp_path):
    page.goto(f"{serve(CONFIG + 'server: {public-url: https://wall.example.com/}').url}/kiosk")
    assert scan(page, tmp_path / "screen.png").startswith("https://wall.example.com/displays?code=")


def test_a_display_whose_browser_has_gone_raises_an_alert(serve, page, webhook):
    screens = "{id: it, widgets: [{id: screens, type: status, source: {type: displays, grace: 1s}, notify: [hook]}]}"
    hook = f'notifiers: {{hook: {{type: webhook, url: "{webhook.url}"}}}}'
    server = serve(CONFIG.replace("boards:", f"boards:\n  - {screens}") + hook, ENV)
    page.goto(server.run("display", "add", "Hall", "day").stdout.strip())
    expect(page.locator(".widget")).to_be_visible()
    page.close()
    [alert] = eventually(lambda: server.request("GET", "/api/alerts").json)
    assert (alert["row"], alert["level"], alert["detail"]) == ("Hall", "critical", "It went offline in its hours.")
