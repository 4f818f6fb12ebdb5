import http.client
import itertools
import resource
import shutil
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from support.pushing import BOARD, data, data_folder, metrics, push
from support.web import eventually


def test_fifty_kills_during_concurrent_pushes_lose_no_acknowledged_value(serve):
    server = serve(BOARD)
    acknowledged = {writer: 0 for writer in range(6)}

    def keep_pushing(writer):
        """Each writer counts upwards in its own key of an id that it shares with two others."""
        for number in itertools.count(acknowledged[writer] + 1):
            try:
                reply = push(server, f"shared-{writer % 2}", {f"writer-{writer}": number})
            except (OSError, http.client.HTTPException):
                return
            assert reply.status == 204
            acknowledged[writer] = number

    with ThreadPoolExecutor(len(acknowledged)) as pool:
        for _ in range(50):
            before = dict(acknowledged)
            writers = [pool.submit(keep_pushing, writer) for writer in acknowledged]
            try:
                eventually(lambda before=before: all(acknowledged[writer] > before[writer] + 1 for writer in before))
            finally:
                server.stop(signal.SIGKILL)
            for writer in writers:
                writer.result()
            server.start()
            stored = data(server, "shared-0") | data(server, "shared-1")
            # The push that was in flight may have been stored without its writer hearing so.
            assert all(stored[f"writer-{writer}"] - last in (0, 1) for writer, last in acknowledged.items())


def test_a_restart_keeps_times_and_history(serve):
    server = serve(BOARD)
    push(server, "errors", 7)
    paths = ["/api/widgets/errors", "/api/widgets/errors/history?from=0&to=9999999999999"]
    before = [server.request("GET", path).json for path in paths]
    server.stop(signal.SIGKILL)
    server.start()
    assert [server.request("GET", path).json for path in paths] == before
    assert before[1]["series"][0]["points"][0]["count"] == 1


def test_a_clean_stop_leaves_all_history_in_the_one_file(serve):
    server = serve(BOARD)
    push(server, "errors", 7)
    server.stop()
    assert (data_folder(server) / "vitrine.db-wal").stat().st_size == 0
    with closing(sqlite3.connect(data_folder(server) / "vitrine.db")) as database:
        assert database.execute("SELECT count(*) FROM points WHERE mean = 7").fetchone() == (1,)


SOURCED = """
boards:
  - id: ops
    widgets:
      - {id: depth, type: number, source: {type: command, command: [cat, %s], every: 1h}, history: false}
"""


def test_a_source_shows_its_last_reading_after_a_restart_unless_it_was_pointed_elsewhere(serve):
    server = serve(SOURCED % "depth.json")
    (server.folder / "depth.json").write_text("12")
    before = server.request("GET", "/api/widgets/depth").json
    assert before["value"] == 12
    eventually(lambda: metrics(server)["vitrine_commits_total"])
    server.stop(signal.SIGKILL)
    (server.folder / "depth.json").unlink()
    after = server.start().request("GET", "/api/widgets/depth").json
    assert (after["value"], after["updatedAt"]) == (12, before["updatedAt"])

    server.stop()
    server.configure(SOURCED % "other.json")
    assert data(server.start(), "depth") == {}


def test_without_room_pushes_get_507_and_viewing_goes_on_until_there_is_room_again(serve):
    server = serve(BOARD)
    push(server, "errors", 1)
    unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (200_000, unlimited[1]))
    for _ in range(3):
        refused = push(server, "errors", {"value": 2, "padding": "x" * 500_000})
        assert refused.status == 507
        assert "disk is full" in refused.json["error"]
    assert server.log.count("disk is full") == 1
    assert data(server, "errors") == {"value": 1}
    assert server.request("GET", "/api/widgets/errors/history").status == 200

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert push(server, "errors", {"padding": "x" * 500_000}).status == 204
    server.stop(signal.SIGKILL)
    assert data(server.start(), "errors")["value"] == 1


def test_a_second_server_on_the_folder_is_refused_and_disturbs_nothing(serve):
    server = serve(BOARD)
    second = server.run("--listen", "127.0.0.1:0")
    assert second.returncode == 1
    assert "already using the data folder" in second.stderr
    assert server.run("push", "orders", "1").returncode == 0


def test_a_damaged_file_stops_the_start_and_is_left_as_it_is(serve):
    server = serve(BOARD)
    server.stop()
    damage = b"not a database " * 1000
    for file in data_folder(server).glob("vitrine.db*"):
        file.unlink()
    (data_folder(server) / "vitrine.db").write_bytes(damage)
    result = server.run("--listen", "127.0.0.1:0")
    assert result.returncode == 1
    assert "is damaged" in result.stderr
    assert (data_folder(server) / "vitrine.db").read_bytes() == damage


def test_a_backup_taken_while_serving_restores_the_wall(serve):
    server = serve(BOARD)
    push(server, "orders", 1)
    assert server.run("backup", "copy.db").returncode == 0
    assert "already exists" in server.run("backup", "copy.db").stderr
    assert push(server, "orders", 2).status == 204
    server.stop()
    for file in data_folder(server).glob("vitrine.db*"):
        file.unlink()
    shutil.copy(server.folder / "copy.db", data_folder(server) / "vitrine.db")
    assert data(server.start(), "orders") == {"value": 1}
