"""The screens as a person sees them, and the Inputs that a page posts."""

from collections.abc import Callable
from typing import Any

from playwright.sync_api import Locator, Page, Route, expect

from .web import eventually


def button(page: Page, name: str) -> Locator:
    return page.get_by_role("button", name=name, exact=True)


def tab(page: Page, name: str) -> Locator:
    return page.get_by_role("navigation").get_by_role("link", name=name)


def rows(page: Page) -> Locator:
    return page.locator("[data-kind=repositoryList]").get_by_role("link")


def expect_title(page: Page, title: str) -> None:
    expect(page.get_by_role("heading", level=1)).to_have_text(title)


def expect_list(page: Page, language: str) -> None:
    expect_title(page, language)
    expect(rows(page).first).to_contain_text(f"{language} project 1")


def open_list(page: Page, url: str) -> Page:
    page.goto(f"{url}/repositories/Swift")
    expect_list(page, "Swift")
    return page


def open_picker(page: Page) -> Locator:
    """Returns its text field."""
    button(page, "Choose a language").click()
    expect(page.get_by_role("option").first).to_have_text("Swift")
    return page.get_by_role("combobox")


def choose_language(page: Page, language: str) -> None:
    open_picker(page)
    page.get_by_role("option", name=language, exact=True).click()
    expect_title(page, language)


def wait_until(page: Page, condition: Callable[[], Any]) -> None:
    """Playwright delivers a page's events only while it is being called."""
    eventually(lambda: page.evaluate("true") and condition())


class HeldPosts:
    """Stops each of a page's posts on its way out, until the test lets it go."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.waiting: list[Route] = []
        self.is_holding = True
        page.route("**/live/*", lambda route: self.waiting.append(route) if self.is_holding else route.continue_())

    def next(self) -> Route:
        wait_until(self.page, lambda: self.waiting)
        return self.waiting.pop(0)

    def release(self) -> None:
        self.is_holding = False
        while self.waiting:
            self.waiting.pop(0).continue_()


def draw_scene(page: Page, kind: str, **outputs: Any) -> None:
    """Puts one scene in place of the page's own, to hold still a state that a server only passes through."""
    page.evaluate(
        """async ([kind, outputs]) => {
            const { Stage } = await import(new URL("assets/runtime/stage/stage.js", document.baseURI));
            const { whenDrawable } = await import(new URL("assets/runtime/stage/deferred.js", document.baseURI));
            const stage = new Stage({ now: Date.now });
            document.querySelector(".stage").replaceWith(stage.element);
            const receive = whenDrawable((type, data) => stage.receive(type, data));
            receive("navigation", { scenes: [{ id: kind, kind, parent: null, presentation: "root", inputs: [] }] });
            for (const name in outputs) receive("output", { scene: kind, name, value: outputs[name] });
        }""",
        [kind, outputs],
    )


def expect_whole(text: Locator, is_whole: bool = True) -> None:
    """Waits until an element shows all of its text, or until it does not."""
    shows_all = """box => box.clientHeight > 0
        && box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1"""
    eventually(lambda: text.evaluate(shows_all) == is_whole, "the text to be whole" if is_whole else "a cut")
