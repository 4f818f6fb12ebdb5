"""The Repositories screens and widget, over real sockets, against the stand-in for GitHub."""

import re
import socket
from urllib.parse import quote

import pytest
from support.outside import MARKUP, repository
from support.web import eventually

LIST, PICKER, DETAIL, WIDGET = "repositoryList", "languageList", "repositoryDetail", "widget:top-repositories"
TOKEN = {"GITHUB_TOKEN": "invented-token"}


def settled(session, scene=LIST):
    """Waits for the spinner to stop, and returns the scene's Outputs."""
    session.output(scene, "isLoading", lambda is_loading: not is_loading)
    # The ack follows whatever else that moment changed.
    session.send(None, "navigate", session.route)
    return {name: value for (id, name), value in session.outputs.items() if id == session.scene_id(scene)}


def names(outputs):
    return [row["name"] for row in outputs["repositories"]]


def choose(session, language, scene=LIST):
    session.send(scene, "chooseLanguage")
    session.send(PICKER, "selectLanguage", language)


def queries(outside):
    return [entry["params"]["q"] for entry in outside.requests("/search")]


@pytest.fixture
def server(serve, outside):
    return serve(env=outside.env)


def test_the_tab_opens_on_swift_with_the_most_starred_first(server, outside):
    session = server.open("/repositories")
    shown = settled(session)

    assert (session.route, shown["title"], shown["alertMessage"]) == ("/repositories/Swift", "Swift", None)
    assert shown["isSample"] is False
    assert names(shown) == [f"example-0/project-{rank}" for rank in range(1, 31)]
    assert shown["repositories"][0] == {
        "id": "1001",
        "name": "example-0/project-1",
        "description": "Swift project 1",
        "stars": 89_000,
        "url": "https://github.com/example-0/project-1",
    }
    [request] = outside.requests()
    assert request["headers"]["accept"] == "application/vnd.github+json"
    assert request["headers"]["x-github-api-version"] == "2022-11-28"
    assert "authorization" not in request["headers"]


def test_odd_descriptions_keep_their_rows(server):
    missing, markup, endless = (
        row["description"] for row in settled(server.open("/repositories"))["repositories"][1:4]
    )
    assert (missing, markup, endless) == (None, MARKUP, "long" * 250 + "…")


def test_load_more_goes_on_to_the_last_page(server, outside):
    session = server.open("/repositories/Swift")
    for _ in range(3):
        settled(session)
        session.send(LIST, "loadMore")
    shown = settled(session)

    assert (len(names(shown)), shown["canLoadMore"]) == (75, False)
    assert [entry["params"]["page"] for entry in outside.requests()] == ["1", "2", "3"]


def test_load_more_stops_at_githubs_cap(serve, outside):
    outside.server.recordings.searches["swift"]["items"] = [repository("Swift", rank) for rank in range(1, 1101)]
    outside.control("rate", limit=100)
    session = serve(env=outside.env).open("/repositories/Swift")
    while (shown := settled(session))["canLoadMore"]:
        assert shown["alertMessage"] is None
        session.send(LIST, "loadMore")

    assert (len(names(shown)), shown["alertMessage"]) == (1000, None)


@pytest.mark.parametrize(("language", "count"), [("C++", 4), ("C#", 2), ("Jupyter Notebook", 2), ("C", 3)])
def test_a_language_with_an_awkward_name_works(server, language, count):
    session = server.open("/repositories/Swift")
    choose(session, language)
    shown = settled(session)

    assert (shown["title"], len(names(shown))) == (language, count)
    assert shown["repositories"][0]["description"] == f"{language} project 1"
    assert session.route == f"/repositories/{quote(language)}"
    assert names(settled(server.open(session.route))) == names(shown)


@pytest.mark.parametrize("mode", ["empty", "github"])
@pytest.mark.parametrize("env", [{}, TOKEN], ids=["anonymous", "token"])
def test_an_unknown_language_says_so(serve, outside, mode, env):
    outside.control("unknown", mode=mode)
    shown = settled(serve(env=outside.env | env).open("/repositories/Swiftt"))

    assert shown["alertMessage"].startswith('Unknown language: GitHub has no repositories in "Swiftt"')
    assert (shown["title"], names(shown), shown["canShowSample"]) == ("Swiftt", [], False)


