"""A chart that has followed its Prometheus through thick and thin equals a fresh one, in its figures and its pixels."""

import json
import math
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect
from support.board import widget
from support.web import eventually

PAINTED = """(element) => {
    const { plot } = element, { canvas, context } = plot.surface;
    const pixels = () => context.getImageData(0, 0, canvas.width, canvas.height).data.filter((_, n) => n % 4 === 3);
    const shifted = pixels();
    plot.surface.paint(plot.picture, 0, Infinity);
    const fresh = pixels();
    const differing = fresh.filter((alpha, n) => Math.abs(alpha - shifted[n]) > 96).length;
    return { inked: fresh.filter(Boolean).length, differing };
}"""


class Prometheus(ThreadingHTTPServer):
    """`series` has a function of the time for each name, which gives None where there is no sample."""

    is_down = False

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.series = {"a": lambda t: 50 + 40 * math.sin(t / 20), "b": lambda t: 1 / 3 + t % 7}
        self.lengths = []

    def at(self, moment):
        return {name: figure(moment) for name, figure in sorted(self.series.items())}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        asked = dict(parse_qsl(urlsplit(self.path).query))
        times = range(int(asked["start"]), int(asked["end"]) + 1)
        self.server.lengths.append(len(times))
        result = [
            {"metric": {"name": name}, "values": values}
            for name, figure in sorted(self.server.series.items())
            if (values := [[t, repr(figure(t))] for t in times if figure(t) is not None])
        ]
        self.send_response(503 if self.server.is_down else 200)
        self.end_headers()
        self.wfile.write(json.dumps({"status": "success", "data": {"resultType": "matrix", "result": result}}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def prometheus():
    with Prometheus() as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_chart_built_by_appending_equals_a_fresh_one(board, page, prometheus):
    url = f"http://127.0.0.1:{prometheus.server_port}"
    source = {
        "type": "prometheus",
        "url": url,
        "query": "q",
        "range": "5m",
        "step": "1s",
        "every": "1s",
        "legend": "{{name}}",
    }
    chart = board.open({}, widget("chart", size="4x2", source=source, min=0, max=100))
    plot = chart.locator(".chart-plot")

    def shown():
        return plot.evaluate("({ plot: { picture } }) => picture && [picture.data.series, picture.rows]") or [[], []]

    def is_true_after(moment):
        names, rows = shown()
        if len(rows) != 301 or rows[-1][0] < moment * 1000 or names != sorted(prometheus.series):
            return False
        truth = [list(prometheus.at(row[0] // 1000).values()) for row in rows]
        return all(row[1:] == pytest.approx(own, abs=1e-3) for row, own in zip(rows, truth, strict=True))

    def expect_the_truth(after):
        now = time.time()
        eventually(lambda: is_true_after(now + 1), after)
        pixels = plot.evaluate(PAINTED)
        assert pixels["inked"] > 1000 and pixels["differing"] == 0, after

    expect_the_truth("the first points")
    expect_the_truth("new points")
    assert min(prometheus.lengths) < 45

    start, old = int(time.time()), dict(prometheus.series)
    prometheus.series["a"] = lambda t: 99 if t == start - 10 else old["a"](t)
    expect_the_truth("a late sample")
    prometheus.series["b"] = lambda t: old["b"](t) if t < start else None
    expect_the_truth("a series that stops")
    prometheus.series["aa"] = lambda t: 70 if t > start else None
    expect_the_truth("a new series")
    del prometheus.series["b"]
    expect_the_truth("a series whose past is gone")

    prometheus.is_down = True
    expect(chart.get_by_text("503")).to_be_visible()
    prometheus.is_down = False
    expect_the_truth("a failed fetch")

    page.evaluate("dispatchEvent(new Event('online'))")
    expect_the_truth("a reconnection")
