"""The library as an outside package uses it: the app of docs/library.md, every transition, and the example."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.server import CHECKOUT, PROGRAM, Server

MANUAL = (CHECKOUT / "docs/library.md").read_text()
# A paragraph that starts with a file's name, and the code below it.
FILES = dict(re.findall(r"^`([\w/]+\.\w+)`[^\n]*:\n\n```\w+\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL))
TOUR_TARGET = """
package.targets.append(.executableTarget(
    name: "Tour", dependencies: [.product(name: "VitrineLive", package: "vitrine")], exclude: ["Views"]))
"""


@dataclass
class Build:
    programs: Path
    log: str


def output_of(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode == 0, done.stdout
    return done.stdout


def hide_other_c_libraries(repository):
    """As on a machine that has only libuv: neither their pkg-config files nor their headers are found."""
    manifest = repository / "Package.swift"
    text, count = re.subn(r'pkgConfig: "(?!libuv")', 'pkgConfig: "missing-', manifest.read_text())
    assert count > 0
    manifest.write_text(text)
    for header in repository.glob("Sources/System/*/*.h"):
        if header.parent.name != "CVitrineLibuv":
            header.write_text("#error not installed\n")


def publish_working_tree(repository):
    """A repository of the files as they are now, committed or not."""
    for name in output_of("git", "ls-files", "-zco", "--exclude-standard", cwd=CHECKOUT).split("\0"):
        if (CHECKOUT / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, repository / name)
    hide_other_c_libraries(repository)
    output_of("git", "init", "--initial-branch=main", cwd=repository)
    output_of("git", "add", ".", cwd=repository)
    output_of("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-mTest", cwd=repository)


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    publish_working_tree(folder / "vitrine")
    app = folder / "notes"
    for name, code in FILES.items():
        (app / name).parent.mkdir(parents=True, exist_ok=True)
        (app / name).write_text(code.replace("/path/to", str(folder)))
    # The tour joins the same package, so that the library is compiled once.
    shutil.copytree(Path(__file__).parent / "transitions", app / "Sources/Tour")
    with (app / "Package.swift").open("a") as manifest:
        manifest.write(TOUR_TARGET)
    return Build(app / ".build/debug", output_of("swift", "build", "-debug-info-format", "none", cwd=app))


@pytest.fixture
def launch(tmp_path):
    """Runs an app from an empty folder."""
    server = Server(tmp_path)
    yield server.start
    server.close()


@pytest.fixture
def tour(build, launch, page):
    page.goto(launch(build.programs / "Tour").url)
    return page


def press(page, *names):
    """Clicks the topmost button of each name, and waits for the server's answer to be drawn."""
    for name in names:
        before = page.locator("h1, h2").all_text_contents()
        page.get_by_role("button", name=name, exact=True).last.click()
        expect(page.locator("h1, h2")).not_to_have_text(before)


def headings(place):
    return expect(place.get_by_role("heading"))


def test_the_app_takes_under_80_lines_of_swift():
    assert list(FILES) == ["Package.swift", "Sources/Notes/main.swift", "Sources/Notes/Views/notes.js"]
    assert sum(code.count("\n") for name, code in FILES.items() if name.endswith(".swift")) < 80


def test_it_builds_without_warnings_where_only_libuv_is_installed(build):
    assert "warning" not in build.log


def test_it_links_libuv_and_no_other_c_library_of_ours(build):
    ours = {
        name
        for module in (CHECKOUT / "Sources/System").glob("*/module.modulemap")
        for name in re.findall(r'link "(.+)"', module.read_text())
    }
    linked = set(re.findall(r"^\s*lib(\S+?)\.so", output_of("ldd", build.programs / "Notes"), re.MULTILINE))
    assert {"uv", "curl", "sqlite3"} <= ours
    assert linked & ours == {"uv"}


def test_a_note_is_written_over_http(build, launch):
    session = launch(build.programs / "Notes").open("/write")
    assert session.kinds == ["list", "write"]
    assert session.post({"scene": session.scene_id("list"), "name": "write"}).status == 409
    assert session.post({"scene": session.scene_id("write"), "name": "save", "value": 7}).status == 400
    session.send("write", "save", "Milk")
    assert (session.route, session.kinds) == ("/", ["list"])
    assert session.output("list", "notes") == ["Milk"]
    assert [event.data["value"] for event in session.events if event.name == "effect"] == ["Saved Milk"]


def test_on_loopback_it_answers_to_no_other_sites_name(build, launch):
    app = launch(build.programs / "Notes")
    assert app.request("GET", "/", headers={"Host": "localhost:8080"}).status == 200
    assert app.request("GET", "/live?poll=1", headers={"Host": "other.example"}).status == 403


def test_a_note_is_written_in_a_browser(build, launch, page):
    url = launch(build.programs / "Notes").url
    page.goto(url)
    press(page, "New note")
    expect(page).to_have_url(f"{url}/write")
    page.go_back()
    headings(page).to_have_text(["Notes"])
    page.go_forward()
    expect(page.get_by_label("Text")).to_be_focused()
    page.keyboard.type("<b>Milk</b>\n")
    expect(page.get_by_role("listitem")).to_have_text(["<b>Milk</b>"])
    expect(page.get_by_role("status")).to_have_text("Saved <b>Milk</b>")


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
    expect(page.get_by_role("alert").filter(has_text="Enter a name.")).to_be_visible()
    page.get_by_label("Name").fill("Ada")
    page.keyboard.press("Enter")
    expect(page.get_by_role("listitem")).to_contain_text(["Ada"])

    page.reload()
    page.get_by_role("button", name="Remove Ada").click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.get_by_text("Nobody is enrolled yet.")).to_be_visible()
