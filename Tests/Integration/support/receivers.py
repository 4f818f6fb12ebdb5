"""What notifiers deliver to: a webhook, a real ntfy and a real SMTP server, all on loopback."""

import json
import ssl
import subprocess
import threading
from email import message_from_bytes, policy
from email.message import EmailMessage
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from .cluster import accepts
from .web import PATIENCE, eventually, free_port, request


class Webhook(ThreadingHTTPServer):
    """It answers with `status`, and only once `answering` is set."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), WebhookHandler)
        self.url = f"http://127.0.0.1:{self.server_port}/secret-path"
        self.status = 204
        self.answering = threading.Event()
        self.answering.set()
        self.attempts: list[dict[str, Any]] = []
        self.taken: list[dict[str, Any]] = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def states(self, count: int) -> list[str]:
        """Waits until it has taken that many."""
        eventually(lambda: len(self.taken) >= count, f"{count} deliveries")
        return [body["state"] for body in self.taken]

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A server that was killed is not there for its answer."""

    def close(self) -> None:
        self.answering.set()
        self.shutdown()
        self.server_close()


class WebhookHandler(BaseHTTPRequestHandler):
    server: Webhook

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])) or "{}")
        status = self.server.status
        self.server.attempts.append(body | {"headers": dict(self.headers), "path": self.path})
        if status < 300:
            self.server.taken.append(body)
        self.server.answering.wait(PATIENCE)
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Ntfy:
    """Without an upstream or Firebase, it contacts nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}/ops"
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        settings = f"listen-http: 127.0.0.1:{self.port}\nvisitor-request-limit-exempt-hosts: 127.0.0.1\n"
        (self.folder / "ntfy.yml").write_text(settings)
        command = ["ntfy", "serve", "--config", "ntfy.yml"]
        self.process = subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL)
        eventually(lambda: accepts(self.port), "ntfy")

    @property
    def messages(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in request("GET", f"{self.url}/json?poll=1&since=all").body.splitlines()]

    def close(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait(PATIENCE)


class MailServer:
    """It knows the user `wall`, and no recipient called `gone`. `tls` is "starttls", "implicit" or "none"."""

    PASSWORD = "mail-secret"

    def __init__(self, certificate: str, key: str, tls: str) -> None:
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(certificate, key)
        self.port = free_port()
        self.url = f"{'smtps' if tls == 'implicit' else 'smtp'}://127.0.0.1:{self.port}"
        self.mails: list[tuple[list[str], EmailMessage]] = []
        self.controller = Controller(
            self,
            hostname="127.0.0.1",
            port=self.port,
            server_hostname="localhost",
            ssl_context=context if tls == "implicit" else None,
            tls_context=context if tls == "starttls" else None,
            auth_require_tls=tls == "starttls",
            authenticator=self.authenticate,
        )
        self.is_running = False

    def start(self) -> None:
        self.controller.start()
        self.is_running = True

    def authenticate(self, server: Any, session: Any, envelope: Any, mechanism: str, data: Any) -> AuthResult:
        return AuthResult(success=(data.login, data.password) == (b"wall", self.PASSWORD.encode()), handled=False)

    async def handle_RCPT(self, server: Any, session: Any, envelope: Any, address: str, options: Any) -> str:
        if address.startswith("gone@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:
        self.mails.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"

    def close(self) -> None:
        if self.is_running:
            self.controller.stop()