@pytest.mark.parametrize("typed", ["Go user:someone", 'Go" is:private "', "Go&sort=forks"])
def test_a_typed_language_cannot_add_qualifiers(server, outside, typed):
    session = server.open("/repositories/Swift")
    settled(session)
    choose(session, typed)

    assert settled(session)["alertMessage"].startswith("Unknown language")
    assert queries(outside) == ["language:Swift"]


def test_a_token_shows_no_private_repository(serve, outside):
    recordings = outside.server.recordings
    recordings.searches["swift"]["items"][0]["private"] = recordings.github["repo"]["private"] = True
    server = serve(env=outside.env | TOKEN)

    assert names(settled(server.open("/repositories/Swift")))[0] == "example-0/project-2"
    assert queries(outside) == ["language:Swift is:public"]
    assert "authorization" in outside.requests()[0]["headers"]
    detail = settled(server.open("/repositories/Swift/example-0/project-1"), DETAIL)
    assert detail["repository"] is None
    assert "was not found" in detail["alertMessage"]


def test_a_hanging_request_for_the_last_language_is_dropped(server, outside):
    outside.control("fail", mode="hang", language="Swift")
    session = server.open("/repositories/Swift")
    eventually(outside.requests, "the request for Swift")
    choose(session, "Go")
    shown = settled(session)

    assert (shown["title"], shown["alertMessage"], names(shown)[0]) == ("Go", None, "example-1/project-1")


@pytest.mark.parametrize(
    ("mode", "cause"), [("500", "status 500"), ("malformed", "not valid JSON"), ("reset", "127.0.0.1")]
)
def test_a_failed_reload_names_the_cause_keeps_its_rows_and_can_be_retried(server, outside, mode, cause):
    session = server.open("/repositories/Swift")
    rows = names(settled(session))
    outside.control("fail", mode=mode)
    session.send(LIST, "reload")
    failed = settled(session)
    outside.control("fail", mode="off")
    session.send(LIST, "reload")

    assert cause in failed["alertMessage"]
    assert names(failed) == rows
    assert settled(session)["alertMessage"] is None


@pytest.mark.parametrize("status", [403, 429])
def test_a_rate_limit_says_when_it_ends_and_is_honoured(server, outside, status):
    outside.control("rate", remaining=0, window=600, status=status)
    session = server.open("/repositories/Swift")
    assert re.search(r"rate limit .* in 1[01] min, at \d\d:\d\d:\d\d UTC", settled(session)["alertMessage"])

    session.send(LIST, "reload")
    choose(session, "Go")
    assert "rate limit" in settled(session)["alertMessage"]
    assert len(outside.requests()) == 1


def test_retry_after_is_honoured(server, outside):
    outside.control("fail", mode="secondary", times=1)
    session = server.open("/repositories/Swift")
    assert "Try again in 60 s" in settled(session)["alertMessage"]

    session.send(LIST, "reload")
    assert "rate limit" in settled(session)["alertMessage"]
    assert len(outside.requests()) == 1


def test_two_hundred_viewers_cause_one_request_and_cannot_burn_the_limit(server, outside):
    sessions = [server.open("/repositories/Swift") for _ in range(200)]
    assert {len(names(settled(session))) for session in sessions} == {30}
    assert len(outside.requests()) == 1

    for session in sessions[:40]:
        session.send(LIST, "reload")
        assert settled(session)["alertMessage"] is None
    assert len(outside.requests()) == 5


def test_github_is_not_contacted_until_someone_looks(server, outside):
    session = server.open("/boards/overview")
    session.widget("cpu")
    assert outside.requests() == []

    session.send(None, "navigate", "/repositories/Go")
    settled(session)
    assert queries(outside) == ["language:Go"]


