"""The packaged program's sources, under the limits of its unit."""

import json
import os
import re
from contextlib import closing

import pytest
from support.confinement import Confinement
from support.server import CHECKOUT
from support.stand_ins import Engine

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root can apply the limits")

UNIT = (CHECKOUT / "deploy/debian/vitrine.service").read_text()
DOCKER_GROUP = 4242
HOT_LOOP = "let sum = 0; for (let n = 0; n < 1e7; n++) sum += n % 2; fs.stat('/', () => console.log(sum))"
SCRATCH = "import tempfile, threading; tempfile.TemporaryFile(); threading.Thread(target=print, args=[7]).start()"


@pytest.fixture
def fetch(packages, tmp_path):
    def run(source, unit=UNIT, files=None, groups=()):
        folder = tmp_path / "state"
        folder.mkdir(exist_ok=True)
        (folder / "vitrine.yaml").write_text(json.dumps({"sources": {"it": source}, "boards": []}))
        files = {"/run/vitrine": packages.root / "usr/bin/vitrine"} | (files or {})
        return Confinement(unit).run(folder, "/run/vitrine", "--offline", "fetch", "it", files=files, groups=groups)

    return run


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ({"type": "command", "command": ["node", "-e", HOT_LOOP]}, 5_000_000),
        ({"type": "command", "command": ["python3", "-c", SCRATCH]}, 7),
        ({"type": "host", "jq": ".memory.total > 0 and .disk.total > 0 and (.processes | length) > 1"}, True),
        ({"type": "check", "ping": "127.0.0.1", "jq": ".up"}, True),
    ],
    ids=["node", "python", "host", "ping"],
)
def test_a_source_runs(fetch, source, value):
    assert fetch(source | {"timeout": "1m"}) == json.dumps(value) + "\n"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("open('/var/tmp/x', 'w')", "Read-only file system"),
        ("import socket; socket.socket(socket.AF_PACKET, socket.SOCK_RAW)", "Operation not permitted"),
    ],
)
def test_a_command_is_confined(fetch, script, cause):
    assert cause in fetch({"type": "command", "command": ["python3", "-c", script], "timeout": "1m"})


def test_it_is_the_capability_that_lets_it_ping(fetch):
    without = re.sub(r"AmbientCapabilities=.*", "", UNIT)
    assert "ping_group_range" in fetch({"type": "check", "ping": "127.0.0.1"}, unit=without)


def test_dockers_socket_takes_its_group(fetch, tmp_path):
    with closing(Engine(tmp_path / "docker.sock")) as engine:
        engine.put("photos")
        os.chown(engine.socket, 0, DOCKER_GROUP)
        engine.socket.chmod(0o660)
        source, files = {"type": "docker", "jq": ".value"}, {"/run/docker.sock": engine.socket}
        assert "permission denied" in fetch(source, files=files)
        assert fetch(source, files=files, groups=[DOCKER_GROUP]) == "1\n"
