"""Where things are drawn: every example at every size, in German, in Chromium new and old, and in Firefox."""

import platform
from contextlib import closing

import pytest
from playwright.sync_api import expect
from support.access import ADMIN, ADMIN_TOKEN, ENV, sign_in
from support.other_browsers import Firefox, OldTV
from support.pushing import push
from support.walls import AUDIT, LONG, all_walls, boards_of
from support.web import eventually

WINDOWS = {"phone": (390, 844), "laptop": (1366, 768), "1080p": (1920, 1080)}
SCREENS = {"1080p": (1920, 1080), "4K": (3840, 2160), "portrait": (1080, 1920)}
EXAMPLES = ["awkward", "business", "fleet", "gallery", "home", "homelab", "lobby", "ops-wall", "starter"]
IS_DRAWN = """(() => {
    const cards = [...document.querySelectorAll(".widget")];
    const figures = [...document.querySelectorAll("[data-shape]")].filter((figure) => figure.clientWidth);
    return cards.length > 0 && cards.every((card) => card.dataset.phase && card.dataset.phase !== "loading")
        && figures.every((figure) => figure.style.getPropertyValue("--size"));
})()"""
BOXES = """[...document.querySelectorAll(".widget")].map((card) => {
    const { left, top, width, height } = card.getBoundingClientRect();
    return [left, top, width, height];
})"""


@pytest.fixture(scope="module")
def walls(tmp_path_factory):
    with all_walls(tmp_path_factory.mktemp("walls"), "locale: de") as running:
        assert sorted(running) == EXAMPLES
        yield running


@pytest.fixture(scope="module")
def tv(tmp_path_factory):
    if platform.machine() != "x86_64":
        pytest.skip("Chromium 69 is to be had only for x86-64")
    with closing(OldTV(tmp_path_factory.mktemp("tv"))) as browser:
        assert "Chrome/69." in browser.evaluate("navigator.userAgent")
        yield browser


def expect_clean(page, where, is_ready=IS_DRAWN):
    """Waits for a layout without faults, since a page takes some frames to follow its size."""
    eventually(lambda: page.evaluate(is_ready), f"{where} to be drawn")
    found = []

    def is_clean():
        found[:] = page.evaluate(AUDIT)
        return not found

    try:
        eventually(is_clean)
    except AssertionError as error:
        raise AssertionError(f"{where}: {found or error}") from None


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("async () => { for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame); }")


def test_the_audit_finds_cuts_and_overlaps(walls, page):
    page.goto(f"{walls['awkward'].url}/boards/awkward")
    expect_clean(page, "the board")
    page.evaluate("""() => {
        document.querySelector(".number > .figure").style.fontSize = "200px";
        document.querySelector(".items > li").style.marginTop = "-1.2em";
        document.querySelectorAll(".widget")[1].style.marginLeft = "-5em";
    }""")
    faults = "\n".join(page.evaluate(AUDIT))
    assert "in widget:w0 is cut off" in faults and "in widget:w4 is cut off" in faults and "lies over" in faults


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_text_is_clipped_or_overlaps_at_any_size(walls, page, name):
    for board in boards_of(walls[name]):
        for path, sizes in {"boards": WINDOWS, "kiosk": SCREENS}.items():
            page.goto(f"{walls[name].url}/{path}/{board}")
            for kind, size in sizes.items():
                resize(page, size)
                expect_clean(page, f"/{path}/{board} on {kind}")


@pytest.mark.parametrize(
    "route", ["alerts", "displays", "audit", "boards/systems/cpu", "boards/delivery/services?row=Website"]
)
def test_nor_on_the_other_screens(walls, new_page, route):
    server = walls["ops-wall"]
    page = new_page(extra_http_headers=sign_in(server, "", ADMIN_TOKEN))
    page.goto(f"{server.url}/{route}")
    for kind, size in WINDOWS.items():
        resize(page, size)
        expect_clean(page, kind, 'Boolean(document.querySelector(".layer:not(.covered) > section > header h1"))')


