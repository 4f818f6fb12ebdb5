"""How the page comes back from a proxy's expired sign-in, and from an image that did not load."""

import pytest
from playwright.sync_api import expect
from support.board import widget
from support.fronts import Wiki, nginx
from support.screens import wait_until

CONFIG = "{server: {base-path: /wall}, boards: [{id: a, title: First}, {id: b, title: Second}]}"
FOREIGN_NAME = """
    error_page 418 = @foreign;
    location @foreign { proxy_pass http://UPSTREAM; proxy_set_header Host other.invalid; }
    location ~ ^/wall/ { if ($cookie_expired) { return 418; } proxy_pass http://UPSTREAM; }"""


@pytest.fixture
def elsewhere():
    wiki = Wiki()
    wiki.html = "Sign in here"
    yield wiki.origin
    wiki.shutdown()
    wiki.server_close()


@pytest.fixture
def server(serve):
    return serve(CONFIG)


def gate(answer, path="/wall/"):
    """Directives by which nginx gives that answer to a browser with the cookie `expired`."""
    return f"""
        default_type text/html;
        location /sign-in {{ return 200 "Sign in here"; }}
        set $state $cookie_expired$uri;
        if ($state ~ "^1{path}") {{ return {answer}; }}"""


def expire(page, origin):
    page.context.add_cookies([{"name": "expired", "value": "1", "url": origin}])


def reconnect(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def open_board(page, origin):
    page.goto(f"{origin}/wall/boards/a")
    expect(page.get_by_role("link", name="Second")).to_be_visible()


def outlast_attempts(page, count=4):
    attempts = []
    page.on("request", lambda request: "/live?" in request.url and attempts.append(request))
    wait_until(page, lambda: page.clock.fast_forward(5000) or len(attempts) >= count)


@pytest.mark.parametrize("answer", ["302 /sign-in", "302 ELSEWHERE", '401 "Sign in here"', '403 "Sign in here"'])
@pytest.mark.parametrize(
    "notice", [reconnect, lambda page: page.get_by_role("link", name="Second").click()], ids=["stream", "click"]
)
def test_an_expired_sign_in_leads_to_the_proxys_page(page, server, tmp_path, elsewhere, answer, notice):
    with nginx(server, tmp_path, directives=gate(answer.replace("ELSEWHERE", elsewhere))) as origin:
        open_board(page, origin)
        page.get_by_role("link", name="Second").hover()
        page.evaluate(
            "async () => void (await (await import('/wall/assets/runtime/stage/deferred.js')).load('interaction'))"
        )
        expire(page, origin)
        notice(page)
        expect(page.get_by_text("Sign in here")).to_be_visible()


def test_so_does_a_first_touch_for_which_no_code_can_be_loaded(browser, server, tmp_path, elsewhere):
    with browser.new_context() as context, nginx(server, tmp_path, directives=gate(f"302 {elsewhere}")) as origin:
        page = context.new_page()
        open_board(page, origin)
        expire(page, origin)
        page.get_by_role("link", name="Second").click()
        expect(page.get_by_text("Sign in here")).to_be_visible()


def test_a_sign_in_that_does_not_help_is_no_loop(page, server, tmp_path):
    """This proxy lets the browser load the page, and turns away all that its script asks for."""
    rule = 'set $state $cookie_expired$http_sec_fetch_dest; if ($state = "1empty") { return 302 /sign-in; }'
    page.clock.install()
    with nginx(server, tmp_path, directives=rule) as origin:
        open_board(page, origin)
        expire(page, origin)
        with page.expect_event("load"):
            reconnect(page)
        page.evaluate("window.isSameDocument = true")
        outlast_attempts(page)
        expect(page.locator(".offline-notice")).to_contain_text("Reload the page to sign in.")
        assert page.evaluate("window.isSameDocument")


@pytest.mark.parametrize(
    "rule",
    [gate("502"), gate("444"), gate("403", "/wall/live"), FOREIGN_NAME],
    ids=["bad gateway", "no answer", "only the stream is forbidden", "a name that Vitrine forbids"],
)
def test_the_page_stays_where_a_sign_in_would_not_help(page, server, tmp_path, rule):
    page.clock.install()
    with nginx(server, tmp_path, directives=rule.replace("UPSTREAM", server.address)) as origin:
        open_board(page, origin)
        page.evaluate("window.isSameDocument = true")
        expire(page, origin)
        reconnect(page)
        outlast_attempts(page)
        expect(page.locator(".offline-notice")).to_be_visible()
        page.context.clear_cookies()
        reconnect(page)
        expect(page.locator(".offline-notice")).to_be_hidden()
        assert page.evaluate("window.isSameDocument")


def test_an_image_that_failed_is_tried_again_ever_less_often(board, page, outside):
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    page.add_init_script("""
        window.waits = [];
        const wait = setTimeout;
        window.setTimeout = (action, delay) =>
            action.name === "load" ? (waits.push(delay), wait(action, 0)) : wait(action, delay);""")
    page.route("**/picture.svg", lambda route: route.fulfill(content_type="image/svg+xml", body=picture))
    page.route("**/picture.svg", lambda route: route.fulfill(status=503), times=9)
    card = board.open({}, widget("image", source=None, url=f"{outside.url}/picture.svg", alt="A picture"))

    expect(card.get_by_alt_text("A picture")).to_have_js_property("naturalWidth", 9)
    expect(card.get_by_text("The image did not load.")).to_be_hidden()
    waits = page.evaluate("waits")
    assert len(waits) == 9
    assert 500 <= waits[0] <= 1000 < waits[2] < 30_000 <= waits[-1] <= 60_000
