"""The configuration file as its author meets it: the commands, the examples, the schema and live reload."""

import json
import re
import signal

import jsonschema
import pytest
import yaml
from support.clock import FakeClock
from support.server import CHECKOUT, run
from support.web import eventually, free_port

SCHEMA = CHECKOUT / "deploy/vitrine.schema.json"
EXAMPLES = sorted((CHECKOUT / "deploy/examples").glob("*.yaml"))


def board(text):
    return f"boards: [{{id: main, widgets: [{{id: note, type: text, text: {text}}}]}}]\n"


def wait_for_text(session, text):
    session.output("widget:note", "state", lambda state: state["data"]["text"] == text)


def test_init_writes_a_starter_that_is_valid_and_never_overwrites(tmp_path):
    assert run(tmp_path, "init").returncode == 0
    starter = (tmp_path / "vitrine.yaml").read_text()
    jsonschema.validate(yaml.safe_load(starter), json.loads(SCHEMA.read_text()))
    assert run(tmp_path, "check").stdout == "vitrine.yaml is valid.\n"
    (tmp_path / "vitrine.yaml").write_text("mine")
    assert run(tmp_path, "init").returncode == 1
    assert (tmp_path / "vitrine.yaml").read_text() == "mine"


def test_init_says_how_to_serve_a_file_of_another_name(tmp_path):
    assert "`vitrine --config wall.yaml`" in run(tmp_path, "init", "--config", "wall.yaml").stdout


def test_the_starter_shows_this_machine_and_counts_its_viewers(serve):
    server = serve()
    session, _ = server.open(), server.open()
    assert session.route == "/boards/overview"
    assert 0 < session.widget("memory")["data"]["value"] < 100
    assert session.widget("uptime")["data"]["format"]["unit"] == "seconds"
    session.output("widget:viewers", "state", lambda state: state["data"] and state["data"]["value"] == 2)
    session.until(lambda: any(event.name == "append" for event in session.events))


def test_offline_the_starter_shows_marked_samples(serve):
    session = serve().open("/boards/community")
    assert session.widget("users")["isSample"]
    assert session.output("lookup", "countInfo") == "The system has 10 users"


def test_monitors_learn_of_a_sample_from_its_health(serve):
    server = serve()
    server.open("/boards/community").widget("users")
    assert server.request("GET", "/api/widgets/users").json["health"]["sample"] is True


def test_a_sample_that_passes_through_jq_is_offered_to_a_page_that_was_open_already(serve):
    server = serve(board("first"))
    session = server.open()
    source = f"{{type: http, url: 'http://127.0.0.1:{free_port()}', sample: users, jq: length}}"
    server.configure(f"boards: [{{id: main, widgets: [{{id: count, type: number, source: {source}}}]}}]")
    assert session.widget("count", "failed")["canShowSample"]
    session.send("widget:count", "showSample")
    assert session.widget("count")["data"]["value"] == 10


def test_a_widget_that_would_not_show_a_push_refuses_it(serve):
    server = serve()
    for widget in ("tokyo", "top-repositories"):
        assert "shows nothing that is pushed" in server.run("push", widget, "1").stderr


def test_the_lookup_finds_a_recorded_user_with_one_fetch(serve, recorded_outside):
    server = serve(env=recorded_outside.env)
    for _ in range(3):
        session = server.open("/boards/community")
        session.widget("users")
        session.send("lookup", "find", " 1 ")
        assert session.output("lookup", "found") == "I found Leanne Graham aka Bret"
    assert len(recorded_outside.requests("/users")) == 1


def test_check_lists_every_error_with_its_place(tmp_path):
    (tmp_path / "wall.yaml").write_text(
        """titel: Wall
sources:
  machine: {type: hots}
boards:
  - id: ops
    widgets:
      - {id: cpu, type: gauge, source: machin, size: 9x1}
      - {id: cpu, type: number, warning: high}
"""
    )
    result = run(tmp_path, "check", "wall.yaml")
    lines = result.stderr.splitlines()
    assert result.returncode == 1
    places = ["1:1", "3:19", "7:40", "7:54", "8:14", "8:42"]
    assert [line.split(": ")[0] for line in lines] == [f"wall.yaml:{place}" for place in places]
    for line, advice in zip(lines, ['"title"', '"host"', '"machine"', "4x4", "line 7", '"> 80"'], strict=True):
        assert advice in line


def test_check_knows_what_other_dashboards_call_a_type(tmp_path):
    (tmp_path / "vitrine.yaml").write_text("boards: [{id: a, widgets: [{id: b, type: Meter, source: {type: csv}}]}]")
    errors = run(tmp_path, "check").stderr
    assert 'did you mean "gauge"?' in errors
    assert 'did you mean "http" or "file"?' in errors


