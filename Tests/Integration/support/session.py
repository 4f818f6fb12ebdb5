"""A live session over a real socket, as `curl` would hold one."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from .web import PATIENCE, Reply, connect, request


@dataclass
class Event:
    name: str | None
    id: str | None
    data: Any


class EventStream:
    def __init__(self, url: str, headers: dict[str, str] | None = None) -> None:
        self.connection, target = connect(url)
        self.connection.request("GET", target, headers=headers or {})
        self.reply = self.connection.getresponse()
        assert self.reply.status == 200, self.reply.read()

    def next(self) -> Event | None:
        """The next event, or None once the stream has ended."""
        fields: dict[str, str] = {}
        while line := self.reply.readline():
            name, _, value = line.decode().rstrip("\n").partition(": ")
            fields[name] = value
            if line == b"\n" and "data" in fields:
                return Event(fields.get("event"), fields.get("id"), json.loads(fields["data"]))
        return None

    def close(self) -> None:
        self.reply.close()
        self.connection.close()


class Session:
    """Keeps what the events have said. Scenes are named by id, or by kind for the topmost of that kind."""

    def __init__(self, url: str, route: str, headers: dict[str, str] | None = None) -> None:
        self.url = url
        self.headers = headers or {}
        self.stream = EventStream(f"{url}/live?route={quote(route, safe='')}", headers)
        self.events: list[Event] = []
        self.scenes: list[dict[str, Any]] = []
        self.outputs: dict[tuple[str, str], Any] = {}
        self.id = self.route = self.last_event_id = ""
        self.sent = 0
        self.acked = 0
        self.until(lambda: self.route)

    @property
    def kinds(self) -> list[str]:
        """Without the account control, which every tab bar has."""
        return [scene["kind"] for scene in self.scenes if scene["kind"] != "account"]

    def scene_id(self, scene: str) -> str:
        return next((s["id"] for s in reversed(self.scenes) if scene in (s["id"], s["kind"])), scene)

    def until(self, condition: Callable[[], Any]) -> None:
        """Reads events until the condition holds."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting; the last events were {self.events[-5:]}"
            event = self.stream.next()
            assert event, f"the stream ended; the last events were {self.events[-5:]}"
            self.receive(event)

    def output(self, scene: str, name: str, accept: Callable[[Any], Any] = lambda _: True) -> Any:
        """Waits until the Output has a value that is accepted, and returns it."""

        def key() -> tuple[str, str]:
            return self.scene_id(scene), name

        self.until(lambda: key() in self.outputs and accept(self.outputs[key()]))
        return self.outputs[key()]

    def widget(self, id: str, phase: str = "ready") -> Any:
        """Waits until the widget is in that phase, and returns its state."""
        return self.output(f"widget:{id}", "state", lambda state: state["phase"] == phase)

    def post(self, body: Any) -> Reply:
        return request("POST", f"{self.url}/live/{self.id}", body, self.headers)

    def send(self, scene: str | None, name: str, value: Any = None) -> None:
        """Sends an Input that must be accepted, and reads on until its ack."""
        self.sent += 1
        reply = self.post({"scene": scene and self.scene_id(scene), "name": name, "value": value, "seq": self.sent})
        assert reply.status == 204, reply.body
        self.until(lambda: self.acked >= self.sent)

    def close(self) -> None:
        self.stream.close()

    def receive(self, event: Event) -> None:
        self.events.append(event)
        self.last_event_id = event.id or self.last_event_id
        data = event.data
        if event.name == "hello":
            self.id = data["session"]
        elif event.name == "navigation":
            self.route, self.scenes = data["route"], data["scenes"]
            ids = {scene["id"] for scene in self.scenes}
            self.outputs = {key: value for key, value in self.outputs.items() if key[0] in ids}
        elif event.name == "output":
            self.outputs[data["scene"], data["name"]] = data["value"]
        elif event.name == "append":
            key = data["scene"], data["name"]
            self.outputs[key] = (self.outputs[key] + data["value"])[-data["keep"] :]
        elif event.name == "ack":
            self.acked = data["seq"]
