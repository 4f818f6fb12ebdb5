"""Signing in, sharing and embedding in Chromium, directly and behind real proxies."""

import json
import re
from functools import partial

import pytest
from playwright.sync_api import expect
from support.access import ADMIN, ADMIN_TOKEN, ENV, PASSWORD, config, share
from support.fronts import Wiki, caddy, nginx

PREFIXED = "{base-path: /wall, trusted-proxies: [127.0.0.1]}"
PHONE = {"width": 390, "height": 844}
GAUGES = json.dumps({"boards": [{"id": "many", "widgets": [{"id": f"g{n}", "type": "gauge"} for n in range(20)]}]})


@pytest.fixture
def wiki():
    with Wiki() as site:
        yield site
        site.shutdown()


def sign_in(page, name="ada", password=PASSWORD):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(password)
    with page.expect_response("**/claim"):
        page.keyboard.press("Enter")


def push(server, value):
    assert server.request("POST", "/widgets/build-time", value, ADMIN).status == 204


def test_signing_in_lands_on_the_deep_link_and_outlives_a_restart(serve, page):
    server = serve(config(), ENV)
    page.goto(f"{server.url}/boards/pay")
    expect(page).to_have_title("Sign in")
    page.get_by_label("Name").fill("ada")
    page.get_by_label("Password").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.locator(".complaint")).to_have_text("The name or the password is wrong.")
    sign_in(page)
    expect(page.get_by_text("Ninety")).to_be_visible()
    expect(page).to_have_url(f"{server.url}/boards/pay")
    page.get_by_role("link", name="Operations").click()
    expect(page.get_by_text("Ahoy")).to_be_visible()
    server.stop()
    server.start()
    page.reload()
    expect(page.get_by_text("Ahoy")).to_be_visible()
    assert page.evaluate("document.cookie") == ""


def test_the_form_is_one_that_password_managers_know(serve, page):
    page.goto(serve(config(), ENV).url)
    expect(page.locator("form[method=post] input[autocomplete=username]")).to_be_focused()
    expect(page.locator("form input[type=password][autocomplete=current-password]")).to_be_visible()


def test_with_open_viewing_the_admin_token_signs_in_and_returns_to_the_board(serve, page):
    server = serve(config(viewing="open", users="{}"), ENV)
    page.goto(f"{server.url}/boards/pay")
    page.get_by_role("link", name="Sign in").click()
    expect(page.get_by_label("Admin token")).to_be_focused()
    page.keyboard.type(ADMIN_TOKEN + "\n")
    expect(page.get_by_role("button", name="Share")).to_be_visible()
    expect(page).to_have_url(f"{server.url}/boards/pay")


def test_signing_out_returns_every_page_to_the_login_screen(serve, page):
    server = serve(config(), ENV)
    page.goto(server.url)
    sign_in(page)
    other = page.context.new_page()
    other.goto(f"{server.url}/boards/pay")
    expect(other.get_by_text("Ninety")).to_be_visible()
    page.get_by_role("button", name="Sign out").click()
    for each in page, other:
        expect(each.get_by_label("Password")).to_be_visible()
    assert "Ninety" not in other.content()
    sign_in(other, "vic")
    expect(other.get_by_text("Ninety")).to_be_visible()
    expect(other.get_by_role("button", name="Share")).to_have_count(0)


def test_an_admin_shares_a_widget_with_another_site_and_revokes_it(serve, new_page, wiki):
    server = serve(config(server=f"{{embed-origins: ['{wiki.origin}']}}"), ENV)
    admin, reader = new_page(), new_page()
    admin.goto(f"{server.url}/boards/ops")
    sign_in(admin)
    admin.get_by_role("button", name="Share").click()
    admin.get_by_role("checkbox", name="Build time").check()
    admin.get_by_role("button", name="Create link").click()
    expect(admin.get_by_label("New link")).to_have_value(re.compile("/embed/ops"))

    reader.goto(wiki.framing(admin.get_by_label("New link").input_value()))
    frame = reader.frame_locator("iframe")
    push(server, 731)
    expect(frame.locator(".widget")).to_contain_text(["731"])
    expect(frame.locator(".widget")).to_have_count(1)
    expect(frame.locator("nav, a[href], button:visible")).to_have_count(0)
    assert reader.context.cookies() == []

    admin.get_by_role("button", name="Revoke").click()
    expect(frame.get_by_text("This link has expired or was revoked.")).to_be_visible()
    expect(frame.locator(".widget, input")).to_have_count(0)
    expect(admin.get_by_label("New link")).to_be_hidden()


