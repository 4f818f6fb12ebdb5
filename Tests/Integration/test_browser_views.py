"""Screens that are declared in Swift, and the edges of JavaScript views, in a browser."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from support.proxy import Proxy
from support.screens import HeldPosts, button, draw_scene, wait_until


@pytest.fixture
def gallery(apps, launch):
    return launch(apps.programs / "Gallery")


@pytest.fixture
def proxy(gallery):
    proxy = Proxy(gallery.address)
    yield proxy
    proxy.close()


def folders_loaded(page):
    """Grows as the page loads more."""
    folders = set()
    page.on("request", lambda request: folders.update(re.findall(r"^/assets/([^/]+)/", urlsplit(request.url).path)))
    return folders


def warnings_of(page):
    warnings = []
    page.on("console", lambda message: message.type == "warning" and warnings.append(message.text))
    return warnings


def offline_notice(page):
    return page.get_by_role("alert").filter(has_text="Offline")


def saved(page):
    return expect(page.locator("form").get_by_role("status"))


def test_a_refused_form_ties_its_problems_to_its_fields_and_focuses_the_first(gallery, page):
    page.goto(f"{gallery.url}/dialog")
    name, terms = page.get_by_role("dialog", name="Sign up").get_by_label("Name"), page.get_by_role("switch")
    expect(name).to_be_focused()
    expect(terms).to_have_accessible_description("")
    button(page, "Save").click()
    expect(name).to_have_accessible_description("Enter a name.")
    expect(name).to_have_attribute("aria-invalid", "true")
    expect(terms).to_have_accessible_description("Agree to go on.")
    expect(name).to_be_focused()

    page.keyboard.type("root")
    expect(name).to_have_accessible_description("That name is taken.")
    terms.check()
    name.fill("<i>Ada</i>")
    name.press("Enter")
    saved(page).to_have_text("Saved <i>Ada</i>, , Free")
    expect(page.locator("[aria-invalid]")).to_have_count(0)


def test_an_output_shows_and_enables_views(gallery, page):
    page.goto(f"{gallery.url}/form")
    expect(button(page, "Invite")).to_be_disabled()
    expect(page.get_by_text("billed monthly")).to_be_hidden()
    page.get_by_label("Plan").select_option("Team")
    expect(button(page, "Invite")).to_be_enabled()
    expect(page.get_by_text("billed monthly")).to_be_visible()
    expect(page).to_have_title("Sign up · Gallery")


def test_what_a_person_could_not_send_is_a_400(gallery):
    session = gallery.open("/form")
    [_, form] = session.output("vitrine:screen", "layout")
    for node, cause in zip(form["children"][-2]["children"], ["not valid", "is disabled"], strict=False):
        reply = session.post({"scene": session.scenes[-1]["id"], "name": "control", "value": {"id": node["id"]}})
        assert (reply.status, cause in reply.json["error"]) == (400, True)


def test_the_servers_text_waits_until_the_field_is_left(gallery, page):
    page.goto(f"{gallery.url}/form")
    voucher = page.get_by_label("Voucher")
    voucher.press_sequentially("ac")
    voucher.press("ArrowLeft")
    voucher.press("b")
    # Choosing this way leaves the focus alone, and its answer follows those to the typing.
    page.get_by_label("Plan").select_option("Team")
    expect(button(page, "Invite")).to_be_enabled()
    assert voucher.evaluate("field => [field.value, field.selectionStart]") == ["abc", 2]
    voucher.blur()
    expect(voucher).to_have_value("ABC")


def test_clearing_a_field_spares_what_was_typed_since(gallery, page):
    page.goto(f"{gallery.url}/tasks")
    field = page.get_by_label("New chore")
    posts = HeldPosts(page)
    field.fill("Bins")
    field.press("Enter")
    field.fill("Windows")
    posts.release()
    expect(page.get_by_role("listitem").last).to_contain_text("Bins")
    field.press("Enter")
    expect(page.get_by_role("listitem").last).to_contain_text("Windows")
    expect(field).to_have_value("")


def test_typing_on_after_enter_starts_the_next_item(gallery, page):
    page.goto(f"{gallery.url}/tasks")
    page.get_by_label("New chore").focus()
    posts = HeldPosts(page)
    page.keyboard.type("Milk\nEggs\n")
    posts.release()
    expect(page.get_by_role("listitem").get_by_role("switch")).to_have_count(5)
    for name in ("Milk", "Eggs"):
        expect(page.get_by_role("switch", name=name, exact=True)).to_be_visible()


def test_a_text_that_is_too_long_stays_and_stops_its_form(gallery, page):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    page.goto(f"{gallery.url}/form")
    name = page.get_by_label("Name")
    name.fill("Ada")
    page.get_by_role("switch").check()
    name.fill("x" * 100_001)
    name.press("Enter")
    expect(name).to_have_accessible_description("This is too long to send.")
    expect(name).to_have_value("x" * 100_001)
    name.fill("Bo")
    name.press("Enter")
    saved(page).to_contain_text("Saved Bo")
    submissions = [input for post in posts for input in post.post_data_json if "value" not in input["value"]]
    assert len([input for input in submissions if input["name"] == "control"]) == 1


@pytest.mark.parametrize(
    ("way", "restarts"), [([], False), ([], True), (["tasks"], True)], ids=["resumed", "rebuilt", "under another id"]
)
def test_what_was_entered_survives_a_reconnection(apps, gallery, proxy, page, way, restarts):
    page.goto(proxy.url)
    for link in way:
        page.get_by_role("link", name=link).click()
        button(page, "Back").click()
    page.get_by_role("link", name="form").click()
    page.get_by_label("Password").fill("secret")
    page.get_by_label("Name").fill("Ad")
    page.get_by_label("Plan").select_option("Team")
    expect(button(page, "Invite")).to_be_enabled()
    proxy.go_down()
    expect(offline_notice(page)).to_be_visible()
    page.get_by_role("switch").check()
    page.get_by_label("Name").fill("Ada")
    if restarts:
        gallery.stop()
        gallery.start(apps.programs / "Gallery")
    proxy.recover()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(offline_notice(page)).to_be_hidden()
    button(page, "Save").click()
    saved(page).to_have_text("Saved Ada, , Team")
    expect(page.get_by_label("Name")).to_have_value("Ada")
    expect(page.get_by_label("Password")).to_have_value("secret")


def test_rows_keep_their_elements_and_the_focus(gallery, page):
    page.goto(f"{gallery.url}/tasks")
    rows = page.get_by_role("list", name="Chores").get_by_role("listitem")
    laundry = page.get_by_role("switch", name="Laundry")
    element = laundry.element_handle()
    laundry.press("Space")
    expect(rows.nth(1)).to_contain_text("Finished")
    expect(laundry).to_be_focused()
    button(page, "Raise Laundry").press("Enter")
    expect(rows).to_contain_text(["Laundry", "Dishes", "Rent"])
    expect(button(page, "Raise Laundry")).to_be_focused()
    assert laundry.evaluate("(now, before) => now === before", element)
    expect(page.get_by_role("progressbar", name="Done")).to_have_attribute("value", re.compile(r"^0\.66"))

    page.get_by_role("switch", name="Rent").click()
    expect(page.get_by_role("switch", name="Rent")).not_to_be_checked()


def test_a_tables_button_sends_its_row_and_the_focus_stays_in_the_table(gallery, page):
    page.goto(f"{gallery.url}/tasks")
    expect(page.get_by_role("columnheader")).to_have_text(["Chore", "Letters", "Actions"])
    expect(page.get_by_role("row", name="Rent").get_by_role("button")).to_be_disabled()
    page.get_by_role("row", name="Dishes").get_by_role("button").press("Enter")
    expect(page.locator("tbody td:first-child")).to_have_text(["Laundry", "Rent"])
    page.keyboard.press("Tab")
    expect(page.get_by_role("row", name="Laundry").get_by_role("button")).to_be_focused()


def test_the_layout_travels_once_and_a_chart_only_grows(gallery):
    session = gallery.open("/figures")
    header = session.output("vitrine:screen", "layout")[0]
    seen = len(session.events)
    session.send("vitrine:screen", "control", {"id": header["children"][-1]["id"]})
    news = [(event.name, event.data["value"]) for event in session.events[seen:] if event.name != "ack"]
    assert news == [("output", 25), ("append", [9000]), ("append", [[1_700_001_440_000, 9000, 3200]])]


def test_the_dashboards_code_is_loaded_only_for_what_is_shown(gallery, page):
    folders = folders_loaded(page)
    page.goto(gallery.url)
    page.get_by_role("link", name="figures").wait_for()
    assert folders == {"runtime", "interaction", "dialogs", "diagnostics", "app", "views"}
    page.get_by_role("link", name="figures").click()
    expect(page.locator(".figure")).to_have_text(["24", "€1,234.50"])
    expect(page.locator(".trending .sparkline-line")).to_be_visible()
    expect(page.get_by_role("img", name="Logo")).to_have_js_property("complete", True)
    assert page.get_by_role("img", name="Logo").evaluate("image => image.naturalWidth") > 0
    assert "charts" not in folders

    page.get_by_label("Charts").check()
    expect(page.get_by_role("group", name="Chart of Orders").locator(".chart-x")).to_have_text(
        ["North", "South", "West"]
    )
    button(page, "Sample").click()
    expect(page.locator(".chart-legend strong").first).to_have_text("8.79 KiB/s")
    page.get_by_role("group", name="Chart of Network").press("End")
    expect(page.locator(".chart-tooltip")).to_contain_text("8.79 KiB/s")

    draw_scene(page, "chart")
    expect(page.get_by_text("The app's own chart")).to_be_visible()


def test_the_dashboards_page_draws_a_declared_screen_on_demand(gallery, serve, page):
    session = gallery.open("/figures")
    session.output("vitrine:screen", "layout")
    outputs = {name: value for (scene, name), value in session.outputs.items() if scene == session.scenes[-1]["id"]}
    folders, warnings = folders_loaded(page), warnings_of(page)
    page.goto(serve().url)
    expect(page.locator(".chart-y").first).to_be_visible()
    assert not folders & {"views", "diagnostics"}
    draw_scene(page, "vitrine:screen", **outputs)
    expect(page.locator(".figure")).to_have_text(["24", "€1,234.50"])
    assert warnings == []


def test_a_javascript_view_and_a_slot_sit_among_declared_views(gallery, page):
    warnings = warnings_of(page)
    page.goto(f"{gallery.url}/mixed")
    expect(page.get_by_role("region", name="Side")).to_contain_text("In the slot")
    button(page, "Add two").click()
    expect(page.get_by_text("Swift counts 2")).to_be_visible()
    expect(page.get_by_text("JavaScript counts 2")).to_be_visible()
    expect(page.locator("q")).to_have_text("Now 2")
    wait_until(page, lambda: warnings)
    assert len(warnings) == 1 and '"stepper" has no Output named "cuont";' in warnings[0]


def test_h_spreads_arrays_and_leaves_out_what_is_false(gallery, page):
    page.goto(f"{gallery.url}/edges")
    expect(page.get_by_role("listitem")).to_have_text(["a", "b", "c"])
    expect(page.locator("[data-kind=edges] p")).to_have_text("0")


def test_a_view_can_tell_that_an_input_was_refused(gallery, page):
    page.goto(f"{gallery.url}/edges")
    expect(page.get_by_role("listitem")).to_have_count(3)
    # The first goes alone, and the others in one batch.
    answers, reasons = page.evaluate(
        """async () => {
            const reasons = [];
            const sent = ["one", 2, "three", 4].map((value) => scene.send("count", value, (why) => reasons.push(why)));
            return [await Promise.all(sent), reasons];
        }"""
    )
    assert answers == [False, True, False, True]
    assert [reason.startswith('The value of "count" is wrong') for reason in reasons] == [True, True]


def test_only_an_output_that_the_scene_lacks_is_warned_of(gallery, page):
    warnings = warnings_of(page)
    page.goto(f"{gallery.url}/edges")
    wait_until(page, lambda: warnings)
    assert warnings == ['A view listens in vain: the scene "edges" has no Output named "cuont"; it has: count.']
