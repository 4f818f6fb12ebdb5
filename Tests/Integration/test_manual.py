"""What the README and docs/ show works as shown."""

import json
import os
import re
import select
import shutil
import signal
import subprocess
import sys
from contextlib import closing

import jsonschema
import pytest
import yaml
from playwright.sync_api import expect
from support.access import ADMIN, ADMIN_TOKEN, ENV, HASH, earn_claim
from support.grafana import dashboard, panel, save
from support.manual import (
    DOCS,
    IMAGES,
    PAGES,
    TUTORIAL,
    anchors,
    commands,
    examples,
    links,
    section_showing,
    whole_file,
)
from support.pushing import push
from support.receivers import Ntfy
from support.screenshots import SHOOTS
from support.screenshots.past import Site
from support.screenshots.studio import pointed, run_line
from support.server import CHECKOUT, PROGRAM, environment, run
from support.web import PATIENCE, eventually

SCHEMA = json.loads((CHECKOUT / "deploy/vitrine.schema.json").read_text())
VALIDATOR = jsonschema.validators.validator_for(SCHEMA)(SCHEMA)
MANUAL = "".join(page.read_text() for page in PAGES)
RECIPES = [page for page in PAGES if page.parent.name == "recipes" and page.name != "README.md"]
PICTURES = {file.relative_to(IMAGES).with_suffix("").as_posix(): file for file in IMAGES.rglob("*.*")}
# These change the machine, need a Docker engine, or build.
NOT_RUN = re.compile(r"sudo |^docker |^deploy/|^Tests/|^swift run ")
ENDLESS = re.compile(r"curl -N|vitrine watch|vitrine --listen|vitrine --grafana")
DASHBOARD = dashboard(panel("gauge", "up", id=20))
BOARD = """
actions: {restart: {type: command, command: [echo, Restarted.]}}
boards: [{id: ops, widgets: [{id: cpu, type: gauge}, {id: errors, type: number, critical: "> 100"}]}]
"""


def name_of(page):
    return page.relative_to(CHECKOUT).as_posix().removeprefix("docs/")


def each(extract):
    return [pytest.param(text, id=f"{name_of(page)}-{n}") for page in PAGES for n, text in enumerate(extract(page))]


def runnable(page):
    """The tutorial's commands build on each other, and have a test of their own."""
    return [line for line in commands(page) if page != TUTORIAL and not NOT_RUN.search(line)]


def first_line(command, folder, env):
    """Of a command that runs until it is stopped."""
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, start_new_session=True) as process:
        try:
            assert select.select([process.stdout], [], [], PATIENCE)[0], "it printed nothing"
            return process.stdout.readline().decode()
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize("text", each(lambda page: examples(page, "yaml")))
def test_a_configuration_is_valid(text, tmp_path):
    whole = whole_file(text)
    (tmp_path / "vitrine.yaml").write_text(whole)
    for name in ("api", "node", "finance/sales"):
        save(tmp_path / f"dashboards/{name}.json", DASHBOARD)
    variables = {name: HASH if "HASH" in name else "secret-" + name for name in re.findall(r"\$\{(\w+)\}", text)}
    result = run(tmp_path, "check", env=variables)
    assert result.returncode == 0, result.stderr
    VALIDATOR.validate(yaml.safe_load(whole))


