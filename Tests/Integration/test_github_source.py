"""The `github` source, through `vitrine fetch`, `vitrine check` and a running server."""

import json

import pytest
from support.server import run
from support.web import eventually

REPOSITORY = "repository: example-0/project-1"
WHEN = "2025-03-04T05:06:07Z"


@pytest.fixture
def github(outside):
    """The stand-in, with a busy repository."""
    pulls = [
        {"number": n, "title": f"Change {n}", "user": None if n == 2 else {"login": "ada"}, "created_at": WHEN}
        | {"html_url": f"https://github.com/example-0/project-1/pull/{n}"}
        for n in range(1, 13)
    ]
    runs = [
        {"name": "Tests", "display_title": "A change", "head_branch": "main", "status": status, "conclusion": end}
        for status, end in [("in_progress", None), ("completed", "success"), ("completed", "timed_out"), (None, None)]
    ]
    releases = [
        {"tag_name": "v3", "name": None, "draft": True, "published_at": None},
        {"tag_name": "v2", "name": "", "prerelease": True, "published_at": WHEN},
        {"tag_name": "v1", "name": "First", "published_at": WHEN},
    ]
    outside.server.recordings.github |= {
        "pulls": pulls,
        "releases": releases,
        "actions-runs": {"workflow_runs": runs},
        "actions-runs-in-progress": {"workflow_runs": []},
    }
    return outside


def config(keys):
    return (
        f"sources: {{it: {{type: github, {keys}}}}}\nboards: [{{id: b, widgets: [{{id: w, type: list, source: it}}]}}]"
    )


@pytest.fixture
def command(tmp_path):
    def run_on(keys, *arguments, env=None):
        (tmp_path / "vitrine.yaml").write_text(config(keys))
        return run(tmp_path, *arguments, env=env)

    return run_on


@pytest.fixture
def fetch(command):
    def value(keys, stand_in=None):
        result = command(keys, "fetch", "it", env=stand_in and stand_in.env)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return value


def test_top_follows_pages_up_to_its_limit(fetch, github):
    top = fetch("query: top, language: swift, limit: 40", github)

    assert (top["value"], len(top["items"]), len(github.requests())) == (75, 40, 2)
    assert (top["items"][39]["title"], top["items"][39]["value"]) == ("example-0/project-40", 50_000)


def test_a_repository_gives_its_figures_also_after_a_rename(fetch, github):
    figures = fetch("repository: jacquev6/PyGithub", github)
    assert [figures[key] for key in ("stars", "forks", "issues", "license", "date")] == [89_000, 899, 1, "MIT", WHEN]


@pytest.mark.parametrize(("limit", "requests"), [(1, 1), (5, 2), (20, 1)])
def test_pulls_are_counted_beyond_the_limit(fetch, github, limit, requests):
    pulls = fetch(f"query: pulls, {REPOSITORY}, limit: {limit}", github)

    assert (pulls["value"], len(pulls["items"]), len(github.requests())) == (12, min(limit, 12), requests)
    assert [pulls["items"][0][key] for key in ("title", "detail", "date")] == ["Change 1", "#1 · ada", WHEN]


def test_runs_have_levels(fetch, github):
    runs = fetch(f"query: runs, {REPOSITORY}, branch: a&b", github)

    assert [item["level"] for item in runs["items"]] == ["unknown", "ok", "critical", "unknown"]
    assert runs["items"][0]["detail"] == "Tests · main · in progress"
    assert github.requests()[0]["params"]["branch"] == "a&b"


def test_releases_leave_out_drafts_and_fall_back_on_the_tag(fetch, github):
    releases = fetch(f"query: releases, {REPOSITORY}", github)
    assert [(item["title"], item["detail"]) for item in releases["items"]] == [("v2", "pre-release"), ("First", "v1")]


def set_runs(github, forks_first, own):
    """Failed runs of pull requests from a fork's main, and behind them the repository's own, which passed."""
    base = {"id": 1, "full_name": "example-0/renamed"}
    heads = [{"id": 2, "full_name": "stranger/project-1"} if n % 2 else None for n in range(forks_first)] + [base] * own
    runs = [
        {"id": n, "repository": base, "head_repository": head, "conclusion": "success" if head == base else "failure"}
        for n, head in enumerate(heads)
    ]
    github.server.recordings.github["actions-runs"] = {"workflow_runs": runs}


