"""Puts a server under strain: caps on its memory and descriptors, and clients that work on bare sockets."""

import http.client
import re
import resource
import selectors
import socket
import struct
from collections.abc import Iterable
from pathlib import Path

from .pushing import push
from .server import Server
from .session import Session
from .web import PATIENCE, Reply

MIB = 1 << 20


def process_id(server: Server) -> int:
    assert server.process, "the server is not running"
    return server.process.pid


def memory(server: Server, kind: str = "RssAnon") -> int:
    """A figure of /proc/PID/status, in bytes."""
    found = re.search(rf"^{kind}:\s*(\d+) kB", Path(f"/proc/{process_id(server)}/status").read_text(), re.MULTILINE)
    assert found, f"the server ended: {server.log}"
    return int(found[1]) * 1024


def cap_memory(server: Server, room: int) -> None:
    """The server dies if it grows by more than this."""
    cap = memory(server, "VmData") + room
    resource.prlimit(process_id(server), resource.RLIMIT_DATA, (cap, resource.RLIM_INFINITY))


def descriptors(server: Server) -> int:
    return len(list(Path(f"/proc/{process_id(server)}/fd").iterdir()))


class Bystander:
    """A viewer of the widget `pulse`, whom nothing that others do may disturb."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.session: Session = server.open("/boards/calm")
        self.beats = 0

    def carries_on(self) -> None:
        self.beats += 1
        assert push(self.server, "pulse", self.beats).status == 204
        self.session.output("widget:pulse", "state", lambda state: (state["data"] or {}).get("value") == self.beats)


def dial(server: Server, data: bytes = b"") -> socket.socket:
    """Connects and sends. Closing the socket resets the connection, which frees its port at once."""
    peer = socket.socket()
    peer.settimeout(PATIENCE)
    peer.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    peer.connect(("127.0.0.1", int(server.address.rpartition(":")[2])))
    peer.sendall(data)
    return peer


def head(line: str, *fields: str) -> bytes:
    return "\r\n".join([f"{line} HTTP/1.1", "Host: localhost", *fields, "", ""]).encode("latin-1")


def reply_on(peer: socket.socket) -> Reply:
    with http.client.HTTPResponse(peer) as reply:
        reply.begin()
        return Reply(reply.status, reply.headers, reply.read())


def read_until(peer: socket.socket, words: bytes) -> bytes:
    received = b""
    while words not in received:
        more = peer.recv(1 << 16)
        assert more, f"the connection ended after {received[-300:]!r}"
        received += more
    return received


def answered(peers: Iterable[socket.socket], patience: float = 0) -> list[socket.socket]:
    """Those that have something to read."""
    with selectors.PollSelector() as selector:
        by_descriptor = {selector.register(peer, selectors.EVENT_READ).fd: peer for peer in peers}
        return [by_descriptor[key.fd] for key, _ in selector.select(patience)]


def close_all(peers: Iterable[socket.socket]) -> None:
    for peer in peers:
        peer.close()
