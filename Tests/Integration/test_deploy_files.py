"""The files in deploy/, in what can be tried without installing them."""

import json
import socket
import subprocess
from urllib.parse import urlsplit

from support.fronts import nginx
from support.server import CHECKOUT
from support.tls import Site
from support.web import PATIENCE, request


def test_the_unit_lets_a_command_compile_as_it_runs():
    unit = CHECKOUT / "deploy/debian/vitrine.service"
    report = subprocess.check_output(["systemd-analyze", "security", "--offline=yes", "--json=short", unit])
    is_set = {setting["json_field"]: setting["set"] for setting in json.loads(report)}
    assert (is_set["MemoryDenyWriteExecute"], is_set["NoNewPrivileges"]) == (False, True)


def test_nginx_passes_on_the_host_and_port_also_without_a_host_header(tmp_path):
    """Under HTTP/3 the host comes in no header, and so it is with HTTP/1.0 and an absolute address."""
    upstream = Site(None)
    with nginx(upstream, tmp_path) as origin:
        port = urlsplit(origin).port
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as connection:
            connection.sendall(f"GET http://wall.localhost:{port}/wall/ HTTP/1.0\r\n\r\n".encode())
            assert connection.makefile("rb").read().startswith(b"HTTP/1.1 200")
        request("GET", f"{origin}/wall/", headers={"Host": "wall.localhost:8443"})
    upstream.close()
    assert [visit.host for visit in upstream.visits] == [f"wall.localhost:{port}", "wall.localhost:8443"]
