"""What stands in front of a server: real proxies on the files in deploy/, and another site's page."""

import os
import shutil
import socket
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from .server import CHECKOUT, Server
from .web import PATIENCE, eventually, free_port


@contextmanager
def running(command: list[str], port: int, folder: Path, env: dict[str, str]) -> Iterator[None]:
    log = folder / "proxy.log"
    with log.open("wb") as output:
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=output)

    def is_listening() -> bool:
        assert process.poll() is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        eventually(is_listening, command[0])
        yield
    finally:
        process.kill()
        process.wait(PATIENCE)


@contextmanager
def nginx(
    server: Server, folder: Path, *, tls: bool = False, directives: str = "", shipped: str = "", port: int = 0
) -> Iterator[str]:
    """Gives its origin. It passes the prefix on. `shipped` stands in for deploy/nginx.conf."""
    port = port or free_port()
    shipped = shipped or (CHECKOUT / "deploy/nginx.conf").read_text()
    (folder / "vitrine.conf").write_text(shipped.replace("127.0.0.1:8080", server.address))
    if tls:
        make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
        subprocess.run([*make.split(), "-keyout", "key", "-out", "cert"], cwd=folder, check=True, capture_output=True)
        directives += "ssl_certificate cert; ssl_certificate_key key;"
    spools = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log off; {spools}
            server {{ listen 127.0.0.1:{port} {"ssl http2" if tls else ""}; {directives} include vitrine.conf; }}
        }}""")
    program = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin") or "nginx"
    with running([program, "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"], port, folder, {}):
        yield f"{'https' if tls else 'http'}://127.0.0.1:{port}"


@contextmanager
def caddy(server: Server, folder: Path) -> Iterator[str]:
    """Gives its origin. It strips the prefix."""
    port = free_port()
    options = "{\nadmin off\nauto_https off\ndefault_bind 127.0.0.1\n}\n"
    (folder / "Caddyfile").write_text(f"{options}import {CHECKOUT / 'deploy/Caddyfile'}\n")
    origin = f"http://127.0.0.1:{port}"
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "VITRINE_SITE": origin, "VITRINE_LISTEN": server.address}
    with running(["caddy", "run"], port, folder, env):
        yield origin


class Wiki(ThreadingHTTPServer):
    """Another site, with one page of frames."""

    def __init__(self) -> None:
        self.html = ""
        wiki = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.send_response(200)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write(wiki.html.encode())

            def log_message(self, format: str, *args: object) -> None:
                pass

        super().__init__(("127.0.0.2", 0), Handler)
        self.origin = f"http://127.0.0.2:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def framing(self, *urls: str, width: int = 300, height: int = 160) -> str:
        """Returns the address of a page with those frames."""
        self.html = "".join(f'<iframe src="{url}" width={width} height={height}></iframe>' for url in urls)
        return self.origin
