"""Times a server's loop from a process of its own, so that no work of the load's is taken for a stall.

    probe.py PORT healthz|continue

It prints an empty line when it is ready, reads the server's process id, and asks until its input ends. Then it prints
the longest wait as JSON. Timing begins with the server's first answer.
"""

import json
import os
import select
import socket
import struct
import sys
import time
from collections.abc import Iterator
from pathlib import Path

REST = 0.002
HEALTHZ = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
ANNOUNCEMENT = b"POST /healthz HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1\r\nExpect: 100-continue\r\n\r\n"


class Dismissed(Exception):
    pass


class Probe:
    def __init__(self, port: int) -> None:
        self.port = port
        self.schedule: Path | None = None

    def wait(self, *peers: socket.socket, seconds: float | None = None) -> None:
        ready, _, _ = select.select([0, *(peer.fileno() for peer in peers)], [], [], seconds)
        if 0 in ready:
            if not (line := os.read(0, 64)):
                raise Dismissed
            self.schedule = Path(f"/proc/{int(line)}/task/{int(line)}/schedstat")

    def running_time(self) -> float | None:
        """Of the server's main thread. It tells a busy loop from one that was blocked or had no core."""
        try:
            return int(self.schedule.read_text().split()[0]) / 1e9 if self.schedule else None
        except OSError:
            return None

    def connect(self) -> socket.socket:
        peer = socket.create_connection(("127.0.0.1", self.port))
        # A reset frees the port at once.
        peer.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        return peer

    def first_connection(self) -> socket.socket:
        while True:
            try:
                return self.connect()
            except ConnectionRefusedError:
                self.wait(seconds=REST)

    def ask(self, peer: socket.socket, question: bytes, statuses: tuple[bytes, ...], ending: bytes) -> None:
        peer.sendall(question)
        reply = b""
        while ending not in reply:
            self.wait(peer)
            if select.select([peer], [], [], 0)[0]:
                reply += (more := peer.recv(4096))
                if not more or not reply.removeprefix(b"HTTP/1.1 ").startswith(statuses):
                    raise ConnectionError(f"the server answered {reply[:100]!r}")

    def healthz(self) -> Iterator[None]:
        peer = self.first_connection()
        while True:
            self.ask(peer, HEALTHZ, (b"200",), b"ok\n")
            yield

    def continues(self) -> Iterator[None]:
        """A node asks Redis before any answer but "100 Continue", which takes nothing but a turn of its loop."""
        peer = self.first_connection()
        while True:
            # Opened ahead, so that being accepted is not part of the next wait.
            following = self.connect()
            # After a very long stall the connection's time is up, which is an answer too.
            self.ask(peer, ANNOUNCEMENT, (b"100", b"408"), b"\r\n\r\n")
            yield
            peer.close()
            peer = following


def main() -> None:
    probe = Probe(int(sys.argv[1]))
    exchanges = {"healthz": probe.healthz, "continue": probe.continues}[sys.argv[2]]()
    result: dict[str, float | str | None] = {}
    longest = 0.0
    print(flush=True)
    try:
        next(exchanges)
        result["first_answer"] = time.monotonic()
        while True:
            ran, start = probe.running_time(), time.monotonic()
            try:
                next(exchanges)
            finally:
                # A question that is still open at the end counts too.
                if (waited := time.monotonic() - start) > longest:
                    longest, has_run = waited, probe.running_time()
                    busy = has_run - ran if has_run is not None and ran is not None else None
                    result |= {"seconds": waited, "start": start, "busy": busy}
            probe.wait(seconds=REST)
    except Dismissed:
        pass
    except OSError as error:
        result["error"] = str(error)
    print(json.dumps(result))


if __name__ == "__main__":
    main()
