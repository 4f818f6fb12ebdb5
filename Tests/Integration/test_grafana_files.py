"""Where Grafana dashboards come from: the command line, folders that change, and a Grafana's API."""

import json
import signal
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support.grafana import dashboard, panel, save
from support.server import run
from support.web import eventually

NOWHERE = "http://127.0.0.1:1"


def note(text):
    return dashboard(panel("text", title=text, options={"content": text}))


def titles(server, board):
    reply = server.request("GET", f"/api/boards/{board}")
    return [widget["title"] for widget in reply.json["widgets"]] if reply.status == 200 else None


def notices(server, board):
    return " ".join(server.request("GET", f"/api/boards/{board}").json["notices"])


def test_a_folder_is_followed_and_a_broken_file_keeps_its_last_good_version(serve, tmp_path):
    folder = tmp_path / "dashboards"
    save(folder / "a.json", note("first"))
    save(folder / "bad.json", "{")
    save(folder / "package.json", {"name": "not a dashboard"})
    (folder / "loop").symlink_to(folder)
    server = serve(env={"VITRINE_GRAFANA": str(folder), "VITRINE_PROMETHEUS": NOWHERE})
    assert [titles(server, board) for board in ("a", "bad", "package")] == [["first"], ["Not loaded"], None]

    save(folder / "team/b.json", note("new"))
    save(folder / "a.json", note("second"))
    eventually(lambda: [titles(server, "a"), titles(server, "b")] == [["second"], ["new"]])

    save(folder / "a.json", '{"panels": [\n,]}')
    (folder / "team/b.json").unlink()
    eventually(lambda: "a.json cannot be used: invalid JSON at line 2" in notices(server, "a"))
    eventually(lambda: titles(server, "b") is None)
    assert titles(server, "a") == ["second"]
    assert f"{folder}/a.json: invalid JSON at line 2" in server.log


def test_the_flags_add_to_a_file(tmp_path):
    (tmp_path / "vitrine.yaml").write_text("{boards: [{id: own}], playlists: {all-three: [own, a, b]}}")
    for name in "ab":
        save(tmp_path / f"{name}.json", note(name))
    result = run(tmp_path, "check", "--grafana", "a.json", "--grafana", "b.json", "--prometheus", NOWHERE)
    assert (result.returncode, result.stderr) == (0, "2 dashboards; 2 of 2 panels are whole.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--grafana", "a.json"], "--prometheus URL"),
        (["--grafana", "typo", "--prometheus", NOWHERE], "typo: no such file or directory"),
        (["--grafana", "a.json", "--prometheus", "localhost:9090"], "starts with http://"),
        (["--prometheus", NOWHERE], '"dashboards" is missing'),
    ],
)
def test_a_slip_on_the_command_line_is_named(tmp_path, arguments, cause):
    save(tmp_path / "a.json", note("a"))
    result = run(tmp_path, "--listen", "127.0.0.1:0", *arguments)
    assert result.returncode == 1 and cause in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_imports_alike_however_it_was_saved(tmp_path, encoding):
    text = json.dumps(note("Größe °C"), ensure_ascii=False, indent=2)
    clean = run(tmp_path, "import", str(save(tmp_path / "a.json", text)))
    (tmp_path / "a.json").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert run(tmp_path, "import", "a.json").stdout == clean.stdout
    assert "Größe °C" in clean.stdout


def test_import_reports_each_loss_with_its_place_and_goes_on(tmp_path):
    save(tmp_path / "a.json", dashboard(panel("stat", "up"), panel("news", title="Latest")))
    save(tmp_path / "b.json", "[]")
    result = run(tmp_path, "import", "a.json", "b.json")
    assert result.returncode == 1 and "id: a.1" in result.stdout
    assert 'a.json: panels[1] (Latest): not carried over: panels of the type "news"' in result.stderr
    assert "b.json: it is not a Grafana dashboard" in result.stderr


class Grafana(BaseHTTPRequestHandler):
    def do_GET(self):
        is_known = self.headers["Authorization"] == "Bearer s3cret-token"
        status, reply = self.server.reply if is_known else (401, {})
        body = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def grafana():
    with ThreadingHTTPServer(("127.0.0.1", 0), Grafana) as server:
        server.reply = (503, {})
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_a_polled_dashboard_outlasts_failures_and_restarts(serve, grafana):
    url = f"http://127.0.0.1:{grafana.server_port}/api/dashboards/uid/abc"
    remote = {"id": "api", "url": url, "token": "${TOKEN}", "every": "200ms"}
    config = {"grafana": {"prometheus": {"url": NOWHERE}, "dashboards": [remote]}}
    server = serve(json.dumps(config), {"TOKEN": "s3cret-token"})
    assert titles(server, "api") == ["Not loaded"]
    for version in ("first", "second"):
        grafana.reply = (200, {"meta": {}, "dashboard": note(version)})
        eventually(lambda version=version: titles(server, "api") == [version])

    grafana.reply = (200, {"message": "Sign in"})
    eventually(lambda: "not a Grafana dashboard" in notices(server, "api"))
    grafana.reply = (500, {})
    server.stop(signal.SIGTERM)
    server.start()
    assert titles(server, "api") == ["second"]
    eventually(lambda: "500" in notices(server, "api"))
    assert titles(server, "api") == ["second"] and "s3cret" not in server.log
