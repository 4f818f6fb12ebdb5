import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from support.apps import build_once
from support.board import Board
from support.cluster import Cluster
from support.fetching import Fetcher
from support.issuer import ScriptedIssuer
from support.outside import Outside, write_invented_data
from support.receivers import Webhook
from support.server import Server
from support.web import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


# A worker takes two files at the start, so the three slowest come first and the long build is never left for the end.
SLOWEST = ["package", "browser_kiosk", "library", "deploy_files", "limits", "resilience", "browser_layout"]


def pytest_collection_modifyitems(items):
    places = {f"test_{name}": place for place, name in enumerate(SLOWEST)}
    items.sort(key=lambda item: places.get(item.path.stem, len(places)))


@pytest.fixture
def serve(tmp_path):
    """Starts a server on a configuration, or on the starter. The test fails if it does not stop cleanly."""
    servers = []

    def start(config=None, env=None):
        servers.append(Server(tmp_path / f"server-{len(servers)}", config, env))
        return servers[-1].start()

    yield start
    for server in servers:
        server.close()


@pytest.fixture(scope="session")
def apps(tmp_path_factory):
    """The manual's programs and the tests' own apps, built once for all of a run's workers."""
    own = tmp_path_factory.getbasetemp()
    return build_once((own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "library")


@pytest.fixture
def launch(tmp_path):
    """Runs an app from an empty folder."""
    server = Server(tmp_path)
    yield server.start
    server.close()


@pytest.fixture
def fetch(tmp_path):
    return Fetcher(tmp_path)


@pytest.fixture
def cluster(tmp_path):
    """A Redis, for which the test starts nodes."""
    cluster = Cluster(tmp_path / "cluster")
    yield cluster
    cluster.close()


@pytest.fixture
def webhook():
    receiver = Webhook()
    yield receiver
    receiver.close()


@pytest.fixture
def issuer():
    stand_in = ScriptedIssuer()
    yield stand_in
    stand_in.close()


@pytest.fixture
def outside(tmp_path):
    """GitHub and jsonplaceholder, with invented data."""
    stand_in = Outside(write_invented_data(tmp_path / "outside"))
    yield stand_in
    stand_in.close()


@pytest.fixture
def recorded_outside():
    """The same, with recorded replies."""
    if "VITRINE_RECORDINGS" not in os.environ:
        pytest.skip("VITRINE_RECORDINGS names no folder of recordings")
    stand_in = Outside(Path(os.environ["VITRINE_RECORDINGS"]))
    yield stand_in
    stand_in.close()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # Chromium may look up no name, so a page can reach nothing but loopback.
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*, EXCLUDE localhost"
        yield playwright.chromium.launch(executable_path="/usr/bin/chromium", args=[only_loopback])


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser of its own. The test fails on a script error or a breach of the page's policy."""
    contexts, faults = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**({"locale": "en-GB", "timezone_id": "UTC"} | options)))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def board(serve, page, tmp_path):
    return Board(serve, page, tmp_path / "data.json")


@pytest.fixture
def sheet(serve, page, tmp_path):
    return Board(serve, page, tmp_path / "data.csv")
