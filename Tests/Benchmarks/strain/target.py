"""What checks and HTTP sources ask: nginx, with room for thousands at once, so that it is never why one fails."""

import json
import os
import random
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from support.fronts import running
from support.web import free_port, request

DELAY_MS = 200


@contextmanager
def target(folder: Path, tls: tuple[str, str] | None = None) -> Iterator[str]:
    """Gives its origin. /slow answers after DELAY_MS, /figure with a random number, and all else with `{"n": 1000}`.

    With `tls`, the files of a certificate and its key, the origin is one of HTTPS.
    """
    folder.mkdir()
    port, secure_port = free_port(), free_port()
    secure = (
        f"listen 127.0.0.1:{secure_port} ssl; ssl_certificate {tls[0]}; ssl_certificate_key {tls[1]};" if tls else ""
    )
    spools = " ".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    # auth_delay is the one way to wait that needs no further module.
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{ worker_connections 8192; multi_accept on; }}
        http {{
            access_log off; default_type application/json; {spools}
            map $request_id $figure {{ ~([1-9])\\D*(\\d)\\D*(\\d)\\D*(\\d) $1$2.$3$4; default 0; }}
            server {{
                listen 127.0.0.1:{port} backlog=4096; ssl_protocols TLSv1.3; {secure}
                location / {{ return 200 '{{"n": 1000}}'; }}
                location /figure {{ return 200 '{{"value": $figure}}'; }}
                location /slow {{
                    auth_basic slow; auth_basic_user_file /dev/null; auth_delay {DELAY_MS}ms; error_page 401 =200 /;
                }}
            }}
        }}""")
    program = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin") or "nginx"
    with running([program, "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"], port, folder, {}):
        origin, start = f"http://127.0.0.1:{port}", time.monotonic()
        assert request("GET", f"{origin}/slow").status == 200
        assert (time.monotonic() - start) * 1000 > DELAY_MS * 0.9, "the slow target does not wait"
        yield f"https://127.0.0.1:{secure_port}" if tls else origin


@contextmanager
def changing_figures(count: int) -> Iterator[str]:
    """The URL of an object whose figures `s0`, `s1` and so on are new each time."""
    chance = random.Random(1)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({f"s{n}": chance.random() for n in range(count)}).encode())

        def log_message(self, *_: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
