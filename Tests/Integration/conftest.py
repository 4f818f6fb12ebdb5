import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from support.apps import build_once
from support.board import Board
from support.chromium import launch_chromium
from support.cluster import Cluster
from support.fetching import Fetcher
from support.issuer import ScriptedIssuer
from support.outside import Outside, write_invented_data
from support.packages import package_once
from support.receivers import Webhook
from support.server import Server
from support.web import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


# A worker takes two files at the start, so the three slowest come first and the long build is never left for the end.
SLOWEST = ["package", "browser_kiosk", "library", "deploy_files", "limits", "resilience", "browser_layout"]
# These would wait for that build.
LAST = ["archive", "service"]


def pytest_collection_modifyitems(items):
    places = {f"test_{name}": place for place, name in enumerate([*SLOWEST, "others", *LAST])}
    items.sort(key=lambda item: places.get(item.path.stem, len(SLOWEST)))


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
def common_folder(tmp_path_factory):
    """For what is built once for all of a run's workers."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session")
def apps(common_folder):
    """The manual's programs and the tests' own apps."""
    return build_once(common_folder / "library")


@pytest.fixture(scope="session")
def packages(common_folder):
    return package_once(common_folder / "packages")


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
        yield launch_chromium(playwright)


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
