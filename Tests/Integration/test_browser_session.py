"""The rules of a live session, as far as the page carries them."""

import re

import pytest
from playwright.sync_api import expect
from support.proxy import Proxy
from support.screens import (
    HeldPosts,
    button,
    choose_language,
    expect_list,
    expect_title,
    open_list,
    open_picker,
    rows,
    tab,
    wait_until,
)


@pytest.fixture
def server(serve, outside):
    return serve(env=outside.env)


@pytest.fixture
def proxy(server):
    proxy = Proxy(server.address)
    yield proxy
    proxy.close()


def record(page, pattern):
    """The page's requests from now on whose address matches."""
    requests = []
    page.on("request", lambda request: re.search(pattern, request.url) and requests.append(request))
    return requests


def streams(page):
    return record(page, r"/live\?")


def posts(page):
    return record(page, r"/live/\w")


def names(requests):
    return [item["name"] for request in requests for item in request.post_data_json]


def session_of(page):
    """The address that the page posts to, learnt from an Input that changes nothing."""
    with page.expect_response("**/live/*") as reply:
        tab(page, "Repositories").click()
    return reply.value.url


def offline_notice(page):
    return page.locator(".offline-notice")


def set_hidden(page, is_hidden):
    """A headless browser never hides a tab by itself."""
    page.evaluate(
        """value => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )


def test_a_resumed_page_shows_what_changed_while_it_was_away(page, server, proxy):
    session = session_of(open_list(page, proxy.url))
    proxy.go_down()
    expect(offline_notice(page)).to_be_visible()
    server.request("POST", session.removeprefix(proxy.url), {"name": "navigate", "value": "/repositories/Go"})
    proxy.recover()
    expect_list(page, "Go")
    expect(page).to_have_url(f"{proxy.url}/repositories/Go")
    assert session_of(page) == session


def test_a_dropped_stream_keeps_the_picker_its_text_and_its_focus(page, proxy):
    field = open_picker(open_list(page, proxy.url))
    field.fill("jav")
    expect(page.get_by_role("option").first).to_have_text("Java")
    proxy.go_down()
    expect(offline_notice(page)).to_be_visible()
    page.keyboard.type("as")
    proxy.recover()
    expect(page.get_by_role("option").first).to_have_text("JavaScript")
    expect(field).to_have_value("javas")
    expect(field).to_be_focused()


def test_after_a_restart_the_address_rebuilds_the_stack_without_a_reload(page, server):
    choose_language(open_list(page, server.url), "Go")
    rows(page).first.click()
    expect_title(page, "example-1/project-1")
    loads = record(page, "/repositories/")
    assert server.stop() == 0
    expect(offline_notice(page)).to_be_visible()
    server.start()
    expect(offline_notice(page)).to_be_hidden()
    button(page, "Back").click()
    expect_list(page, "Go")
    assert loads == []


def test_a_restart_under_the_picker_leaves_no_dead_step_in_history(page, server):
    page.goto(f"{server.url}/boards/overview")
    tab(page, "Repositories").click()
    open_picker(page)
    assert server.stop() == 0
    server.start()
    expect(page.get_by_role("dialog")).to_have_count(0)
    wait_until(page, lambda: not page.evaluate("history.state.modals"))
    page.go_back()
    expect(tab(page, "Overview")).to_have_attribute("aria-current", "page")


def test_inputs_wait_behind_the_one_post_in_flight_and_follow_as_a_numbered_batch(page, server):
    field = open_picker(open_list(page, server.url))
    held = HeldPosts(page)
    field.press_sequentially("java")
    first = held.next()
    assert [(item["value"], item["seq"]) for item in first.request.post_data_json] == [("j", 2)]
    assert held.waiting == []
    first.continue_()
    batch = held.next().request.post_data_json
    assert [(item["value"], item["seq"]) for item in batch] == [("ja", 3), ("jav", 4), ("java", 5)]


def test_a_post_whose_reply_is_lost_is_repeated_and_applied_once(page, server):
    open_list(page, server.url)
    size = rows(page).count()
    held = HeldPosts(page)
    button(page, "Load more").click()
    first = held.next()
    assert first.fetch().status == 204
    expect(rows(page)).to_have_count(2 * size)
    first.abort()
    second = held.next()
    assert second.request.post_data == first.request.post_data
    second.continue_()
    held.release()
    open_picker(page)
    button(page, "Cancel").click()
    expect(page.locator("[aria-busy=false]")).to_be_visible()
    expect(rows(page)).to_have_count(2 * size)


@pytest.mark.parametrize("status", [429, 502])
def test_a_post_that_is_turned_away_for_now_is_repeated(page, server, status):
    open_list(page, server.url)
    page.route("**/live/*", lambda route: route.fulfill(status=status), times=1)
    open_picker(page)


def test_a_post_to_a_session_that_has_gone_opens_the_stream_again(page, server):
    open_list(page, server.url)
    page.route("**/live/*", lambda route: route.fulfill(status=404), times=1)
    with page.expect_response(re.compile(r"/live\?")):
        button(page, "Reload").click()
    expect(offline_notice(page)).to_be_hidden()
    expect_list(page, "Swift")


def test_clicks_made_offline_are_dropped(page, proxy):
    open_list(page, proxy.url)
    sent = posts(page)
    proxy.go_down()
    expect(offline_notice(page)).to_be_visible()
    rows(page).first.click()
    proxy.recover()
    expect(offline_notice(page)).to_be_hidden()
    open_picker(page)
    assert names(sent) == ["chooseLanguage"]


def test_clicks_that_piled_up_behind_a_dead_connection_are_dropped(page, proxy):
    open_list(page, proxy.url)
    sent = posts(page)
    proxy.go_silent()
    button(page, "Reload").click()
    rows(page).first.click()
    proxy.go_down()
    expect(offline_notice(page)).to_be_visible()
    proxy.recover()
    expect(offline_notice(page)).to_be_hidden()
    open_picker(page)
    assert set(names(sent)) == {"reload", "chooseLanguage"}


def test_a_late_click_on_a_row_that_has_gone_changes_nothing(page, server):
    session = session_of(open_list(page, server.url))
    held = HeldPosts(page)
    rows(page).first.click()
    click = held.next()
    assert click.request.post_data_json[0]["value"] == "1001"
    server.request("POST", session.removeprefix(server.url), {"name": "navigate", "value": "/repositories/Go"})
    expect_list(page, "Go")
    click.continue_()
    held.release()
    open_picker(page)
    expect(page).to_have_url(f"{server.url}/repositories/Go")


def test_late_outputs_leave_typed_text_and_its_selection_alone(page, server):
    field = open_picker(open_list(page, server.url))
    held = HeldPosts(page)
    field.press_sequentially("java")
    field.press("Shift+ArrowLeft")
    held.release()
    expect(page.get_by_role("option").first).to_have_text("Java")
    expect(field).to_be_focused()
    assert field.evaluate("field => [field.value, field.selectionStart, field.selectionEnd]") == ["java", 3, 4]


def test_the_servers_text_waits_until_the_person_has_left_the_field(page, server):
    open_list(page, server.url).evaluate(
        """async () => {
            const { bindText, h } = await import("./assets/runtime/vitrine.js");
            const field = document.body.appendChild(h("input"));
            window.offer = bindText({ send: async () => true, onReconnect() {} }, field, "text");
        }"""
    )
    field = page.get_by_role("textbox")
    field.fill("mine")
    page.evaluate("offer('theirs')")
    expect(field).to_have_value("mine")
    field.blur()
    expect(field).to_have_value("theirs")


def test_a_fresh_snapshot_keeps_focus_scroll_and_selection(page, proxy):
    row = rows(open_list(page, proxy.url)).nth(20)
    row.focus()
    row.evaluate("row => getSelection().selectAllChildren(row.querySelector('p'))")
    place = row.bounding_box()
    proxy.go_down()
    expect(offline_notice(page)).to_be_visible()
    proxy.recover()
    expect(offline_notice(page)).to_be_hidden()
    expect(row).to_be_focused()
    assert page.evaluate("String(getSelection())") == "Swift project 21"
    assert row.bounding_box() == place


def test_back_pressed_offline_is_followed_on_return(page, proxy):
    choose_language(open_list(page, proxy.url), "Go")
    expect(page).to_have_url(f"{proxy.url}/repositories/Go")
    proxy.go_down()
    expect(offline_notice(page)).to_be_visible()
    page.go_back()
    proxy.recover()
    expect_list(page, "Swift")
    expect(page).to_have_url(f"{proxy.url}/repositories/Swift")


def test_a_move_that_the_person_did_not_ask_for_adds_no_history(page, server):
    session = session_of(open_list(page, server.url))
    choose_language(page, "C")
    expect(page).to_have_url(f"{server.url}/repositories/C")
    length = page.evaluate("history.length")
    server.request("POST", session.removeprefix(server.url), {"name": "navigate", "value": "/boards/overview"})
    expect(page).to_have_url(f"{server.url}/boards/overview")
    assert page.evaluate("history.length") == length


def test_a_duplicated_tab_gets_a_session_of_its_own(page, server):
    session = session_of(open_list(page, server.url))
    # A window opened by a page starts with a copy of its sessionStorage, as a duplicate does.
    with page.expect_popup() as opening:
        page.evaluate("void open(location.href)")
    duplicate = opening.value
    expect_list(duplicate, "Swift")
    choose_language(duplicate, "Go")
    assert session_of(duplicate) != session
    assert session_of(page) == session
    expect_list(page, "Swift")
    assert page.evaluate("[sessionStorage.length, localStorage.length, document.cookie]") == [0, 0, ""]


def test_the_page_outlasts_any_number_of_bad_gateways(page, proxy):
    page.clock.install()
    open_list(page, proxy.url)
    attempts = streams(page)
    proxy.go_down()
    wait_until(page, lambda: page.clock.fast_forward(5000) or len(attempts) >= 30)
    expect(offline_notice(page)).to_be_visible()
    proxy.recover()
    expect(offline_notice(page)).to_be_hidden()
    choose_language(page, "Go")


def test_retries_back_off_with_jitter(page, server):
    page.goto(server.url)
    first, late = page.evaluate(
        """async () => {
            const { retryDelay } = await import("./assets/runtime/live/backoff.js");
            return [0, 5000].map((failures) => Array.from(Array(50), () => retryDelay(failures)));
        }"""
    )
    assert max(first) < min(late) <= max(late) <= 5000
    assert len(set(late)) > 1


def test_missed_pings_grey_the_page_and_say_since_when(page, proxy):
    page.clock.install()
    open_list(page, proxy.url)
    proxy.go_silent()
    wait_until(page, lambda: page.clock.fast_forward(10_000) or offline_notice(page).is_visible())
    expect(offline_notice(page)).to_have_text(re.compile(r"Offline since \w+,? \d\d?:\d\d:\d\d\. Reconnecting…"))
    expect(page.locator(".stage")).to_have_css("filter", "grayscale(1)")
    proxy.recover()
    expect(page.locator(".stage")).to_have_css("filter", "none")


def test_a_refused_stream_shows_the_reason(page, server):
    page.goto(f"{server.url}/{'x' * 3000}")
    expect(offline_notice(page)).to_contain_text("at most 2048 bytes")


def serve_an_old_build(page, times=None):
    def age(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=re.sub(r'(name="build" content=")[^"]+', r"\1old", reply.text()))

    page.route("**/repositories/Swift", age, times=times)


@pytest.mark.parametrize("old_pages", [1, None], ids=["fresh page", "a cache keeps the old page"])
def test_a_new_build_reloads_the_page_once_and_only_when_the_server_answers(page, proxy, old_pages):
    loads = record(page, "/repositories/Swift$")
    serve_an_old_build(page, old_pages)
    page.route(re.compile(r"/live\?"), lambda route: route.fulfill(status=502))
    page.goto(f"{proxy.url}/repositories/Swift")
    expect(offline_notice(page)).to_be_visible()
    assert len(loads) == 1

    with page.expect_event("load"):
        page.unroute(re.compile(r"/live\?"))
    choose_language(page, "Go")
    proxy.go_down()
    expect(offline_notice(page)).to_be_visible()
    page.evaluate("window.isSameDocument = true")
    proxy.recover()
    expect(offline_notice(page)).to_be_hidden()
    choose_language(page, "C")
    assert page.evaluate("window.isSameDocument")
    assert len(loads) == 2


def test_a_hidden_tab_gives_its_stream_up_and_resumes_when_shown(page, server):
    watcher = server.open("/boards/overview")

    def expect_viewers(count):
        watcher.output("widget:viewers", "state", lambda state: state["data"] and state["data"]["value"] == count)

    session = session_of(open_list(page, server.url))
    expect_viewers(2)
    set_hidden(page, True)
    expect_viewers(1)
    set_hidden(page, False)
    expect_viewers(2)
    assert session_of(page) == session


def test_more_tabs_than_the_browser_has_connections_all_work(page, server):
    for _ in range(7):
        set_hidden(open_list(page.context.new_page(), server.url), True)
    choose_language(open_list(page, server.url), "Go")