def test_a_row_pushes_its_details_and_back_keeps_the_list(server, outside):
    session = server.open("/repositories/Swift")
    settled(session)
    session.send(LIST, "loadMore")
    rows = settled(session)["repositories"]
    session.send(LIST, "selectRepository", rows[39]["id"])

    assert session.route == "/repositories/Swift/example-0/project-40"
    assert session.output(DETAIL, "repository") == rows[39] | {
        "forks": 860,
        "issues": 40,
        "license": "MIT",
        "topics": ["example", "testing"],
        "pushedAt": 1_741_064_767_000,
        "language": "Swift",
    }
    session.send(None, "back")
    assert (session.route, settled(session)["repositories"]) == ("/repositories/Swift", rows)
    assert len(outside.requests()) == 2


@pytest.mark.parametrize("name", ["example-0/project-1", "example-0/project-70"])
def test_a_deep_link_rebuilds_the_stack(server, name):
    session = server.open(f"/repositories/Swift/{name}")

    assert settled(session, DETAIL)["repository"]["name"] == name
    assert session.kinds == ["tabs", LIST, DETAIL]
    session.send(None, "back")
    assert len(names(settled(session))) == 30


def test_a_deep_link_follows_a_rename(server):
    shown = settled(server.open("/repositories/Swift/jacquev6/PyGithub"), DETAIL)
    assert shown["title"] == "example-0/project-1"


def test_a_deep_link_is_answered_by_search_when_the_hourly_limit_is_spent(server, outside):
    outside.control("rate", resource="core", remaining=0)
    shown = settled(server.open("/repositories/Swift/example-0/project-1"), DETAIL)
    assert shown["repository"]["stars"] == 89_000


def test_an_unreachable_github_offers_samples_to_one_viewer(serve):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        server = serve(env={"GITHUB_API_URL": f"http://127.0.0.1:{unused.getsockname()[1]}"})
        session, other = server.open("/repositories/Swift"), server.open("/repositories/Swift")
        failed = settled(session)
        session.send(LIST, "showSample")
        sample = settled(session)

        assert failed["alertMessage"].startswith("Could not reach 127.0.0.1")
        assert failed["canShowSample"]
        assert (sample["isSample"], sample["alertMessage"], len(names(sample))) == (True, None, 30)
        assert (settled(other)["isSample"], names(settled(other))) == (False, [])


def test_offline_goes_straight_to_marked_samples(serve):
    server = serve()
    shown = settled(server.open("/repositories/Rust"))
    detail = settled(server.open(f"/repositories/Rust/{names(shown)[4]}"), DETAIL)

    assert (shown["isSample"], shown["alertMessage"]) == (True, None)
    assert (detail["isSample"], detail["repository"]["stars"]) == (True, shown["repositories"][4]["stars"])
    assert server.open("/boards/community").widget("top-repositories")["isSample"]


def test_the_widget_has_a_language_for_each_viewer_and_shares_the_cache(server, outside):
    session, other = server.open("/boards/community"), server.open("/boards/community")
    assert len(session.widget("top-repositories")["data"]["repositories"]) == 10
    choose(session, "Go", WIDGET)

    assert session.widget("top-repositories")["data"]["repositories"][0]["name"] == "example-1/project-1"
    assert other.widget("top-repositories")["data"]["language"] == "Swift"
    settled(server.open("/repositories/Go"))
    assert queries(outside) == ["language:Swift", "language:Go"]


def test_every_recorded_search_is_shown_whole(serve, recorded_outside):
    recorded_outside.control("rate", limit=100)
    server = serve(env=recorded_outside.env | TOKEN)
    for recording in recorded_outside.server.recordings.searches.values():
        items = sorted(recording["items"], key=lambda item: -item["stargazers_count"])
        session = server.open(f"/repositories/{quote(items[0]['language'])}")
        while (shown := settled(session))["canLoadMore"]:
            assert shown["alertMessage"] is None
            session.send(LIST, "loadMore")

        assert names(shown) == list(dict.fromkeys(item["full_name"] for item in items))


def test_a_recorded_repository_beyond_the_first_page_has_a_deep_link(serve, recorded_outside):
    item = recorded_outside.server.recordings.searches["swift"]["items"][-1]
    session = serve(env=recorded_outside.env).open(f"/repositories/Swift/{item['full_name']}")
    assert settled(session, DETAIL)["repository"]["forks"] == item["forks_count"]
