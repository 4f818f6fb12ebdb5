"""What an app needs in order to ship: tasks and threads on the real loop, routes, and its own sign-in."""

import json
import os
import shutil
import subprocess

import pytest
from playwright.sync_api import expect
from support.programs import output_of
from support.server import CHECKOUT, PATIENCE, Server
from support.web import eventually

OFFER = {"link": "https://example.com/a?b=1", "price": 19.99, "ends": 1_700_000_000_250}


@pytest.fixture
def routes(apps, launch):
    return launch(apps.programs / "Routes")


@pytest.fixture
def errands(apps, tmp_path):
    server = Server(tmp_path, env={"PASSWORD": "open"})
    yield server.start(apps.programs / "Errands")
    server.close()


def complaint_of(program, folder, **env):
    command = [program, "--offline", "--listen", "127.0.0.1:0"]
    done = subprocess.run(command, cwd=folder, env=os.environ | env, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 1
    return done.stderr


def sign_in(page, name="ada", password="open"):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(password)
    page.keyboard.press("Enter")


def signed_in_cookie(page, errands):
    page.goto(errands.url)
    sign_in(page)
    [cookie] = eventually(lambda: page.context.cookies() or None, "the cookie")
    assert (cookie["httpOnly"], cookie["sameSite"], cookie["secure"]) == (True, "Lax", False)
    return {"Cookie": f"{cookie['name']}={cookie['value']}"}


def title(page):
    return expect(page.get_by_role("heading", level=1))


def test_a_program_of_rx_alone_runs_and_links_no_c_library_of_ours(apps):
    assert output_of(apps.programs / "PlainRx") == "3\n"
    assert "libuv" not in output_of("ldd", apps.programs / "PlainRx")


def test_no_target_of_ours_has_a_name_that_an_app_might_want(tmp_path):
    # In the checkout's own build folder, it would wait for the release that another test is building.
    command = ["swift", "package", "--scratch-path", tmp_path, "dump-package"]
    manifest = json.loads(subprocess.check_output(command, cwd=CHECKOUT))
    names = [target["name"] for target in manifest["targets"]]
    assert len(names) > 30
    assert [name for name in names if "vitrine" not in name.lower()] == []


def test_the_loop_runs_what_was_queued_before_it_started(routes):
    assert routes.request("GET", "/early").json == ["queue", "actor"]


def test_await_comes_back_to_the_loop(routes):
    assert routes.request("GET", "/hops").json == [True, True, False]


def test_a_flood_from_a_thread_reaches_the_loop_whole_and_in_order(routes):
    assert routes.request("GET", "/flood/50000").json is True


def test_urls_decimals_and_dates_travel_as_a_page_expects(routes):
    session = routes.open("/", {"Accept-Language": "de"})
    session.send("offer", "offer", OFFER)
    assert session.output("offer", "offer") == OFFER
    assert session.output("offer", "language") == "de"
    reply = routes.request("POST", "/offers", OFFER)
    assert (reply.status, reply.json) == (201, OFFER)


def test_a_route_names_what_is_wrong_with_a_body(routes):
    wrong, broken = (routes.request("POST", "/offers", body) for body in (OFFER | {"price": "low"}, b"{"))
    assert (wrong.status, broken.status) == (400, 400)
    assert "price: expected a number" in wrong.json["error"]
    assert "Send JSON" in broken.json["error"]


def test_routes_share_their_paths_with_the_page(routes):
    assert routes.request("DELETE", "/offers/a%2Fb").body == b"a/b"
    assert b"<!doctype html>" in routes.request("GET", "/offers").body
    assert routes.request("DELETE", "/offers").status == 405
    assert routes.request("POST", "/elsewhere").status == 404


def test_a_handlers_mistakes_stay_inside_its_answer(routes):
    assert [routes.request("GET", path).status for path in ("/failure", "/status/99", "/status/204")] == [500, 500, 204]
    assert "its status was 99" in routes.log
    reply = routes.request("GET", "/away?to=/a%0D%0ASet-Cookie:%20b=c")
    assert (reply.status, reply.headers["Location"]) == (303, "/a  Set-Cookie: b=c")


@pytest.mark.parametrize(("pattern", "cause"), [("/live/mine", "server itself uses"), ("/a/*/b", "only at its end")])
def test_a_route_that_could_never_be_reached_stops_the_start(apps, tmp_path, pattern, cause):
    assert cause in complaint_of(apps.programs / "Routes", tmp_path, PATTERN=pattern)


def test_views_are_compiled_into_the_program(apps, launch, page, tmp_path):
    views = apps.package / "Sources/Routes/Views"
    shutil.move(views, tmp_path / "away")
    try:
        page.goto(launch(apps.programs / "Routes").url)
    finally:
        shutil.move(tmp_path / "away", views)
    title(page).to_have_text("Compiled in")


def test_an_answer_arrives_from_an_actor(apps, launch, page):
    page.goto(launch(apps.programs / "Quotes").url)
    expect(page.get_by_text("Quote number 1")).to_be_visible()


def test_a_sign_in_outlasts_a_reload_and_a_restart(apps, errands, page):
    page.goto(errands.url)
    sign_in(page, password="shut")
    expect(page.get_by_text("Wrong name or password.")).to_be_visible()
    cookie = signed_in_cookie(page, errands)
    page.get_by_role("button", name="Add").click()
    page.get_by_role("dialog").get_by_label("What").fill("Post the letter")
    page.keyboard.press("Enter")
    expect(page.get_by_role("listitem")).to_have_text(["Post the letter"])
    page.reload()
    expect(page.get_by_role("listitem")).to_have_text(["Post the letter"])
    assert errands.request("GET", "/api/errands", headers=cookie).json == ["Post the letter"]
    assert errands.request("GET", "/api/errands").status == 401

    assert errands.stop() == 0
    assert (errands.folder / "sign-ins.json").stat().st_mode & 0o777 == 0o600
    errands.start(apps.programs / "Errands")
    page.reload()
    title(page).to_have_text("Errands of ada")


def test_signing_out_ends_the_key_for_every_page_and_for_good(apps, errands, page):
    cookie = signed_in_cookie(page, errands)
    other = errands.open("/", cookie)
    other.output("vitrine:screen", "title", lambda text: text == "Errands of ada")
    page.get_by_role("button", name="Sign out").click()
    title(page).to_have_text("Sign in")
    other.output("vitrine:screen", "title", lambda text: text == "Sign in")
    assert errands.stop() == 0
    errands.start(apps.programs / "Errands")
    assert errands.request("GET", "/api/errands", headers=cookie).status == 401
    page.reload()
    sign_in(page, "bo")
    title(page).to_have_text("Errands of bo")


def test_a_signed_in_session_takes_inputs_only_with_its_cookie(errands, page):
    cookie = signed_in_cookie(page, errands)
    address = f"/live/{errands.open('/', cookie).id}"
    foreign = cookie | {"Origin": "http://other.example"}
    statuses = [errands.request("POST", address, {"name": "back"}, sent).status for sent in (cookie, {}, foreign)]
    assert statuses == [204, 401, 401]


def test_a_second_sign_in_ends_the_one_whose_cookie_it_replaces(errands, page):
    second = page.context.new_page()
    second.goto(errands.url)
    title(second).to_have_text("Sign in")
    first = signed_in_cookie(page, errands)
    with second.expect_response("**/claim"):
        sign_in(second, "bo")
    title(page).to_have_text("Sign in")
    assert errands.request("GET", "/api/errands", headers=first).status == 401


def test_a_claim_is_good_once(errands, page):
    with page.expect_response("**/claim") as claimed:
        page.goto(errands.url)
        sign_in(page)
    assert claimed.value.status == 204
    assert errands.request("POST", "/claim", claimed.value.request.post_data_json).status == 401


def test_a_damaged_file_of_sign_ins_is_named_and_kept(apps, tmp_path):
    (tmp_path / "sign-ins.json").write_text('{"key": ')
    assert 'Cannot read the sign-ins in "sign-ins.json"' in complaint_of(apps.programs / "Errands", tmp_path)
    assert (tmp_path / "sign-ins.json").read_text() == '{"key": '
