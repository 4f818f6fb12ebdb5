"""The library as an outside package uses it: the manual's programs, every transition, and the example."""

import re
import subprocess

import pytest
from playwright.sync_api import expect
from support.apps import PAGES, printed_files
from support.manual import examples
from support.programs import output_of
from support.server import CHECKOUT, PROGRAM

BINDING = r"""
import VitrineFlow
import VitrineRx
import VitrineViews

struct Model: ViewModel {
    struct Input { let save: Signal<Void>, pick: Signal<Int> }
    struct Output { let name: Driver<String>, count: Driver<Int> }
    func transform(input: Input) -> Output { Output(name: .just(""), count: .just(0)) }
}
"""


@pytest.fixture
def tour(apps, launch, page):
    page.goto(launch(apps.programs / "Tour").url)
    return page


def press(page, *names):
    """Clicks the topmost button of each name, and waits for the server's answer to be drawn."""
    for name in names:
        before = page.locator("h1, h2").all_text_contents()
        page.get_by_role("button", name=name, exact=True).last.click()
        expect(page.locator("h1, h2")).not_to_have_text(before)


def headings(place):
    return expect(place.get_by_role("heading"))


def test_the_app_takes_under_80_lines_of_swift_and_nothing_else():
    files = {name: code for name, code in printed_files().items() if re.match("Package|Sources/Notes/", name)}
    assert list(files) == ["Package.swift", "Sources/Notes/main.swift"]
    assert sum(code.count("\n") for code in files.values()) < 80


def test_every_program_in_the_manual_is_built(apps):
    whole = [code for page in PAGES for code in examples(page, "swift") if re.search(r"^import ", code, re.MULTILINE)]
    assert set(whole) == {code for name, code in printed_files().items() if name.endswith(".swift")}
    programs = {name.split("/")[1] for name in printed_files() if name.endswith("/main.swift")}
    assert {"Notes", "Shopping", "Stepper", "Quotes", "Errands"} <= programs
    assert [name for name in programs if not (apps.programs / name).is_file()] == []


def test_the_manuals_tests_pass(apps):
    tests = apps.programs / "NotesPackageTests.xctest"
    report = output_of(tests, "--testing-library", "swift-testing", stderr=subprocess.STDOUT)
    for test in ("aNoteIsWritten", "aQuoteArrivesAfterASecond", "anErrandOutlastsAReload"):
        assert f"{test}() passed" in report


def test_a_wrong_name_or_type_does_not_compile(apps, tmp_path):
    right = [r"Text(\.name)", r'Button("Go", input: \.save)', r'Button("Go", input: \.pick, value: 1)']
    wrong = [
        r"Text(\.nmae)",
        r"Text(\.count)",
        r'Button("Go", input: \.svae)',
        r'Button("Go", input: \.name)',
        r'Button("Go", input: \.pick, value: "one")',
        r'TextField("Name", input: \.pick)',
        r'Text("Hello").hidden(\.count)',
    ]
    lines = [f"struct V{n}: View {{ var body: Views<Model> {{ {view} }} }}" for n, view in enumerate(right + wrong)]
    (tmp_path / "views.swift").write_text("\n".join(lines) + BINDING)
    command = ["swiftc", "-typecheck", "-swift-version", "6", "-I", apps.programs / "Modules", "views.swift"]
    errors = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
    refused = {int(line) for line in re.findall(r"^views\.swift:(\d+):\d+: error", errors, re.MULTILINE)}
    assert refused == set(range(len(right) + 1, len(lines) + 1)), errors


def test_it_builds_without_warnings_where_only_libuv_is_installed(apps):
    assert "warning" not in apps.log


def test_it_links_libuv_and_no_other_c_library_of_ours(apps):
    ours = {
        name
        for module in (CHECKOUT / "Sources/System").glob("*/module.modulemap")
        for name in re.findall(r'link "(.+)"', module.read_text())
    }
    linked = set(re.findall(r"^\s*lib(\S+?)\.so", output_of("ldd", apps.programs / "Notes"), re.MULTILINE))
    assert {"uv", "curl", "sqlite3"} <= ours
    assert linked & ours == {"uv"}


def test_a_note_is_written_over_http(apps, launch):
    session = launch(apps.programs / "Released").open("/write")
    assert session.kinds == ["list", "write"]
    assert session.post({"scene": session.scene_id("list"), "name": "write"}).status == 409
    assert session.post({"scene": session.scene_id("write"), "name": "save", "value": 7}).status == 400
    session.send("write", "save", "Milk")
    assert (session.route, session.kinds) == ("/", ["list"])
    assert session.output("list", "notes") == ["Milk"]
    assert [event.data["value"] for event in session.events if event.name == "effect"] == ["Saved Milk"]