@pytest.mark.parametrize("size", [(160, 80), (300, 120), (240, 240)])
@pytest.mark.parametrize("widget", ["revenue", "daily", "stock"])
def test_a_small_embed_fits_its_frame(walls, page, widget, size):
    resize(page, size)
    page.goto(f"{walls['lobby'].url}/embed/today?widgets={widget}")
    expect_clean(page, "the embed", f'{IS_DRAWN} && Boolean(document.querySelector(".fitted"))')
    [(_, _, width, height)] = page.evaluate(BOXES)
    assert size[0] - 13 <= width <= size[0] and size[1] - 13 <= height <= size[1]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_old_tv_draws_every_card_where_a_new_browser_does(walls, tv, page, name):
    resize(page, SCREENS["1080p"])
    for board in boards_of(walls[name]):
        address = f"{walls[name].url}/kiosk/{board}"
        tv.open(address)
        page.goto(address)
        expect_clean(tv, board)

        def agree():
            old, new = tv.evaluate(BOXES), page.evaluate(BOXES)
            return len(old) == len(new) and all(a == pytest.approx(b, abs=8) for a, b in zip(old, new, strict=True))

        eventually(agree, f"the cards of {board} to be in their places")


@pytest.mark.parametrize(
    ("name", "route", "size"),
    [
        ("awkward", "embed/awkward", (1000, 700)),
        ("lobby", "embed/today?widgets=revenue", (300, 120)),
        ("home", "embed/home", (390, 844)),
        ("home", "kiosk/home?rotate=90&margin=3", (1920, 1080)),
    ],
)
def test_an_old_tv_draws_embeds_and_a_screen_on_its_side(walls, tv, name, route, size):
    tv.open(f"{walls[name].url}/{route}", size)
    expect_clean(tv, route)


def test_an_old_tv_pairs_and_shows_clocks_details_messages_and_takeovers(serve, tv):
    widgets = """[{id: errors, type: number, critical: "> 1", takeover: true}, {id: big, type: number},
        {id: time, type: clock, hours: 24}]"""
    server = serve(f"boards: [{{id: a, widgets: {widgets}}}]", ENV)
    push(server, "big", 1234567891)

    def expect_screen(selector):
        expect_clean(tv, selector, f'Boolean(document.querySelector("{selector}"))')
        return tv.evaluate(f'document.querySelector("{selector}").textContent')

    tv.open(f"{server.url}/kiosk")
    expect_screen(".pairing-qr svg")
    assert server.run("display", "pair", expect_screen(".pairing-code"), "Old", "a").returncode == 0
    assert expect_screen("[data-kind=clock] .figure span").replace(":", "").isdigit()
    assert expect_screen("[data-kind=clock] .unit") == ""
    assert expect_screen("[data-scene='widget:big'] .figure span") == "1,234,567,891"
    server.request("POST", "/api/displays/Old/commands", {"show": "/boards/a/big"}, ADMIN)
    expect_screen(".widget-detail .chart-y")
    server.request("POST", "/api/displays/Old/commands", {"message": LONG}, ADMIN)
    assert expect_screen(".message h1") == LONG
    push(server, "errors", 7)
    assert expect_screen(".takeover strong") == "7"
    assert tv.evaluate('document.querySelector(".takeover").offsetHeight') == 1080
    tv.open("about:blank")


def test_firefox_draws_a_board_and_a_kiosk_and_takes_a_click(walls, tmp_path):
    with closing(Firefox(tmp_path)) as firefox:
        for name, route in [("awkward", "kiosk/awkward"), ("home", "boards/home"), ("lobby", "boards/today")]:
            firefox.open(f"{walls[name].url}/{route}")
            expect_clean(firefox, route)
        firefox.evaluate('document.querySelector("a[href$=office]").click()')
        expect_clean(firefox, "the next board", f'location.pathname === "/boards/office" && {IS_DRAWN}')


@pytest.mark.parametrize("lack", ["styles", "scripts"])
def test_a_browser_that_is_too_old_gets_a_sentence(walls, page, lack):
    page.goto(walls["starter"].url)
    sentence = page.get_by_text("This browser is too old")
    expect_clean(page, "the board")
    expect(sentence).to_be_hidden()
    if lack == "scripts":
        page.add_init_script("delete window.AbortController")
    else:
        styles = walls["starter"].request("GET", "/assets/runtime/styles.css").body.decode()
        older = styles.replace("overflow: hidden auto)", "overflow: unknown)")
        page.route("**/runtime/styles.css", lambda route: route.fulfill(body=older, content_type="text/css"))
    page.reload()
    expect(sentence).to_be_in_viewport()
