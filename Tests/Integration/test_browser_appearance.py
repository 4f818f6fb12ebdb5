"""A wall in its owner's look, and the ways around many boards."""

import json

import pytest
from playwright.sync_api import expect
from support.access import ADMIN_TOKEN, ENV, sign_in
from support.board import widget
from support.pushing import push
from support.screens import button, tab
from support.server import CHECKOUT, run
from support.web import eventually

BOARDS = "boards: [{id: a, widgets: [{id: n, type: number}]}]\n"
LOGO = (CHECKOUT / "deploy/examples/logo.svg").read_text()
TILE = (CHECKOUT / "Public/home-screen/icon.png").read_bytes()
THEMES = ["system", "light", "dark", "paper", "midnight", "ocean", "contrast"]
LEAST_CONTRAST = """() => {
    const probe = document.body.appendChild(document.createElement("i"));
    const luminance = (name) => {
        probe.style.color = `var(--${name})`;
        const parts = getComputedStyle(probe).color.match(/\\d+/g).map((part) => part / 255);
        const [r, g, b] = parts.map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const ratios = ["light", "dark"].flatMap((theme) => {
        document.documentElement.dataset.theme = theme;
        const backs = ["page", "surface", "sunken", "accent-tint", "warning-tint", "critical-tint"].map(luminance);
        const texts = ["text", "muted", "accent", "ok", "warning", "critical"].map(luminance);
        return backs.flatMap((back) => texts.map((text) => Math.max(back / text, text / back)));
    });
    return Math.min(...ratios);
}"""
FIGURES = """() => [...document.querySelectorAll(".number > .figure")].map((figure) => {
    const probe = figure.appendChild(document.createElement("span"));
    probe.style.display = "inline-block";
    const baseline = probe.getBoundingClientRect().top;
    probe.remove();
    const isInSight = figure.closest(".widget").getBoundingClientRect().bottom <= innerHeight;
    return { baseline, size: parseFloat(getComputedStyle(figure).fontSize), isInSight };
})"""


def is_dark(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 100")


def color(page, name):
    return page.evaluate(f"getComputedStyle(document.documentElement).getPropertyValue('--{name}').trim()")


def opened(page, url):
    page.goto(url)
    expect(page.locator(".widget").first).to_be_visible()
    return page


def test_the_look_follows_its_files_on_pages_kiosks_and_embeds_without_a_reload(serve, new_page):
    server = serve(BOARDS)
    pages = [opened(new_page(), server.url + route) for route in ("/", "/kiosk/a", "/embed/a")]
    for page in pages:
        page.evaluate("window.isSamePage = true")
        assert not is_dark(page)
    (server.folder / "logo.svg").write_text(LOGO)
    (server.folder / "own.css").write_text(".widget { border-radius: 3px }", encoding="utf-16")
    server.configure(BOARDS + 'appearance: {theme: dark, accent: "#FFD0F0", logo: logo.svg, css: own.css}')
    for page in pages:
        expect(page.locator(".widget")).to_have_css("border-top-left-radius", "3px")
        eventually(lambda page=page: is_dark(page) and color(page, "accent") == "#ffd0f0")
    logo = pages[0].locator(".brand img")
    eventually(lambda: logo.evaluate("image => image.src.includes('/own/') && image.naturalWidth > 0"))
    assert pages[0].locator("link[rel=icon]").evaluate("link => link.href") == logo.evaluate("image => image.src")

    (server.folder / "own.css").write_text(".widget { border-radius: 5px }")
    (server.folder / "logo.svg").write_bytes(TILE)
    for page in pages:
        expect(page.locator(".widget")).to_have_css("border-top-left-radius", "5px")
    eventually(lambda: logo.evaluate("image => image.naturalWidth") == 512)

    server.stop()
    server.configure(BOARDS)
    server.start()
    for page in pages:
        eventually(lambda page=page: not is_dark(page) and color(page, "accent") == "#3d5ce0")
        assert page.evaluate("window.isSamePage")


def test_a_viewers_choice_of_light_lasts_and_does_not_reach_a_kiosk(serve, page):
    server = serve(BOARDS + "appearance: {theme: midnight}")
    assert is_dark(opened(page, server.url))
    button(page, "Light or dark").click()
    eventually(lambda: not is_dark(page))
    assert not is_dark(opened(page, server.url))
    assert is_dark(opened(page, f"{server.url}/kiosk/a"))
    assert not is_dark(opened(page, f"{server.url}/embed/a?theme=light"))
    button(opened(page, server.url), "Light or dark").click()
    eventually(lambda: is_dark(page) and page.evaluate("localStorage.length") == 0)


def test_contrast_holds_in_every_theme_and_for_awkward_accents(serve, page):
    server = serve(BOARDS)
    looks = [{"theme": theme} for theme in THEMES]
    looks += [{"accent": accent} for accent in ("#ffff00", "#fff", "#000", "#00ff00", "#0000ff", "#777")]
    for number, look in enumerate(looks):
        server.configure(f"{BOARDS}title: Look {number}\nappearance: {json.dumps(look)}")
        eventually(lambda title=f"<title>Look {number}<": title in server.request("GET", "/").body.decode())
        assert opened(page, server.url).evaluate(LEAST_CONTRAST) >= 4.5, look


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read: no such file"),
        (b"", "is empty"),
        (b"<!doctype html><html><body><svg></svg></body></html>", "is not an SVG"),
        (b'<svg viewBox="0 0 1 1"></svg>', "needs xmlns"),
        (LOGO.encode()[:120], "cut short"),
        (TILE + bytes(3 << 20), "larger than 2"),
    ],
    ids=range(6),
)
@pytest.mark.parametrize("line", ["appearance: {logo: own.svg}", "boards: [{id: b, icon: own.svg}]"])
def test_a_bad_picture_is_an_error_with_its_place(tmp_path, line, content, cause):
    (tmp_path / "vitrine.yaml").write_text(f"title: A\n{line}\n" + ("" if "boards" in line else BOARDS))
    if content is not None:
        (tmp_path / "own.svg").write_bytes(content)
    done = run(tmp_path, "check")
    assert done.returncode == 1 and f"vitrine.yaml:2:{line.index('own') + 1}: " in done.stderr and cause in done.stderr