def test_on_loopback_it_answers_to_no_other_sites_name(apps, launch):
    app = launch(apps.programs / "Notes")
    assert app.request("GET", "/", headers={"Host": "localhost:8080"}).status == 200
    assert app.request("GET", "/live?poll=1", headers={"Host": "other.example"}).status == 403


@pytest.mark.parametrize("program", ["Notes", "Released"])
def test_a_note_is_written_in_a_browser(apps, launch, page, program):
    url = launch(apps.programs / program).url
    page.goto(url)
    headings(page).to_have_text(["Notes"])
    press(page, "New note")
    expect(page).to_have_url(f"{url}/write")
    page.go_back()
    headings(page).to_have_text(["Notes"])
    page.go_forward()
    expect(page.get_by_label("Text")).to_be_focused()
    page.keyboard.type("<b>Milk</b>\n")
    expect(page.get_by_role("listitem")).to_have_text(["<b>Milk</b>"])
    expect(page.get_by_role("status")).to_have_text("Saved <b>Milk</b>")


def test_the_shopping_list_takes_each_item_once(apps, launch, page):
    page.goto(launch(apps.programs / "Shopping").url)
    field = page.get_by_label("Item")
    field.press_sequentially("Tea\n")
    expect(field).to_have_value("")
    expect(field).to_have_accessible_description("")
    field.press_sequentially("Tea\n")
    expect(field).to_have_accessible_description("That is on the list.")
    page.get_by_role("button", name="Remove Tea").click()
    expect(page.get_by_text("Nothing to buy.")).to_be_visible()


def test_the_stepper_steps(apps, launch, page):
    page.goto(launch(apps.programs / "Stepper").url)
    page.get_by_role("button", name="By -1").click()
    expect(page.locator("output")).to_have_text("-1")


@pytest.mark.parametrize(
    ("steps", "shown"),
    [
        (["push"], ["one push"]),
        (["push", "Back"], ["one"]),
        (["path", "pop"], ["one first"]),
        (["path", "push", "popTo"], ["one"]),
        (["push", "modal", "popToRoot"], ["one"]),
        (["push", "root"], ["new root"]),
        (["slot"], ["one", "one slot"]),
        (["slot", "push"], ["one slot push"]),
    ],
)
def test_a_transition_shows_its_scenes_and_no_others(tour, steps, shown):
    headings(tour).to_have_text(["one"])
    press(tour, *steps)
    headings(tour).to_have_text(shown)


def test_a_push_shows_inside_its_modal_and_escape_closes_each(tour):
    headings(tour).to_have_text(["one"])
    press(tour, "modal", "push")
    headings(tour.get_by_role("dialog")).to_have_text(["one modal push"])
    tour.keyboard.press("Escape")
    headings(tour.get_by_role("dialog")).to_have_text(["one modal"])
    tour.keyboard.press("Escape")
    expect(tour.get_by_role("dialog")).to_have_count(0)


def test_a_tab_is_found_as_it_was_left(tour):
    headings(tour).to_have_text(["one"])
    press(tour, "push")
    for tab, shown in [("two", "two"), ("one", "one push")]:
        tour.get_by_role("link", name=tab).click()
        headings(tour).to_have_text([shown])


def test_an_alerts_choice_comes_back_as_a_toast(tour):
    headings(tour).to_have_text(["one"])
    press(tour, "alert", "Delete")
    expect(tour.get_by_role("status")).to_have_text("Deleted")


def test_a_scene_keeps_its_view_when_the_one_beneath_leaves(tour):
    headings(tour).to_have_text(["one"])
    press(tour, "vanish")
    note = tour.get_by_role("textbox")
    note.fill("half a thought")
    press(tour, "withdraw")
    headings(tour).to_have_text(["one survivor"])
    expect(note).to_have_value("half a thought")


def test_the_example_enrols_a_face(launch, page):
    page.goto(launch(PROGRAM.with_name("face-enrolment")).url)
    page.get_by_role("button", name="Enrol a face").click()
    page.get_by_label("Size").fill("0.1")
    expect(page.get_by_role("status")).to_contain_text("Cannot scan: the area is too small")
    page.get_by_label("Size").fill("0.7")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("Name")).to_have_accessible_description("Enter a name.")
    page.get_by_label("Name").fill("Ada")
    page.keyboard.press("Enter")
    expect(page.get_by_role("listitem")).to_contain_text(["Ada"])

    page.reload()
    page.get_by_role("button", name="Remove Ada").click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.get_by_text("Nobody is enrolled yet.")).to_be_visible()
