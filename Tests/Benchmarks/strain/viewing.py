"""Reads a session for as long as a case allows, which may be longer than a test would wait."""

from collections.abc import Callable
from typing import Any

from support.session import Session


def read_event(viewer: Session) -> None:
    event = viewer.stream.next()
    assert event, "a viewer's stream ended"
    viewer.receive(event)
    # Hours of them would fill the memory.
    viewer.events.clear()


def wait_for_output(viewer: Session, widget: str, name: str, accept: Callable[[Any], object]) -> Any:
    key = f"widget:{widget}", name
    while key not in viewer.outputs or not accept(viewer.outputs[key]):
        read_event(viewer)
    return viewer.outputs[key]
