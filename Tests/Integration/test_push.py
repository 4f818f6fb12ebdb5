import re
import signal
import stat
import subprocess
from urllib.request import urlopen

import pytest
from support.pushing import BOARD, bearer, data, data_folder, events, push
from support.server import run
from support.web import PATIENCE, eventually


@pytest.fixture
def server(serve):
    return serve(BOARD)


def test_the_printed_curl_line_pushes_and_the_token_reaches_no_log(serve, tmp_path):
    folder = tmp_path / "it's $(odd)"
    server = serve(BOARD, {"VITRINE_DATA": str(folder)})
    line = eventually(lambda: re.search(r"curl .*", server.log))[0]
    subprocess.run(["sh", "-c", line], check=True)
    assert data(server, "orders") == {"value": 42}
    assert (folder / "admin-token").read_text().strip() not in server.log
    assert stat.S_IMODE((folder / "admin-token").stat().st_mode) == 0o600


def test_the_token_outlives_a_restart_and_one_from_the_environment_replaces_it(server):
    made = bearer(server)
    server.stop()
    assert server.start().request("POST", "/widgets/a", 1, made).status == 204
    server.stop()
    server.env["VITRINE_TOKEN"] = "from-the-environment"
    assert server.start().request("POST", "/widgets/a", 1, made).status == 401
    assert push(server, "a", 1).status == 204


@pytest.mark.parametrize("route", ["POST /widgets/errors", "DELETE /widgets/errors", "POST /dashboards/ops"])
def test_writing_needs_the_token_even_from_loopback(server, route):
    push(server, "errors", 1)
    for body, headers in [({"value": 2}, {}), ({"auth_token": ""}, {}), (b"{", {"Authorization": "Bearer wrong"})]:
        reply = server.request(*route.split(), body, headers)
        assert (reply.status, reply.headers["WWW-Authenticate"]) == (401, "Bearer")
        assert "token" in reply.json["error"]
    assert data(server, "errors") == {"value": 1}


def test_a_smashing_job_works_unchanged_and_its_token_is_kept_nowhere(server):
    token = bearer(server)["Authorization"].removeprefix("Bearer ")
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert server.request("POST", "/widgets/errors", {"auth_token": token, "current": "120"}, form).status == 204
    assert data(server, "errors") == {"current": "120"}
    assert server.request("GET", "/api/widgets/errors").json["health"]["level"] == "critical"
    assert not any(token.encode() in file.read_bytes() for file in data_folder(server).glob("vitrine.db*"))


def test_keys_merge_and_the_servers_own_cannot_be_pushed(server):
    push(server, "note", {"title": "Note", "moreinfo": "soon gone", "id": "other", "health": "fine", "updatedAt": 1})
    push(server, "note", {"moreinfo": None})
    push(server, "note", "hello")
    report = server.request("GET", "/api/widgets/note").json
    assert report.pop("updatedAt") > 1
    health = {"level": "ok", "stale": False, "error": None}
    assert report == {"id": "note", "title": "Note", "value": "hello", "health": health}


def test_a_repeated_value_refreshes_the_age(server):
    push(server, "errors", 1)
    first = server.request("GET", "/api/widgets/errors").json["updatedAt"]
    eventually(
        lambda: push(server, "errors", 1) and server.request("GET", "/api/widgets/errors").json["updatedAt"] > first
    )


def test_a_refused_push_says_why_and_changes_nothing(server):
    kept = {"value": 1, "padding": "x" * 600_000}
    push(server, "errors", kept)
    for widget, body, status, words in [
        ("errors", b'{"value": 2', 400, "line 1"),
        ("errors", b"", 400, "empty"),
        ("errors", b'"\xff"', 400, "UTF-8"),
        ("errors", [1, 2], 400, "give it a key"),
        ("errors", b'{"a":' * 129 + b"1" + b"}" * 129, 400, "128"),
        ("errors", {"value": 2, "more": "x" * 600_000}, 413, "1 MiB"),
        ("two%20words", 1, 400, "cannot be an id"),
        ("x" * 65, 1, 400, "cannot be an id"),
        ("depth", 1, 409, "has a source"),
    ]:
        reply = push(server, widget, body)
        assert reply.status == status
        assert words in reply.json["error"]
    assert data(server, "errors") == kept