@pytest.mark.parametrize("line", each(runnable))
def test_a_command_succeeds(line, serve, tmp_path):
    server = serve(BOARD, ENV)
    push(server, "errors", 120)
    push(server, "orders", 42)
    (server.folder / ".curlrc").write_text("fail\nsilent\nshow-error\n")
    (server.folder / "report.py").write_text('#!/bin/sh\necho \'{"text": "done"}\'\n')
    (server.folder / "report.py").chmod(0o755)
    save(server.folder / "dashboards/node.json", DASHBOARD)
    stand_ins = {
        r"^vitrine --grafana": lambda: "vitrine --listen :8080 --grafana",
        r"http://localhost:9090": lambda: "http://127.0.0.1:1",
        r"--listen \S+": lambda: f"--listen 127.0.0.1:0 --data {tmp_path}/another",
        r"(http://)?(localhost|127\.0\.0\.1):8080|https://wall\.example\.com": lambda: server.url,
        r"=…": lambda: f"={ADMIN_TOKEN}",
        r"\bVALUE\b": lambda: earn_claim(server.open("/login"), "", ADMIN_TOKEN),
        r"\bSESSION\b": lambda: session_for(line, server),
    }
    for pattern, make in stand_ins.items():
        line = re.sub(pattern, lambda _, make=make: make(), line)
    env = environment(server.folder, ENV | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"})
    command = ["bash", "-e", "-o", "pipefail", "-c", line]
    if ENDLESS.search(line):
        assert re.match(r'event: hello|data: \{"id"|\{"id"|Vitrine is at', first_line(command, server.folder, env))
    else:
        options = {"cwd": server.folder, "env": env, "input": "a password\n", "timeout": PATIENCE}
        result = subprocess.run(command, capture_output=True, text=True, **options)
        assert (result.returncode, result.stderr) == (0, "")


def session_for(line, server):
    """A session that has the scene which the line posts to."""
    session = server.open("/repositories/Swift")
    if "selectLanguage" in line:
        session.send("repositoryList", "chooseLanguage")
    return session.id


def test_a_command_that_is_not_run_names_files_that_exist():
    lines = [line for page in PAGES for line in commands(page) if NOT_RUN.search(line)]
    paths = {path for line in lines for path in re.findall(r"(?<!\S)(?:deploy|Tests)/\S+", line)}
    assert "deploy/run" in paths
    assert [path for path in paths if not (CHECKOUT / path).exists()] == []


def test_the_protocols_transcript_picks_a_language(serve):
    session = serve().open("/repositories/Swift")
    bodies = re.findall(r"/live/SESSION -d '(.*)'", (DOCS / "protocol.md").read_text())
    assert [session.post(body.encode()).status for body in bodies] == [204, 204]
    session.until(lambda: session.route == "/repositories/Go")


def test_the_python_client_prints_an_event(serve):
    server = serve(BOARD)
    [script] = examples(DOCS / "monitoring.md", "python")
    command = [sys.executable, "-u", "-c", script.replace("http://127.0.0.1:8080", server.url)]
    assert first_line(command, server.folder, {}).startswith("{'id': 'cpu'")


@pytest.mark.skipif(not shutil.which("ntfy"), reason="ntfy is not installed")
def test_the_tutorial_ends_with_a_tv_taken_over_and_a_phone_told(serve, page, tmp_path):
    first, network, last = examples(TUTORIAL, "yaml")
    version, first_push, check, token, pair, message, notify, fail, mend = commands(TUTORIAL)
    with closing(Site()) as site, closing(Ntfy(tmp_path)) as ntfy:
        ntfy.start()
        server = serve(pointed(first + network, {"https://example.com": site.url}))
        assert all(run_line(server, line) for line in (version, check, token))
        run_line(server, first_push)
        page.goto(f"{server.url}/kiosk")
        expect(page.locator(".pairing-code")).not_to_be_empty()
        run_line(server, pair.replace("CODE", page.locator(".pairing-code").inner_text().replace(" ", "")))
        expect(page.locator('[data-scene="widget:errors"]')).to_contain_text("3")
        run_line(server, message)

        server.configure(pointed(last, {"https://example.com": site.url, "https://ntfy.sh/your-long-topic": ntfy.url}))
        run_line(server, notify)
        run_line(server, fail)
        expect(page.locator(".takeover")).to_contain_text("120")
        eventually(lambda: len(ntfy.messages) == 2, "the test and the alert")
        assert ntfy.messages[1]["title"] == examples(TUTORIAL, "text")[0].splitlines()[0]
        run_line(server, mend)
        expect(page.locator(".takeover")).to_have_count(0)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_somewhere(page):
    for target, anchor in links(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors(target), f"{target}#{anchor}"


def test_every_page_is_in_an_index():
    indexes = [CHECKOUT / "README.md", DOCS / "recipes/README.md"]
    readme, recipes = ({target for target, _ in links(index)} for index in indexes)
    assert [page for page in PAGES[1:] if page not in (recipes if page in RECIPES else readme)] == []


@pytest.mark.parametrize("page", RECIPES, ids=name_of)
def test_a_recipe_has_one_whole_configuration_and_its_picture(page):
    [settings] = map(yaml.safe_load, examples(page, "yaml"))
    assert settings.get("boards") or settings["grafana"]["dashboards"]
    assert any(target in PICTURES.values() for target, _ in links(page))


def test_every_type_of_widget_has_a_picture_beside_its_example():
    kinds = re.findall(r'"const": "(\w+)"', json.dumps(SCHEMA["definitions"]["widget"]["properties"]["type"]))
    assert "gauge" in kinds
    for kind in kinds:
        assert f"widgets/{kind}" in PICTURES
        assert re.search(rf"type: {kind}\b", examples(section_showing(f"widgets/{kind}"), "yaml")[0])


def test_every_picture_is_shown_and_can_be_made_again():
    shown = {target for page in PAGES for target, _ in links(page)}
    assert [name for name, file in PICTURES.items() if file not in shown] == []
    assert set(PICTURES) == set(SHOOTS)


def test_the_pictures_stay_small():
    assert 0 < sum(file.stat().st_size for file in PICTURES.values()) < 3_000_000


def test_every_key_is_documented():
    def keys(node):
        if isinstance(node, dict):
            yield from node.get("properties", {})
        for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else []:
            yield from keys(child)

    assert "stale-after" in set(keys(SCHEMA))
    assert {key for key in keys(SCHEMA) if not re.search(rf"[`.]{re.escape(key)}[`.:]", MANUAL)} == set()


def test_every_api_route_is_documented(serve):
    routes = serve(BOARD, ENV).request("GET", "/api/routes", headers=ADMIN).json
    patterns = {re.sub(r"[:*]\w*", r"\\S+", route["path"]) for route in routes["api"]}
    assert "/events" in patterns
    assert {pattern for pattern in patterns if not re.search(pattern, MANUAL)} == set()
