"""Real nodes on a real Redis, behind nginx's round robin."""

import os
import shutil
import signal
import socket
import subprocess
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .access import ADMIN, ENV
from .proxy import Proxy
from .server import Server
from .session import Session
from .web import PATIENCE, Reply, eventually, free_port, request

PASSWORD = "p@ss/word-of-redis"


def accepts(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Redis:
    """It keeps nothing across a restart, but what `SAVE` has written."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True)
        self.folder = folder
        self.port = free_port()
        self.url = f"redis://:{quote(PASSWORD, safe='')}@127.0.0.1:{self.port}/3"
        self.start()

    def start(self) -> None:
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--requirepass", PASSWORD]
        self.process = subprocess.Popen(["redis-server", *options], cwd=self.folder, stdout=subprocess.DEVNULL)
        eventually(lambda: accepts(self.port), "Redis")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait(PATIENCE)

    def run(self, *command: str) -> str:
        client = ["redis-cli", "-h", "127.0.0.1", "-p", str(self.port), "-n", "3", "--no-auth-warning", "-a", PASSWORD]
        return subprocess.run([*client, *command], capture_output=True, text=True, check=True).stdout.strip()


class Balancer:
    """nginx as docs/cluster.md sets it up."""

    def __init__(self, folder: Path, addresses: list[str]) -> None:
        folder.mkdir(parents=True)
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.sessions: list[Session] = []
        servers = " ".join(f"server {address};" for address in addresses)
        folders = " ".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid nginx.pid; events {{}}
            http {{
                access_log off; {folders}
                upstream vitrine {{ {servers} }}
                server {{
                    listen 127.0.0.1:{port};
                    location / {{
                        proxy_pass http://vitrine;
                        proxy_http_version 1.1;
                        set $vitrine_host $http_host;
                        if ($vitrine_host = "") {{ set $vitrine_host $host:$server_port; }}
                        proxy_set_header Host $vitrine_host;
                        proxy_connect_timeout 2s;
                    }}
                }}
            }}""")
        program = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin") or "nginx"
        self.process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"])
        eventually(lambda: accepts(port), "nginx")

    def request(self, method: str, path: str, body: Any = None, headers: dict[str, str] | None = None) -> Reply:
        return request(method, self.url + path, body, headers)

    def open(self, route: str = "/", headers: dict[str, str] | None = None) -> Session:
        self.sessions.append(Session(self.url, route, headers))
        return self.sessions[-1]

    def close(self) -> None:
        for session in self.sessions:
            session.close()
        self.process.terminate()
        self.process.wait(PATIENCE)


class Cluster:
    """The nodes are called a, b, c and so on."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.redis = Redis(folder / "redis")
        self.nodes: list[Server] = []
        self.balancer: Balancer | None = None
        self.proxies: list[Proxy] = []

    def configured(self, config: str) -> str:
        return f'{config}\ncluster: {{redis: "{self.redis.url}"}}\n'

    def add(self, config: str) -> Server:
        """Starts a node on exactly that configuration."""
        name = chr(ord("a") + len(self.nodes))
        self.nodes.append(Server(self.folder / name, config, ENV | {"VITRINE_NODE": name}))
        return self.nodes[-1].start()

    def add_behind_proxy(self, config: str) -> tuple[Server, Proxy]:
        """Starts a node that reaches Redis through a proxy of its own."""
        address = f"127.0.0.1:{self.redis.port}"
        self.proxies.append(proxy := Proxy(address))
        return self.add(self.configured(config).replace(address, proxy.url.removeprefix("http://"))), proxy

    def start(self, config: str, count: int = 3) -> list[Server]:
        for _ in range(count):
            self.add(self.configured(config))
        self.settle()
        return list(self.nodes)

    def balance(self) -> Balancer:
        self.balancer = Balancer(self.folder / "nginx", [node.address for node in self.nodes])
        return self.balancer

    @property
    def running(self) -> list[Server]:
        return [node for node in self.nodes if node.process]

    def settle(self) -> None:
        """Waits until each running node has caught up and knows of all the others."""
        eventually(lambda: all(nodes_seen_by(node) == len(self.running) for node in self.running), "the nodes to meet")

    def stop_redis(self) -> None:
        self.redis.kill()
        eventually(lambda: all(nodes_seen_by(node) == 0 for node in self.running), "the nodes to miss Redis")

    def close(self) -> None:
        try:
            if self.balancer:
                self.balancer.close()
            for node in self.running:
                assert node.process
                node.process.send_signal(signal.SIGCONT)
            for node in self.nodes:
                node.close()
        finally:
            for proxy in self.proxies:
                proxy.close()
            self.redis.kill()
            for node in self.running:
                node.stop(signal.SIGKILL)


def metric(node: Server, name: str) -> float:
    lines = node.request("GET", "/metrics", headers=ADMIN).body.decode().splitlines()
    return next(float(line.split()[-1]) for line in lines if line.startswith(f"vitrine_{name} "))


def nodes_seen_by(node: Server) -> float:
    return metric(node, "nodes")