@pytest.mark.parametrize(("forks", "limit", "requests"), [(0, 1, 1), (1, 1, 2), (3, 10, 2), (230, 2, 4), (130, 100, 2)])
def test_a_branch_has_only_the_repositorys_own_runs(fetch, github, forks, limit, requests):
    set_runs(github, forks, own=12)
    runs = fetch(f"query: runs, {REPOSITORY}, branch: main, limit: {limit}", github)

    assert [item["level"] for item in runs["items"]] == ["ok"] * min(limit, 12)
    assert (runs["value"], len(github.requests())) == (12, requests)


def test_without_a_branch_the_runs_of_forks_are_listed(fetch, github):
    set_runs(github, 2, own=1)
    assert len(fetch(f"query: runs, {REPOSITORY}", github)["items"]) == 3


def test_own_runs_that_are_out_of_reach_are_an_error_and_not_an_empty_list(command, github):
    set_runs(github, 1001, own=1)
    result = command(f"query: runs, {REPOSITORY}, branch: main", "fetch", "it", env=github.env)
    assert "newest 1000 entries are all" in result.stderr


@pytest.mark.parametrize(("drafts", "released"), [(1, 2), (40, 50), (2, 0)])
def test_the_newest_release_is_found_behind_drafts(fetch, github, drafts, released):
    entries = [{"draft": True}] * drafts + [{"tag_name": f"v{n}"} for n in range(released, 0, -1)]
    github.server.recordings.github["releases"] = entries
    releases = fetch(f"query: releases, {REPOSITORY}, limit: 1", github)

    assert [item["tag"] for item in releases["items"]] == ([f"v{released}"] if released else [])
    assert releases["value"] == released


def test_a_missing_repository_says_what_to_check(command, github):
    result = command("repository: no/such", "fetch", "it", env=github.env)

    assert result.returncode == 1
    assert "did not find no/such (404). Check the name; a private repository needs GITHUB_TOKEN" in result.stderr


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("query: runs", "the runs query needs a repository"),
        ("repository: ../user", "OWNER/NAME"),
        ("language: 'Go user:x'", "a language's name"),
        (f"query: top, {REPOSITORY}", "the top query takes no repository"),
        (f"query: runs, {REPOSITORY}, workflow: a/b", "a workflow's file name"),
    ],
)
def test_a_mistake_in_the_keys_is_reported(command, keys, message):
    result = command(keys, "check")

    assert result.returncode == 1
    assert message in result.stdout + result.stderr


@pytest.mark.parametrize("query", ["top", "repository", "pulls", "runs", "releases"])
def test_each_query_has_a_sample_of_its_own_shape(fetch, github, query):
    keys = f"query: {query}" + ("" if query == "top" else f", {REPOSITORY}")
    sample, real = fetch(f"{keys}, sample: github-{query}"), fetch(keys, github)

    assert sample != real
    assert list(sample.get("items", [sample])[0]) == list(real.get("items", [real])[0])


def test_a_list_needs_no_mapping_and_polls_conditionally(serve, github):
    session = serve(config(f"query: runs, {REPOSITORY}, every: 100ms"), github.env).open()
    eventually(lambda: [entry["status"] for entry in github.requests()][:3] == [200, 304, 304], "unchanged replies")
    session.send(None, "navigate", session.route)
    state = session.widget("w")

    assert state["health"]["error"] is None
    assert [(item["label"], item["level"]) for item in state["data"]["items"][1:3]] == [
        ("A change", "ok"),
        ("A change", "critical"),
    ]


@pytest.mark.parametrize(("query", "file"), [("pulls", "pulls"), ("releases", "releases"), ("runs", None)])
def test_recorded_lists_have_titles_links_and_dates(fetch, recorded_outside, query, file):
    value = fetch(f"query: {query}, repository: PyGithub/PyGithub, limit: 3", recorded_outside)

    assert len(value["items"]) == 3
    for item in value["items"]:
        assert item["title"] != "Untitled"
        assert item["link"].startswith("https://github.com/")
        assert item["date"].endswith("Z")
    if file:
        assert value["value"] == len(recorded_outside.server.recordings.github[file])