def test_a_share_link_keeps_its_key_through_a_reload(serve, page):
    server = serve(config(), ENV)
    page.goto(share(server, board="pay")["url"])
    expect(page.get_by_text("Ninety")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Ninety")).to_be_visible()


@pytest.mark.parametrize("route, is_listed", [("/boards/ops", True), ("/login", True), ("/embed/ops", False)])
def test_other_pages_and_other_sites_are_refused_a_frame(serve, page, wiki, route, is_listed):
    origin = wiki.origin if is_listed else "https://wiki.example.com"
    server = serve(config(viewing="open", server=f"{{embed-origins: ['{origin}']}}"), ENV)
    # A page of its own, since the fixture's would take the refusal for a fault.
    page = page.context.new_page()
    with page.expect_event("requestfailed") as failure:
        page.goto(wiki.framing(server.url + route))
    assert failure.value.failure == "net::ERR_BLOCKED_BY_RESPONSE"


@pytest.mark.parametrize("theme, system", [("dark", "light"), ("light", "dark")])
def test_an_embed_takes_its_theme(serve, new_page, theme, system):
    page = new_page(color_scheme=system)
    page.goto(f"{serve(config(viewing='open'), ENV).url}/embed/ops?theme={theme}")
    expect(page.locator("html")).to_have_css("color-scheme", theme)


@pytest.mark.parametrize("widgets", ["build-time", "build-time,greeting"])
@pytest.mark.parametrize("width, height", [(300, 200), (900, 160), (240, 600)])
def test_an_embed_fills_its_frame(serve, new_page, widgets, width, height):
    page = new_page(viewport={"width": width, "height": height})
    page.goto(f"{serve(config(viewing='open'), ENV).url}/embed/ops?widgets={widgets}")
    expect(page.locator(".widget h2")).to_have_text(["Build time", "Greeting"][: widgets.count(",") + 1])
    page.wait_for_function("""() => {
        const { right, bottom } = [...document.querySelectorAll(".widget")].pop().getBoundingClientRect();
        return [innerWidth - right, innerHeight - bottom].every((gap) => gap >= 0 && gap < 16);
    }""")


@pytest.mark.parametrize(
    "width, height, fits", [(390, 844, False), (240, 600, False), (900, 400, False), (1440, 900, True)]
)
def test_a_large_embed_scrolls_rather_than_squeeze_its_widgets(serve, new_page, width, height, fits):
    page = new_page(viewport={"width": width, "height": height})
    page.goto(f"{serve(GAUGES).url}/embed/many")
    cards = page.locator(".widget[data-phase]")
    expect(cards).to_have_count(20)

    box = cards.last.bounding_box()
    assert min(box["width"], box["height"]) > 160
    assert (box["y"] + box["height"] <= height) == fits
    cards.last.scroll_into_view_if_needed()
    expect(cards.last).to_be_in_viewport(ratio=0.99)


def test_on_a_phone_the_account_leaves_the_bar_to_the_tabs(serve, new_page):
    page = new_page(viewport=PHONE)
    page.goto(serve(config(), ENV).url)
    sign_in(page)

    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    assert page.locator(".account").bounding_box()["width"] < 80


def test_a_long_choice_of_widgets_to_share_ends_part_way_through_a_row(serve, page):
    page.goto(f"{serve(GAUGES, ENV).url}/login")
    page.get_by_label("Admin token").fill(ADMIN_TOKEN)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Share").click()

    row = page.locator(".share-widgets label").nth(10)
    expect(row).to_be_in_viewport(ratio=0.4)
    expect(row).not_to_be_in_viewport(ratio=0.7)


def test_under_a_prefix_that_the_server_was_not_told_of_the_page_names_the_setting(serve, page, tmp_path):
    server = serve(config(), ENV)
    with caddy(server, tmp_path) as origin:
        page.goto(f"{origin}/wall/")
        expect(page.get_by_text("server.base-path")).to_be_visible()

    # The styles alone hide it, so it cannot show while the scripts are on their way.
    page.route("**/*.js", lambda route: route.abort())
    page.goto(server.url)
    expect(page.get_by_text("server.base-path")).to_be_hidden()


def test_ten_frames_on_one_page_all_stay_live(serve, page, wiki):
    server = serve(config(server=f"{{embed-origins: ['{wiki.origin}']}}"), ENV)
    page.goto(wiki.framing(*[share(server, board="ops", widgets=["build-time"])["url"]] * 10))
    for value in 731, 852:
        push(server, value)
        for index in range(10):
            expect(page.frame_locator(f"iframe >> nth={index}").locator(".widget")).to_contain_text(str(value))


def test_twelve_visible_tabs_all_stay_live_and_take_clicks(serve, page):
    server = serve(config(), ENV)
    page.goto(server.url)
    sign_in(page)
    tabs = [page] + [page.context.new_page() for _ in range(11)]
    for tab in tabs[1:]:
        tab.goto(server.url)
    push(server, 731)
    for tab in tabs:
        expect(tab.get_by_text("731")).to_be_visible()
        tab.get_by_role("link", name="Payroll").click()
        expect(tab.get_by_text("Ninety")).to_be_visible()


FRONTS = {
    "nginx": nginx,
    "nginx with HTTPS": partial(nginx, tls=True),
    "nginx that buffers": partial(nginx, directives="proxy_ignore_headers X-Accel-Buffering;"),
    "Caddy": caddy,
}


@pytest.mark.parametrize("front", FRONTS)
def test_everything_works_under_a_prefix_behind(front, serve, new_page, tmp_path):
    server = serve(config(server=PREFIXED), ENV)
    page, requests = new_page(ignore_https_errors=True), []
    page.on("request", lambda request: requests.append(request.url))
    with FRONTS[front](server, tmp_path) as origin:
        page.goto(f"{origin}/wall/boards/pay")
        sign_in(page)
        page.get_by_role("link", name="Operations").click()
        expect(page).to_have_url(f"{origin}/wall/boards/ops")
        push(server, 731)
        expect(page.get_by_text("731")).to_be_visible()
        page.get_by_role("button", name="Share").click()
        page.get_by_role("button", name="Create link").click()
        expect(page.get_by_label("New link")).to_have_value(re.compile(f"^{origin}/wall/embed/ops.key="))
        page.goto(f"{origin}/wall")
        expect(page.get_by_text("Ahoy")).to_be_visible()

    [cookie] = page.context.cookies()
    assert (cookie["path"], cookie["secure"]) == ("/wall", front == "nginx with HTTPS")
    assert all(url.startswith(f"{origin}/wall") for url in requests)
    if front == "nginx that buffers":
        assert any("poll=1" in url for url in requests)
