"""The files in deploy/, in what can be tried without installing them."""

import shutil
import socket
import subprocess
from urllib.parse import urlsplit

import pytest
from support.fronts import nginx
from support.server import CHECKOUT
from support.tls import Site
from support.web import PATIENCE, request


@pytest.mark.parametrize("script", ["deploy/run", "Tests/run"])
def test_without_apt_the_missing_libraries_are_named_before_any_build(script, tmp_path):
    for program in ("awk", "bash", "dirname", "pkg-config"):
        (tmp_path / program).symlink_to(shutil.which(program))
    (tmp_path / "swift").symlink_to(shutil.which("false"))
    (tmp_path / "libuv.pc").write_text("Name: libuv\nDescription: The one that is there\nVersion: 1\n")
    env = {"PATH": str(tmp_path), "PKG_CONFIG_LIBDIR": str(tmp_path)}
    result = subprocess.run([CHECKOUT / script], env=env, capture_output=True, text=True)
    assert result.returncode == 1
    names = result.stderr.split(": ")[1].split(". ")[0].split()
    assert {"libcurl", "libxml-2.0", "yaml-0.1"} < set(names) and "libuv" not in names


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