def test_delete_forgets_an_id_and_its_history_for_good(server):
    push(server, "orders", 1)
    with events(server, "?ids=orders") as stream:
        assert next(stream)["value"] == 1
        assert server.request("DELETE", "/widgets/orders", headers=bearer(server)).status == 204
        assert next(stream)["updatedAt"] is None
    server.stop()
    assert data(server.start(), "orders") is None
    push(server, "orders", 2)
    [series] = server.request("GET", "/api/widgets/orders/history").json["series"]
    assert [point["mean"] for point in series["points"]] == [2]


def test_posting_to_a_dashboard_reloads_the_pages_that_show_it(server):
    with urlopen(f"{server.url}/live?route=/boards/ops", timeout=PATIENCE) as lines:
        assert server.request("POST", "/dashboards/ops", {"event": "reload"}, bearer(server)).status == 204
        next(line for line in lines if line == b"event: effect\n")
        assert b'"name":"reload"' in next(line for line in lines if line.startswith(b"data:"))
    for board, body, status in [("*", None, 204), ("nowhere", None, 404), ("ops", {"event": "dance"}, 400)]:
        assert server.request("POST", f"/dashboards/{board}", body, bearer(server)).status == status


@pytest.mark.parametrize(
    ("operands", "stdin", "expected"),
    [
        (["-4.5"], "", {"value": -4.5}),
        (["all is well"], "", {"value": "all is well"}),
        (['{"current": 3}'], "", {"current": 3}),
        ([], '{"items": [1]}\n', {"items": [1]}),
        (["-"], "7\n", {"value": 7}),
    ],
)
def test_the_push_command_finds_the_server_and_its_token(server, operands, stdin, expected):
    result = server.run("push", "orders", *operands, stdin=stdin)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert data(server, "orders") == expected


@pytest.mark.parametrize("key", ["current", "text"])
def test_the_push_command_replaces_what_a_smashing_job_put_under_another_key(server, key):
    push(server, "orders", {key: "99", "title": "Orders"})
    assert server.run("push", "orders", "42").returncode == 0
    assert data(server, "orders") == {"title": "Orders", "value": 42}


def test_the_push_command_asks_for_a_token_that_the_folder_does_not_hold(serve):
    server = serve(BOARD, {"VITRINE_TOKEN": "chosen-by-the-operator"})
    assert "holds no token, so set VITRINE_TOKEN" in run(server.folder, "push", "orders", "1").stderr


def test_the_push_command_reports_a_refusal(server):
    for arguments, words in [
        (["depth", "1"], "has a source"),
        (["a", '{"x": '], "invalid JSON"),
        (["a"], "standard input"),
    ]:
        result = server.run("push", *arguments)
        assert result.returncode == 1
        assert words in result.stderr


def test_the_push_command_sends_the_local_token_to_no_other_server(server, serve):
    # The other server would take this very token, so its refusal shows that none was sent.
    token = bearer(server)["Authorization"].removeprefix("Bearer ")
    other = serve(BOARD, {"VITRINE_TOKEN": token})
    refused = server.run("push", "orders", "1", "--url", other.url)
    assert (refused.returncode, data(other, "orders")) == (1, None)
    assert "VITRINE_TOKEN" in refused.stderr

    assert server.run("push", "orders", "1", "--url", server.url + "/").returncode == 0
    assert run(server.folder, "push", "orders", "1", "--url", other.url, env=other.env).returncode == 0


@pytest.mark.parametrize("command", [["push", "orders", "1"], ["display", "list"]])
def test_no_other_server_stands_in_for_that_of_a_named_data_folder(tmp_path, command):
    result = run(tmp_path, *command, "--data", "state", env={"VITRINE_TOKEN": "meant for another server"})
    assert result.returncode == 1
    assert f"no server runs on the data folder {tmp_path}/state" in result.stderr


def test_the_push_command_does_not_believe_the_address_of_a_server_that_was_killed(server, serve):
    token = bearer(server)["Authorization"].removeprefix("Bearer ")
    successor = serve(BOARD, {"VITRINE_TOKEN": token})
    successor.stop()
    server.stop(signal.SIGKILL)
    successor.address = server.address
    assert server.run("push", "orders", "1", "--url", successor.start().url).returncode == 1
    assert data(successor, "orders") is None
