"""A reverse proxy that fails in the ways that real ones and real networks do."""

import contextlib
import select
import socket
import socketserver
import threading

BAD_GATEWAY = (
    b"HTTP/1.1 502 Bad Gateway\r\nContent-Type: text/html\r\nContent-Length: 4\r\nConnection: close\r\n\r\n<hr>"
)


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, target: str) -> None:
        super().__init__(("127.0.0.1", 0), Relay)
        host, port = target.split(":")
        self.target = host, int(port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.clients: set[socket.socket] = set()
        self.is_down = False
        self.is_silent = False
        self.held_text: bytes | None = None
        self.is_holding = False
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def go_down(self) -> None:
        """Cuts every connection, and answers new ones with 502."""
        self.is_down = True
        self.cut()

    def go_silent(self) -> None:
        """Keeps connections open, and loses whatever is sent on them."""
        self.is_silent = True

    def hold(self, text: bytes) -> None:
        """Holds up a connection on which a client sends that text, until `released` is set."""
        self.held_text = text

    def recover(self) -> None:
        if self.is_silent:
            self.cut()
        self.is_down = self.is_silent = False

    def cut(self) -> None:
        for client in list(self.clients):
            with contextlib.suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.released.set()
        self.shutdown()
        self.cut()
        self.server_close()


class Relay(socketserver.BaseRequestHandler):
    server: Proxy

    def handle(self) -> None:
        self.server.clients.add(self.request)
        with contextlib.suppress(OSError), socket.create_connection(self.server.target) as target:
            self.relay(self.request, target)
        self.server.clients.discard(self.request)

    def relay(self, client: socket.socket, target: socket.socket) -> None:
        while True:
            source = select.select([client, target], [], [])[0][0]
            if not (data := source.recv(65536)):
                return
            if self.server.is_down:
                if source is client:
                    client.sendall(BAD_GATEWAY)
                return
            if source is client and self.server.held_text and self.server.held_text in data:
                self.server.is_holding = True
                self.server.released.wait()
            if not self.server.is_silent:
                (target if source is client else client).sendall(data)