def test_fetch_prints_a_source_and_names_the_near_miss(tmp_path):
    (tmp_path / "sales.csv").write_bytes("City;Sold\r\nKöln;1,5\r\n".encode("cp1252"))
    (tmp_path / "vitrine.yaml").write_text(
        "sources: {sales: {type: file, path: sales.csv}}\n"
        "boards: [{id: a, widgets: [{id: first, type: number, source:"
        " {type: file, path: sales.csv, jq: '.[0].Sold'}}]}]"
    )
    assert json.loads(run(tmp_path, "fetch", "sales").stdout) == [{"City": "Köln", "Sold": 1.5}]
    assert run(tmp_path, "fetch", "first").stdout == "1.5\n"
    missed = run(tmp_path, "fetch", "sale")
    assert (missed.returncode, '"sales"' in missed.stderr) == (1, True)


def test_the_schema_file_is_what_the_program_derives(tmp_path):
    schema = json.loads(run(tmp_path, "schema").stdout)
    assert schema == json.loads(SCHEMA.read_text()), "run: vitrine schema > deploy/vitrine.schema.json"
    jsonschema.validators.validator_for(schema).check_schema(schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"boards": [{"id": "a", "widgets": [{"id": "b", "type": "gauge", "mxa": 5}]}]}, schema)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_an_example_is_valid(example, tmp_path):
    result = run(tmp_path, "check", str(example))
    assert result.returncode == 0, result.stderr
    jsonschema.validate(yaml.safe_load(example.read_text()), json.loads(SCHEMA.read_text()))


def test_open_pages_follow_the_file_however_it_is_replaced(serve):
    server = serve(board("first"))
    session, file = server.open(), server.folder / "vitrine.yaml"
    server.configure(board("renamed"))
    wait_for_text(session, "renamed")
    file.write_text(board("in place"))
    wait_for_text(session, "in place")
    for name in ("one", "two"):
        (server.folder / name).write_text(board(name))
        (server.folder / "link").symlink_to(name)
        (server.folder / "link").replace(file)
        wait_for_text(session, name)
    reloads = server.log.count("Reloaded")
    server.process.send_signal(signal.SIGHUP)
    eventually(lambda: server.log.count("Reloaded") > reloads)


def test_a_broken_or_missing_file_leaves_the_last_good_one_running(serve):
    server = serve(board("good"))
    server.configure("boards: [{id: main, widgets: [{id: note, type: txet}]}]")
    eventually(lambda: "vitrine.yaml:1:48: " in server.log)
    (server.folder / "vitrine.yaml").unlink()
    eventually(lambda: "cannot read the file" in server.log)
    session = server.open()
    wait_for_text(session, "good")
    server.configure(board("mended"))
    wait_for_text(session, "mended")


def test_a_secret_reaches_no_page_log_or_error(serve):
    url = f"http://user:${{SECRET}}@127.0.0.1:{free_port()}/${{SECRET}}?key=${{SECRET}}"
    config = f"boards: [{{id: a, widgets: [{{id: b, type: number, source: {{type: http, url: '{url}'}}}}]}}]"
    server = serve(config, {"SECRET": "swordfish"})
    session = server.open()
    assert "Could not reach" in session.widget("b", "failed")["health"]["error"]
    said = [session.events, server.log, server.run("fetch", "b").stderr, server.request("GET", "/metrics").body]
    assert "swordfish" not in str(said)


def test_a_busy_port_gets_one_line(serve, tmp_path):
    server = serve()
    result = run(tmp_path, "--listen", server.address)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert server.address in result.stderr


def test_an_interrupt_ends_open_streams_and_stops_cleanly(serve):
    server = serve()
    session = server.open()
    assert server.stop(signal.SIGINT) == 0
    while session.stream.next():
        pass


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [(["chek"], '"check"'), (["--lisen", "x"], "--listen"), (["fetch"], "SOURCE"), (["--data"], "--data DIR")],
)
def test_a_wrong_command_line_says_what_was_meant(arguments, advice, tmp_path):
    result = run(tmp_path, *arguments)
    assert (result.returncode, advice in result.stderr) == (2, True)


def test_the_page_and_its_files_are_served_with_tags_and_a_strict_policy(serve):
    server = serve("title: '<b>{{assets}}'\nboards: []")
    page = server.request("GET", "/boards/anything")
    assert b"<title>&#60;b&#62;{{assets}}</title>" in page.body
    assert "script-src 'self';" in page.headers["Content-Security-Policy"]
    for path in re.findall(rb'(?:src|href)="(assets/[^"]+)"', page.body):
        tag = server.request("GET", "/" + path.decode()).headers["ETag"]
        assert server.request("GET", "/" + path.decode(), headers={"If-None-Match": tag}).status == 304
    assert "error" in server.request("GET", "/api/nothing").json


def test_a_file_written_while_the_starter_runs_takes_over(serve):
    server = serve()
    session = server.open()
    server.configure(board("mine"))
    wait_for_text(session, "mine")


def test_the_arguments_count_beside_a_preloaded_library_that_sets_a_variable(tmp_path):
    result = run(tmp_path, "fetch", "", env=FakeClock(tmp_path).env | {"VITRINE_LISTEN": "127.0.0.1:0"})
    assert (result.returncode, 'unknown source ""' in result.stderr) == (1, True)
