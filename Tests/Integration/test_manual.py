"""What the README and docs/ show works as shown."""

import json
import os
import re
import select
import signal
import subprocess
import sys

import jsonschema
import pytest
import yaml
from support.access import ADMIN, ADMIN_TOKEN, ENV, HASH, earn_claim
from support.grafana import dashboard, panel, save
from support.manual import PAGES, anchors, commands, examples
from support.pushing import push
from support.server import CHECKOUT, PROGRAM, environment, run
from support.web import PATIENCE

SCHEMA = json.loads((CHECKOUT / "deploy/vitrine.schema.json").read_text())
MANUAL = "".join(page.read_text() for page in PAGES)
# These change the machine, need a Docker engine, or build.
NOT_RUN = re.compile(r"sudo |^docker |^deploy/|^Tests/|^swift run ")
ENDLESS = re.compile(r"curl -N|vitrine watch|vitrine --listen|vitrine --grafana")
DASHBOARD = dashboard(panel("gauge", "up", id=20))
BOARD = """
actions: {restart: {type: command, command: [echo, Restarted.]}}
boards: [{id: ops, widgets: [{id: cpu, type: gauge}, {id: errors, type: number, critical: "> 100"}]}]
"""


def each(extract):
    return [pytest.param(text, id=f"{page.name}-{n}") for page in PAGES for n, text in enumerate(extract(page))]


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
    whole = text if "boards" in yaml.safe_load(text) else text + "boards: []\n"
    (tmp_path / "vitrine.yaml").write_text(whole)
    for name in ("node", "finance/sales"):
        save(tmp_path / f"dashboards/{name}.json", DASHBOARD)
    variables = {name: HASH if "HASH" in name else "secret-" + name for name in re.findall(r"\$\{(\w+)\}", text)}
    result = run(tmp_path, "check", env=variables)
    assert result.returncode == 0, result.stderr
    jsonschema.validate(yaml.safe_load(whole), SCHEMA)


@pytest.mark.parametrize("line", each(lambda page: [c for c in commands(page) if not NOT_RUN.search(c)]))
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


def test_the_readmes_transcript_picks_a_language(serve):
    session = serve().open("/repositories/Swift")
    bodies = re.findall(r"/live/SESSION -d '(.*)'", PAGES[0].read_text())
    assert [session.post(body.encode()).status for body in bodies] == [204, 204]
    session.until(lambda: session.route == "/repositories/Go")


def test_the_python_client_prints_an_event(serve):
    server = serve(BOARD)
    [script] = examples(CHECKOUT / "docs/monitoring.md", "python")
    command = [sys.executable, "-u", "-c", script.replace("http://127.0.0.1:8080", server.url)]
    assert first_line(command, server.folder, {}).startswith("{'id': 'cpu'")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text()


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