def test_only_named_files_are_served_and_an_svg_runs_no_script(serve, page, tmp_path):
    (tmp_path / "logo.svg").write_text(LOGO.replace("</svg>", "<script>window.hasRun = true</script></svg>"))
    server = serve(f"{BOARDS}appearance: {{logo: {tmp_path}/logo.svg}}")
    address = opened(page, server.url).locator(".brand img").evaluate("image => image.src")
    alone = page.context.new_page()
    alone.goto(address)
    assert alone.evaluate("[document.documentElement.tagName, window.hasRun]") == ["svg", None]
    for name in ("vitrine.yaml", "logo.svg"):
        assert server.request("GET", f"/assets/own/{name}").status == 404


def test_only_an_admin_sees_why_a_reload_failed_until_it_is_mended(serve, new_page):
    server = serve(BOARDS, ENV)
    viewer = opened(new_page(), server.url)
    admin = opened(new_page(extra_http_headers=sign_in(server, "", ADMIN_TOKEN)), server.url)
    server.configure(BOARDS + "appearance: {logo: <b>.svg}")
    expect(admin.locator(".configuration-errors")).to_contain_text("vitrine.yaml:2:20: logo: ")
    admin.reload()
    expect(admin.locator(".configuration-errors")).to_contain_text("<b>.svg cannot be read")
    push(server, "n", 41)
    expect(viewer.locator(".figure")).to_have_text("41")
    expect(viewer.locator(".configuration-errors")).to_have_count(0)
    (server.folder / "<b>.svg").write_text(LOGO)
    expect(admin.locator(".configuration-errors")).to_have_count(0)


def test_it_can_go_on_a_home_screen_without_giving_its_title_away(serve, page):
    server = serve(BOARDS + "title: Secret\naccess: {viewing: login}", ENV)
    assert server.request("GET", "/assets/own/app.webmanifest").json["name"] == "Vitrine"
    server.configure(BOARDS + "title: Hall")
    eventually(lambda: server.request("GET", "/assets/own/app.webmanifest").json["name"] == "Hall")
    found = page.context.new_cdp_session(opened(page, server.url)).send("Page.getAppManifest")
    assert found["errors"] == [] and found["manifest"]["startUrl"] == f"{server.url}/"
    assert found["manifest"]["display"] == "kStandalone"
    assert page.request.get(found["manifest"]["icons"][0]["url"]).body() == TILE


def test_a_compact_board_shows_twice_the_sixteen_figures_at_1080p_and_they_can_be_read(board):
    board.page.set_viewport_size({"width": 1920, "height": 1080})
    numbers = [widget("number", f"n{n}", caption="In the last hour") for n in range(48)]
    board.open({"value": 1234}, *numbers, appearance={"density": "compact"})
    expect(board["n47"].locator(".figure")).to_have_text("1,234")
    eventually(lambda: sum(f["isInSight"] and f["size"] >= 28 for f in board.page.evaluate(FIGURES)) >= 32)
    expect(board["n0"].locator("h2")).to_have_css("font-size", "14px")


def test_figures_in_a_row_share_a_size_and_a_baseline(board):
    data = {"short": 7, "long": 123456789.5, "word": "ON"}
    kinds = [{"value": "short"}, {"value": "long", "unit": "EUR", "caption": "Sales"}, {"value": "word"}]
    board.open(data, *(widget("number", f"n{n}", **keys) for n, keys in enumerate(kinds)), widget("clock", source=None))
    expect(board["n2"].locator(".figure")).to_have_text("ON")
    board.write(data | {"short": 8})
    expect(board["n0"].locator(".trending")).to_be_visible()
    eventually(lambda: len({(round(f["baseline"]), f["size"]) for f in board.page.evaluate(FIGURES)}) == 1)


