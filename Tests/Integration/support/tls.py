"""Certificates that openssl makes, and loopback sites that show them."""

import contextlib
import socket
import ssl
import subprocess
import threading
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

NEW_KEY = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
SETTINGS = """
[ca]
default_ca = own
[own]
database = index
new_certs_dir = .
serial = serial
rand_serial = yes
default_md = sha256
policy = any
copy_extensions = copy
unique_subject = no
[any]
commonName = supplied
"""


class Certificates:
    """A folder in which each name has a NAME.pem and a NAME.key."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        (folder / "index").touch()
        (folder / "ca.cnf").write_text(SETTINGS)

    def openssl(self, *arguments: str) -> None:
        subprocess.run(["openssl", *arguments], cwd=self.folder, check=True, capture_output=True)

    def pem(self, name: str) -> str:
        return str(self.folder / f"{name}.pem")

    def key(self, name: str) -> str:
        return str(self.folder / f"{name}.key")

    def make(
        self, name: str, issuer: str | None = None, names: str = "IP:127.0.0.1", days: tuple[int, int] = (-1, 30)
    ) -> None:
        """Without an issuer it is self-signed, and may issue others. It ends half a day after its last whole one."""
        extensions = [
            "-addext",
            f"subjectAltName={names}",
            "-addext",
            f"basicConstraints=CA:{'FALSE' if issuer else 'TRUE'}",
        ]
        self.openssl("req", *NEW_KEY, "-subj", f"/CN={name}", *extensions, "-keyout", self.key(name), "-out", "request")
        start, end = (f"{datetime.now(UTC) + timedelta(days=day + 0.5):%Y%m%d%H%M%SZ}" for day in days)
        signer = ["-cert", self.pem(issuer)] if issuer else ["-selfsign"]
        dates = ["-startdate", start, "-enddate", end]
        files = ["-config", "ca.cnf", "-keyfile", self.key(issuer or name), "-in", "request", "-out", self.pem(name)]
        self.openssl("ca", "-batch", "-notext", *signer, *dates, *files)


@dataclass
class Visit:
    server_name: str | None
    host: str
    client: str | None
    port: int


class Site(ThreadingHTTPServer):
    """Redirects to its `to` parameter, or else gives what any type of source can read."""

    request_queue_size = 512

    def __init__(self, context: ssl.SSLContext | None) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.context = context
        self.address = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if context else 'http'}://{self.address}"
        self.visits: list[Visit] = []
        if context:
            context.sni_callback = lambda connection, name, _: setattr(connection, "asked_name", name)
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def finish_request(self, request: Any, client_address: Any) -> None:
        with contextlib.suppress(OSError):
            if not self.context:
                return super().finish_request(request, client_address)
            with self.context.wrap_socket(request.dup(), server_side=True) as secured:
                return super().finish_request(secured, client_address)
        # Closing with bytes unread would reset the connection, and could lose the alert.
        with contextlib.suppress(OSError):
            request.shutdown(socket.SHUT_WR)
            while request.recv(4096):
                pass

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Site

    def do_GET(self) -> None:
        shown = self.connection.getpeercert() if self.server.context else None
        client = shown["subject"][0][0][1] if shown else None
        name = getattr(self.connection, "asked_name", None)
        self.server.visits.append(Visit(name, self.headers["Host"], client, self.client_address[1]))

        target = parse_qs(urlsplit(self.path).query).get("to")
        body = b'{"items": [], "status": "success", "data": {"resultType": "vector", "result": []}}'
        is_stream = self.headers["Accept"] == "text/event-stream"
        body = b"data: %s\n\n" % body if is_stream else body
        self.send_response(302 if target else 200)
        if target:
            self.send_header("Location", target[0])
        self.send_header("Content-Type", "text/event-stream" if is_stream else "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass
