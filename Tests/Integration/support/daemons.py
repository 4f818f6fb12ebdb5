"""Real servers that sources read from, each on loopback with a folder of its own."""

import json
import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from .cluster import accepts
from .tls import Certificates
from .web import PATIENCE, eventually, free_port, request

PASSWORD = "s3cret-of-the-wall"


class Daemon:
    """It keeps its port and its data across restarts. Under root it runs as `nobody`, as PostgreSQL insists."""

    STOP = signal.SIGTERM

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="vitrine-"))
        self.port = free_port()
        self.process: subprocess.Popen[bytes] | None = None
        self.certificates = Certificates(self.folder)
        self.certificates.make("authority")
        self.certificates.make("server", issuer="authority")
        self.certificates.make("stranger")
        self.account: dict[str, Any] = {}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self.account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in [self.folder, *self.folder.iterdir()]:
                os.chown(path, nobody.pw_uid, nobody.pw_gid)

    def command(self) -> list[str]:
        raise NotImplementedError

    def is_ready(self) -> bool:
        return accepts(self.port)

    def prepare(self, *command: str) -> None:
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True, **self.account)

    def start(self) -> None:
        with (self.folder / "log").open("ab") as log:
            process = subprocess.Popen(self.command(), cwd=self.folder, stdout=log, stderr=log, **self.account)
        self.process = process

        def has_started() -> bool:
            assert process.poll() is None, self.log
            return self.is_ready()

        eventually(has_started, type(self).__name__)

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text()

    def stop(self) -> None:
        if self.process:
            self.process.send_signal(signal.SIGCONT)
            self.process.send_signal(self.STOP)
            self.process.wait(PATIENCE)
        self.process = None

    def close(self) -> None:
        self.stop()
        shutil.rmtree(self.folder)


class Database(Daemon):
    """It has the database `shop`, in which the user `wall` may do anything. Its own zone is Tokyo's."""

    SCHEME = ""
    RUNNING = ""
    CONNECTIONS = ""

    def url(self, query: str = "", password: str = PASSWORD, host: str = "127.0.0.1", name: str = "shop") -> str:
        return f"{self.SCHEME}://wall:{password}@{host}:{self.port}/{name}{query}"

    def client(self, sql: str) -> list[str]:
        raise NotImplementedError

    def run(self, sql: str) -> str:
        result = subprocess.run(self.client(sql), capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def is_ready(self) -> bool:
        return subprocess.run(self.client("select 1"), capture_output=True).returncode == 0


class Postgres(Database):
    SCHEME, STOP = "postgres", signal.SIGINT
    CONNECTIONS = "select count(*) from pg_stat_activity where usename = 'wall'"
    RUNNING = CONNECTIONS + " and state = 'active'"

    def __init__(self) -> None:
        super().__init__()
        self.programs = max(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: int(path.parent.name))
        access = ["--auth-local=trust", "--auth-host=scram-sha-256", "--username=admin"]
        self.prepare(f"{self.programs}/initdb", "--no-sync", "--encoding=UTF8", "--no-locale", *access, "data")
        self.name = "postgres"
        self.start()
        self.run(f"create role wall login superuser password '{PASSWORD}'")
        self.run("create database shop owner wall")
        self.name = "shop"

    def command(self) -> list[str]:
        settings = {"listen_addresses": "127.0.0.1", "unix_socket_directories": self.folder, "port": self.port}
        settings |= {"fsync": "off", "timezone": "Asia/Tokyo", "datestyle": "German", "ssl": "on"}
        settings |= {"ssl_cert_file": self.certificates.pem("server"), "ssl_key_file": self.certificates.key("server")}
        return [f"{self.programs}/postgres", "-D", "data", *(f"--{key}={value}" for key, value in settings.items())]

    def client(self, sql: str) -> list[str]:
        place = ["-h", str(self.folder), "-p", str(self.port), "-U", "admin", self.name]
        return [f"{self.programs}/psql", "-XAtq", "-c", sql, *place]


class MariaDB(Database):
    SCHEME = "mysql"
    CONNECTIONS = "select count(*) from information_schema.processlist where user = 'wall'"
    RUNNING = CONNECTIONS + " and command != 'Sleep'"

    def __init__(self) -> None:
        super().__init__()
        self.has_tls = True
        self.files = ["--no-defaults", f"--datadir={self.folder}/data", "--innodb-log-file-size=4M"]
        self.prepare("mariadb-install-db", *self.files, "--auth-root-authentication-method=normal", "--skip-test-db")
        self.name = "mysql"
        self.start()
        self.run(f"create database shop character set utf8mb4; grant all on *.* to wall identified by '{PASSWORD}'")
        self.name = "shop"

    def command(self) -> list[str]:
        place = ["--bind-address=127.0.0.1", f"--port={self.port}", f"--socket={self.folder}/socket"]
        tls = [f"--ssl-cert={self.certificates.pem('server')}", f"--ssl-key={self.certificates.key('server')}"]
        rest = ["--skip-name-resolve", "--innodb-flush-log-at-trx-commit=0", *(tls if self.has_tls else ["--skip-ssl"])]
        return ["env", "TZ=Asia/Tokyo", "/usr/sbin/mariadbd", *self.files, *place, *rest]

    def client(self, sql: str) -> list[str]:
        place = [f"--socket={self.folder}/socket", "--skip-ssl", "--user=root", "--default-character-set=utf8mb4"]
        return ["mariadb", "--no-defaults", *place, "--batch", "--skip-column-names", "-e", sql, self.name]


class Mosquitto(Daemon):
    """`wall` may use all topics but `locked/#`. One port has TLS, and another wants a client certificate too."""

    def __init__(self) -> None:
        super().__init__()
        self.secure_port, self.mutual_port = free_port(), free_port()
        self.url = f"mqtt://wall:{PASSWORD}@127.0.0.1:{self.port}"
        self.prepare("mosquitto_passwd", "-c", "-b", "users", "wall", PASSWORD)
        (self.folder / "rights").write_text("user wall\ntopic deny locked/#\ntopic readwrite #\n")
        tls = "certfile server.pem\nkeyfile server.key\n"
        (self.folder / "mosquitto.conf").write_text(
            "password_file users\nacl_file rights\npersistence true\n"
            f"listener {self.port} 127.0.0.1\nlistener {self.secure_port} 127.0.0.1\n{tls}"
            f"listener {self.mutual_port} 127.0.0.1\n{tls}cafile authority.pem\nrequire_certificate true\n"
        )
        self.start()

    def command(self) -> list[str]:
        return ["/usr/sbin/mosquitto", "-c", "mosquitto.conf"]

    def is_ready(self) -> bool:
        return accepts(self.mutual_port)

    @property
    def login(self) -> list[str]:
        return ["-h", "127.0.0.1", "-p", str(self.port), "-u", "wall", "-P", PASSWORD]

    def publish(self, topic: str, payload: Any, retain: bool = True) -> None:
        text = payload if isinstance(payload, str) else json.dumps(payload)
        flags = ["-q", "1", "-t", topic, *(["-r"] if retain else []), *(["-m", text] if text else ["-n"])]
        subprocess.run(["mosquitto_pub", *self.login, *flags], check=True)

    def retained(self, topic: str) -> str:
        command = ["mosquitto_sub", *self.login, "-t", topic, "-C", "1", "-W", str(PATIENCE)]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


class Alertmanager(Daemon):
    """An alert with the severity `critical` inhibits a `warning` of the same instance."""

    def __init__(self) -> None:
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        rule = {
            "source_matchers": ["severity=critical"],
            "target_matchers": ["severity=warning"],
            "equal": ["instance"],
        }
        settings = {"route": {"receiver": "nobody"}, "receivers": [{"name": "nobody"}], "inhibit_rules": [rule]}
        (self.folder / "alertmanager.yml").write_text(json.dumps(settings))
        self.start()

    def command(self) -> list[str]:
        flags = ["--config.file=alertmanager.yml", "--storage.path=data", "--cluster.listen-address="]
        return ["prometheus-alertmanager", *flags, f"--web.listen-address=127.0.0.1:{self.port}"]

    def post(self, path: str, body: Any) -> None:
        reply = request("POST", f"{self.url}/api/v2/{path}", body, {"Content-Type": "application/json"})
        assert reply.status == 200, reply.body

    def fire(self, name: str, summary: str = "", **labels: str) -> None:
        notes = {"summary": summary} if summary else {}
        self.post("alerts", [{"labels": {"alertname": name} | labels, "annotations": notes}])