def test_text_keeps_its_size_in_a_larger_window_but_on_a_kiosk(serve, page):
    server = serve(BOARDS)

    def title_size(route, width):
        page.set_viewport_size({"width": width, "height": width * 9 // 16})
        title = opened(page, server.url + route).locator(".widget h2")
        return title.evaluate("title => parseFloat(getComputedStyle(title).fontSize)")

    for route in ("/", "/embed/a"):
        assert title_size(route, 1920) == title_size(route, 3840) == 16
    eventually(lambda: title_size("/kiosk/a", 3840) > 40)


@pytest.mark.parametrize("kind", ["list", "table", "status"])
def test_a_row_is_whole_or_counted_and_a_hidden_fault_is_marked(board, kind):
    items = [{"name": f"Row {n}", "value": n, "up": True} for n in range(24)]
    limits = {"list": {"critical": "> 22"}, "table": {"columns": ["name", {"value": "value", "critical": "> 22"}]}}
    card = board.open({"items": items}, widget(kind, size="1x1", **limits.get(kind, {})))
    rows = card.locator("tbody tr" if kind == "table" else "li")
    expect(rows).to_have_count(24)
    whole = """rows => rows.filter((row) => {
        const [box, list] = [row, row.closest(".scrolls")].map((part) => part.getBoundingClientRect());
        return getComputedStyle(row).opacity === "1" && box.bottom <= list.bottom + 2;
    }).length"""
    eventually(lambda: card.locator(".more-rows > :last-child").inner_text() == f"{24 - rows.evaluate_all(whole)} more")
    assert 0 < rows.evaluate_all(whole) == card.locator(".scrolls :is(li, tbody tr):not(.cut)").count() < 24
    expect(card.locator(".more-rows [data-level=critical]:visible")).to_have_count(0 if kind == "status" else 1)


def test_a_widget_without_title_and_frame_gets_both_back_in_trouble(board):
    card = board.open({"value": 1}, widget("number", show_title=False, frame=False, critical="> 5"))
    expect(card).to_have_css("border-top-color", "rgba(0, 0, 0, 0)")
    expect(card.locator("header")).to_have_css("height", "0px")
    board.write({"value": 9})
    expect(card.get_by_text("Critical")).to_be_in_viewport()
    expect(card).to_have_css("border-top-color", "rgb(198, 39, 54)")


def test_neighbours_share_a_card_however_the_board_flows(board):
    board.open({"value": 1}, *(widget("number", f"n{n}", card="sales" if n < 3 else None) for n in range(4)))
    expect(board["n1"]).to_contain_class("joins-left joins-right")
    expect(board["n2"]).not_to_contain_class("joins-right")
    board.page.set_viewport_size({"width": 390, "height": 844})
    expect(board["n0"]).to_contain_class("joins-right joins-bottom")
    expect(board["n1"]).not_to_contain_class("joins-right")


def test_icons_come_from_the_set_or_from_files_and_from_no_other_host(board, tmp_path):
    (tmp_path / "db.svg").write_text(LOGO)
    hosts = set()
    board.page.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    icons = {"DB-*": str(tmp_path / "db.svg"), "*web*": "globe", "mail": "☎"}
    names = ["db-1", "my web", "mail", "mailer"]
    card = board.open([{"label": name} for name in names], widget("list", icon="server", icons=icons))
    expect(card.locator("header .picture path")).to_be_visible()
    pictures = card.locator(".row-icon")
    eventually(lambda: pictures.nth(0).locator("img").evaluate("image => image.naturalWidth") > 0)
    expect(pictures.nth(1).locator("path")).to_be_visible()
    expect(pictures).to_have_text(["", "", "☎", ""])
    assert hosts == {board.server.address}


def test_thirty_boards_are_reached_by_their_groups_and_from_the_keyboard(serve, page):
    groups = ["Sales", "Operations", "Köln"]
    boards = [{"id": f"b{n}", "title": f"Board {n}", "group": groups[n % 3]} for n in range(30)]
    page.goto(serve(json.dumps({"boards": boards})).url)
    expect(page.get_by_role("navigation", name="Sections").get_by_role("link")).to_have_text(groups)
    tab(page, "Operations").click()
    tab(page, "Board 13").click()
    expect(page.locator("nav [aria-current]")).to_have_text(["Operations", "Board 13"])

    page.keyboard.type("/koln 2")
    expect(page.get_by_role("option")).to_contain_text(["Board 2", "Board 20", "Board 23", "Board 26", "Board 29"])
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    page.wait_for_url("**/boards/b29")
    page.keyboard.press("Control+k")
    page.keyboard.type("nothing")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.go_back()
    expect(page.locator("nav [aria-current]")).to_have_text(["Operations", "Board 13"])


def test_nothing_moves_for_someone_who_asks_for_less_motion(serve, new_page):
    server = serve(BOARDS)
    for wish, names in {"no-preference": "breathe", "reduce": "none"}.items():
        page = opened(new_page(reduced_motion=wish), server.url)
        expect(page.locator(".widget-skeleton")).to_have_css("animation-name", names)
