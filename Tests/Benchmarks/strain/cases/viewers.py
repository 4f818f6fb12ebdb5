"""Viewers who work on a large reading, and what that costs everyone else."""

import statistics
import threading
import time
from concurrent.futures import wait
from contextlib import closing
from functools import partial
from http.client import HTTPConnection

from benchmark import reading
from support.access import ADMIN
from support.session import Session
from support.web import PATIENCE, connect

from .. import orders, walls
from ..figures import LONGEST_PUSH_MS
from ..node import Json, Node
from ..orders import Question
from ..rig import Rig
from ..target import target
from ..viewing import wait_for_output
from ..watcher import Watcher

CROWD = 20
ASKING_SECONDS = 10
ANSWER_PATIENCE = 55
PUSH_INTERVAL = 0.02
PULSE = {"id": "pulse", "type": "number"}


def serve_table(rig: Rig, *others: Json, timed_as: str = "") -> Node:
    calm = {"id": "calm", "widgets": [PULSE, *others]}
    file = orders.write(rig.folder / "orders.csv")
    return rig.serve(walls.orders_wall(file, [walls.ORDERS_TABLE], calm), timed_as=timed_as)


def seat(node: Node, count: int) -> list[Session]:
    viewers = [node.open("/boards/orders") for _ in range(count)]
    for viewer in viewers:
        orders.wait_for_table(viewer)
    node.wait_until_idle()
    return viewers


def time_push(connection: HTTPConnection) -> float:
    """In seconds, and no more than PATIENCE."""
    start = time.monotonic()
    try:
        connection.request("POST", "/widgets/pulse", b"%f" % start, ADMIN)
        with connection.getresponse() as reply:
            # After that long the server itself gives up, with a 503.
            assert reply.status == 204 or time.monotonic() - start > PATIENCE - 1, reply.read()
            reply.read()
    except TimeoutError:
        connection.close()
    return time.monotonic() - start


def push_delays(node: Node, done: threading.Event) -> list[float]:
    """In milliseconds. Pushes that fell due while one waited count too, or a long wait would be just one sample."""
    delays: list[float] = []
    with closing(connect(node.url)[0]) as connection:
        while not done.is_set():
            waited = time_push(connection)
            delays += [(waited - due * PUSH_INTERVAL) * 1000 for due in range(int(waited / PUSH_INTERVAL) + 1)]
            done.wait(PUSH_INTERVAL - waited % PUSH_INTERVAL)
    return delays


def keep_asking(viewer: Session, place: int) -> list[tuple[Question, Json, float]]:
    answers: list[tuple[Question, Json, float]] = []
    end = time.monotonic() + ASKING_SECONDS
    while (start := time.monotonic()) < end:
        # The odd stride changes the column each time.
        question = Question.numbered(place + len(answers) * (CROWD + 1))
        answers.append((question, question.ask(viewer), time.monotonic() - start))
        time.sleep(max(start + 1 - time.monotonic(), 0))
    return answers


def crowd(rig: Rig) -> None:
    checks = walls.check_widgets(rig.cleanup.enter_context(target(rig.folder / "target")), 1, every=1)
    node = serve_table(rig, *checks, timed_as=f"{CROWD} viewers filter and sort")
    watcher = Watcher(rig, node, f"?ids={checks[0]['id']}")
    viewers = seat(node, CROWD)
    rig.begin("they ask")
    done, checked = threading.Event(), watcher.readings.total()
    pushing = rig.in_background(lambda: push_delays(node, done))
    asking = [rig.in_background(partial(keep_asking, viewer, place)) for place, viewer in enumerate(viewers)]
    answered, waiting = wait(asking, ANSWER_PATIENCE)
    done.set()
    delays = pushing.result()
    rig.note_stalls()

    remark = f"median {statistics.median(delays):,.1f}, worst {max(delays):,.0f}, of {len(delays):,}"
    p99 = statistics.quantiles(delays, n=100, method="inclusive")[98]
    rig.note("A push's p99 (ms)", p99, LONGEST_PUSH_MS, f"{remark}; each is given up after {PATIENCE} s")
    answers = [answer for viewer in answered for answer in viewer.result()]
    wrong = sum(not question.is_answered_by(page) for question, page, _ in answers)
    rig.note("Wrong answers", wrong, 0, f"of {len(answers)}")
    rig.note(f"Viewers still waiting after {ANSWER_PATIENCE} s", len(waiting), 0)
    if not waiting:
        rig.note("A viewer's longest wait (ms)", max(seconds for *_, seconds in answers) * 1000)
    watcher.note_alarms("The healthy check was down or failed")
    watcher.note_takeovers()
    assert watcher.alarms or watcher.readings.total() > checked, "the check was not made meanwhile"


def flips(rig: Rig) -> None:
    node = serve_table(rig, timed_as="a viewer flips 40 times")
    (viewer,) = seat(node, 1)
    rig.begin("flipping")
    # Only a viewer's own filter or sort makes work of showing the board.
    Question.numbered(0).pose(viewer)
    for board in ["calm", "orders"] * 40:
        viewer.send(None, "navigate", f"/boards/{board}")
    viewer.close()
    with closing(connect(node.url)[0]) as connection:
        waited = time_push(connection)
    rig.note("The next push (ms)", waited * 1000, LONGEST_PUSH_MS, "given up" if waited > PATIENCE - 1 else "")
    time.sleep(2)


def same_question(rig: Rig) -> None:
    """Each audience has a new server, so that neither gains from what the other has left in a cache."""
    question, costs = Question.numbered(0), {}
    for count in (1, 12):
        node = serve_table(rig)
        viewers = seat(node, count)
        before = node.cpu_ms
        asking = [rig.in_background(partial(question.ask, viewer)) for viewer in viewers]
        answered, waiting = wait(asking, ANSWER_PATIENCE)
        if not waiting:
            node.wait_until_idle()
        costs[count] = node.cpu_ms - before
        rig.retire(node)
        rig.note(f"Of {count}, still waiting after {ANSWER_PATIENCE} s", len(waiting), 0)
        assert all(question.is_answered_by(viewer.result()) for viewer in answered), "a viewer got a wrong answer"
    remark = f"{'over ' if waiting else ''}{costs[12]:,.0f} against {costs[1]:,.0f} ms"
    rig.note("CPU for 12 viewers who ask the same, against one (×)", costs[12] / costs[1], 1.5, remark)


def lookup(rig: Rig) -> None:
    (file := rig.folder / "orders.csv").write_text(reading.orders(100_000))
    widget = {"id": "find", "type": "lookup", "source": "orders", "key": "order", "found": "Found {order}"}
    viewer = rig.serve(walls.orders_wall(file, [widget]), timed_as="50 finds in 100,000 rows").open("/boards/orders")
    wait_for_output(viewer, "find", "countInfo", bool)
    rig.begin("finding")
    # The last rows, which a scan would reach last.
    keys = [f"ORD-{number}" for number in range(99_950, 100_000)]
    start = time.monotonic()
    reply = viewer.post([{"scene": "widget:find", "name": "find", "value": key} for key in keys])
    assert reply.status == 204, reply.body
    wait_for_output(viewer, "find", "found", lambda found: found == f"Found {keys[-1]}")
    rig.note("Until the last is found (ms)", (time.monotonic() - start) * 1000)
    time.sleep(2)
