"""The repository screens in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from support.outside import MARKUP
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

DETAIL = "/repositories/Swift/example-0/project-1"


@pytest.fixture
def url(serve, outside):
    return serve(env=outside.env).url


def expect_screen(page, url, route, kind):
    expect(page).to_have_url(url + route)
    expect(page.locator(f"[data-kind={kind}]")).to_be_visible()


def expect_no_picker(page):
    expect(page.get_by_role("dialog")).to_have_count(0)
    wait_until(page, lambda: not page.evaluate("history.state?.modals"))


def overflows_sideways(page):
    return page.evaluate(
        """[...document.querySelectorAll(".layer:not(.covered), .layer:not(.covered) > section .card")]
            .some((element) => element.scrollWidth > element.clientWidth)"""
    )


def test_a_row_shows_name_stars_and_description(page, url):
    open_list(page, url)
    expect(rows(page).first).to_have_text("example-0/project-189,000Swift project 1")
    expect(rows(page).nth(1)).to_have_text("example-0/project-288,000")
    expect(page).to_have_title("Swift · Vitrine")


def test_a_row_opens_its_detail_with_a_real_link(page, url):
    rows(open_list(page, url)).first.click()
    expect_screen(page, url, DETAIL, "repositoryDetail")
    expect(page.get_by_role("definition")).to_have_text(
        ["89,000", "899", "1", "Swift", re.compile("MIT"), "4 Mar 2025"]
    )
    expect(page.get_by_role("list", name="Topics").get_by_role("listitem")).to_have_text(["example", "testing"])
    link = page.get_by_role("link", name="Open on GitHub")
    expect(link).to_have_attribute("href", "https://github.com/example-0/project-1")
    expect(link).to_have_attribute("rel", "noopener noreferrer")


@pytest.mark.parametrize("address", ["javascript:alert(1)", "data:text/html,x", "//example.com", "/boards/overview"])
def test_only_web_addresses_become_outside_links(page, url, address):
    page.goto(url)
    script = "async (url) => (await import('./assets/runtime/vitrine.js')).outsideLink(url).hasAttribute('href')"
    assert not page.evaluate(script, address)


def test_a_row_opens_in_another_tab_too(page, url):
    choose_language(open_list(page, url), "C#")
    with page.context.expect_page() as opening:
        rows(page).first.click(modifiers=["Control"])
    expect_title(opening.value, "example-4/project-1")
    expect_list(page, "C#")


def test_markup_in_a_description_stays_text(page, url):
    row = rows(open_list(page, url)).nth(2)
    expect(row).to_contain_text(MARKUP)
    row.click()
    expect(page.locator("[data-kind=repositoryDetail]")).to_contain_text(MARKUP)
    expect(page.locator("main img, main b")).to_have_count(0)


@pytest.mark.parametrize("width", [360, 1440])
def test_a_very_long_description_keeps_the_layout(new_page, url, width):
    page = open_list(new_page(viewport={"width": width, "height": 800}, reduced_motion="reduce"), url)
    assert rows(page).nth(3).bounding_box()["height"] < 100
    assert not overflows_sideways(page)
    rows(page).nth(3).click()
    expect(page.get_by_role("definition").first).to_be_in_viewport()
    assert not overflows_sideways(page)


def test_the_keyboard_opens_a_row_and_returns_to_its_place(page, url):
    rows(open_list(page, url)).nth(19).focus()
    for key in ["ArrowDown", "ArrowDown", "ArrowUp"]:
        page.keyboard.press(key)
    top = rows(page).nth(20).bounding_box()["y"]
    page.keyboard.press("Enter")
    expect_title(page, "example-0/project-21")
    page.keyboard.press("Tab")
    expect(button(page, "Back")).to_be_focused()
    page.keyboard.press("Enter")
    expect(rows(page).nth(20)).to_be_focused()
    assert rows(page).nth(20).bounding_box()["y"] == top


def test_load_more_moves_the_focus_on_and_goes_at_the_end(page, url):
    open_list(page, url)
    while (count := rows(page).count()) < 75:
        button(page, "Load more").press("Enter")
        expect(rows(page).nth(count)).to_be_focused()
    expect(button(page, "Load more")).to_be_hidden()


def test_back_forward_and_refresh_work_on_every_route(page, url):
    page.goto(url)
    steps = [
        (lambda: None, "/boards/overview", "board"),
        (lambda: tab(page, "Repositories").click(), "/repositories/Swift", "repositoryList"),
        (lambda: rows(page).first.click(), DETAIL, "repositoryDetail"),
        (lambda: button(page, "Back").click(), "/repositories/Swift", "repositoryList"),
        (lambda: choose_language(page, "C++"), "/repositories/C%2B%2B", "repositoryList"),
        (lambda: tab(page, "Community").click(), "/boards/community", "lookup"),
    ]
    for act, *screen in steps:
        act()
        expect_screen(page, url, *screen)
    for _, *screen in reversed(steps[:-1]):
        page.go_back()
        expect_screen(page, url, *screen)
    for _, *screen in steps[1:]:
        page.go_forward()
        expect_screen(page, url, *screen)
        page.reload()
        expect_screen(page, url, *screen)


def test_a_jump_through_history_goes_to_that_route(page, url):
    rows(open_list(page, url)).first.click()
    expect_screen(page, url, DETAIL, "repositoryDetail")
    tab(page, "Overview").click()
    expect_screen(page, url, "/boards/overview", "board")
    page.evaluate("history.go(-2)")
    expect_list(page, "Swift")


@pytest.mark.parametrize("language", ["C++", "C#", "Jupyter Notebook"])
def test_an_awkward_language_survives_a_refresh(page, url, language):
    choose_language(open_list(page, url), language)
    expect(page).not_to_have_url(f"{url}/repositories/Swift")
    page.reload()
    expect_list(page, language)


def test_a_deep_link_has_its_list_beneath(page, url):
    page.goto(url + DETAIL)
    expect(page.get_by_role("definition").first).to_have_text("89,000")
    button(page, "Back").click()
    expect_list(page, "Swift")


def test_an_unknown_route_says_so_and_leads_home(page, url):
    page.goto(f"{url}/no/such/page")
    expect_title(page, "Page not found")
    page.get_by_role("link", name="Go to the home page").click()
    expect_screen(page, url, "/boards/overview", "board")
    page.go_back()
    expect_screen(page, url, "/no/such/page", "notFound")


WAYS_OUT = {
    "cancel": lambda page: button(page, "Cancel").click(),
    "escape": lambda page: page.keyboard.press("Escape"),
    "back": lambda page: page.go_back(),
    "backdrop": lambda page: page.mouse.click(5, 300),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_leaving_the_picker_changes_nothing(page, url, way):
    page.goto(f"{url}/boards/overview")
    tab(page, "Repositories").click()
    open_picker(page).fill("go")
    WAYS_OUT[way](page)
    expect_no_picker(page)
    expect_list(page, "Swift")
    expect(button(page, "Choose a language")).to_be_focused()
    page.go_back()
    expect_screen(page, url, "/boards/overview", "board")


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_double_click_opens_one_picker(page, url, is_slow):
    button(open_list(page, url), "Choose a language").hover()
    held = HeldPosts(page)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        if not is_slow:
            held.release()
            expect(page.get_by_role("dialog")).to_be_visible()
    held.release()
    page.get_by_role("combobox").fill("pyth")
    expect(page.get_by_role("option").first).to_have_text("Python")
    expect(page.locator(".modal")).to_have_count(1)


def test_enter_waits_for_the_filter_before_it_chooses(page, url):
    open_picker(open_list(page, url))
    held = HeldPosts(page)
    page.keyboard.type("jupy\n")
    held.release()
    expect_list(page, "Jupyter Notebook")


def test_arrow_keys_choose_a_language(page, url):
    open_picker(open_list(page, url))
    options = page.get_by_role("option")
    page.keyboard.press("ArrowUp")
    expect(options.last).to_have_attribute("aria-selected", "true")
    expect(options.last).to_be_in_viewport()
    second = options.nth(1).inner_text()
    for key in ["ArrowDown", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect_title(page, second)


def test_a_language_that_is_not_listed_can_be_typed(page, url):
    open_picker(open_list(page, url))
    page.keyboard.type("Nonesuch\n")
    expect_title(page, "Nonesuch")
    expect(page.get_by_role("alert")).to_contain_text("Nonesuch")
    expect(rows(page)).to_have_count(0)


def test_the_picker_holds_the_focus(page, url):
    field = open_picker(open_list(page, url))
    expect(page.get_by_role("dialog", name="Choose a language")).to_be_visible()
    for key in ["Tab", "Shift+Tab"]:
        expect(field).to_be_focused()
        page.keyboard.press(key)
        expect(button(page, "Cancel")).to_be_focused()
        page.keyboard.press(key)
    expect(field).to_be_focused()


def test_two_browsers_are_independent(new_page, url):
    first, second = open_list(new_page(), url), open_list(new_page(), url)
    open_picker(second)
    choose_language(first, "Go")
    button(second, "Cancel").click()
    expect_no_picker(second)
    expect_list(second, "Swift")
    expect_list(first, "Go")


def test_a_slow_language_shows_no_rows_of_the_one_before(page, url, outside):
    open_list(page, url)
    outside.control("fail", mode="hang", language="Go")
    choose_language(page, "Go")
    expect(page.get_by_role("img", name="Loading")).to_be_visible()
    expect(rows(page)).to_have_count(0)
    choose_language(page, "C")
    expect_list(page, "C")


def test_a_failure_shows_its_cause_and_retry_mends_it(page, url, outside):
    outside.control("fail", mode="500")
    page.goto(f"{url}/repositories/Swift")
    expect(page.get_by_role("alert")).to_contain_text("500")
    expect(page.get_by_role("img", name="Loading")).to_be_hidden()
    outside.control("fail", mode="off")
    button(page, "Retry").click()
    expect_list(page, "Swift")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_failure_to_load_more_comes_into_view_and_can_be_dismissed(page, url, outside):
    count = rows(open_list(page, url)).count()
    outside.control("fail", mode="500")
    button(page, "Load more").click()
    expect(page.get_by_role("alert")).to_be_in_viewport()
    button(page, "Dismiss").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(rows(page)).to_have_count(count)


def test_samples_are_offered_when_github_is_out_of_reach_and_are_marked(page, url, outside):
    outside.control("fail", mode="reset")
    page.goto(f"{url}/repositories/Swift")
    button(page, "Show sample data").click()
    expect(page.get_by_text("Sample data", exact=True)).to_be_visible()
    rows(page).first.click()
    expect(page.locator("[data-kind=repositoryDetail]").get_by_text("Sample data", exact=True)).to_be_visible()


def test_recorded_repositories_fit_a_phone(new_page, serve, recorded_outside):
    page = new_page(viewport={"width": 360, "height": 740}, reduced_motion="reduce")
    url = serve(env=recorded_outside.env).url
    for language in recorded_outside.server.recordings.searches:
        page.goto(f"{url}/repositories/{language}")
        expect(rows(page).first).to_be_visible()
        assert not overflows_sideways(page)
        rows(page).first.click()
        expect(page.get_by_role("link", name="Open on GitHub")).to_be_visible()
        assert not overflows_sideways(page)
