"""The dashboard as an outside program uses it: that of docs/extending.md, and one that tries the rest."""

import gzip
import json
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import quote

import jsonschema
import pytest
import yaml
from playwright.sync_api import expect
from support.access import ADMIN, ENV, HASH, PASSWORD, bearer, share, sign_in
from support.extending import BUILD, Embedding, compile_program, write_files
from support.manual import examples
from support.programs import output_of
from support.pushing import push
from support.server import CHECKOUT, Server, environment
from support.web import PATIENCE, eventually

PAGE = CHECKOUT / "docs/extending.md"
# A paragraph that starts with a file's name, and the code below it.
FILES = dict(re.findall(r"^`([\w/]+\.\w+)`[^\n]*:\n\n```\w+\n(.*?)^```", PAGE.read_text(), re.MULTILINE | re.DOTALL))
STOCK_FILES = [
    "Sources/Types/HTTP/HTTPSource.swift",
    *(f"Sources/Types/{name}/*.swift" for name in ("Feed", "File", "Command", "Server", "SSE")),
    *(f"Widgets/Types/{name}/*.swift" for name in ("Gauge", "Bars", "Clock", "Weather", "Button", "Blank")),
    "Alerts/Notifiers/*/*.swift",
]
ODD_VIEWS = {
    'it\'s a "view" \\(1) $HOME #?%.js': b"document.documentElement.dataset.odd = 'loaded';",
    "-n/größe/日本語.css": b"html { --odd: loaded; }\n" * 20,
    "every byte.png": bytes(range(256)),
    "empty.txt": b"",
}
UNSERVED = {".secret": b"hidden", ".git/config": b"hidden", "Screen.swift": b"// Source.\n"}
ACCESS = f"""
access:
  viewing: %s
  users:
    ada: {{password-hash: "{HASH}", role: admin}}
    vic: {{password-hash: "{HASH}"}}
    oli: {{password-hash: "{HASH}", groups: [ops]}}
  tokens: {{probe: {{secret: read-secret, read: true}}, ci: {{secret: push-secret, push: ["*"]}}}}
"""
BOARDS = (
    "boards: [{id: lobby, widgets: [{id: a, type: number}]}, {id: vault, %s widgets: [{id: secret, type: number}]}]"
)
TABS = ["everyone", "people", "ops", "root"]


@pytest.fixture(scope="module")
def embedding(tmp_path_factory):
    views = {Path(name).name: code.encode() for name, code in FILES.items() if "/Views/" in name}
    odd = ODD_VIEWS | UNSERVED
    return Embedding(tmp_path_factory.mktemp("embedding"), {"Wall": views, "Odd": odd, "Changing": {"a.js": b"one"}})


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    return tmp_path_factory.mktemp("programs")


@pytest.fixture(scope="module")
def wall(programs, embedding):
    """The page's program."""
    write_files(programs, {"main.swift": FILES["Sources/wall/main.swift"].encode()})
    return compile_program(programs / "wall", [programs / "main.swift", embedding.source("Wall")])


@pytest.fixture(scope="module")
def extended(programs, embedding):
    # The stock files do not import the module that they are in, so this one does for all.
    doors = "@_exported import VitrineDashboard\n" + examples(PAGE, "swift")[2]
    write_files(programs, {"Doors.swift": doors.encode()})
    stock = [sorted(CHECKOUT.glob(f"Sources/Dashboard/Vitrine{pattern}")) for pattern in STOCK_FILES]
    assert all(stock)
    own = [Path(__file__).parent / "extended/main.swift", programs / "Doors.swift", embedding.source("Odd")]
    return compile_program(programs / "extended", own + sum(stock, []))


@pytest.fixture
def launch(tmp_path):
    server = Server(tmp_path, env=dict(ENV))

    def start(program, config, **env):
        server.env |= env
        server.configure(config)
        return server.start(program)

    yield start
    server.close()


@pytest.fixture
def run(tmp_path):
    def command(program, *arguments, config="boards: []", **env):
        (tmp_path / "vitrine.yaml").write_text(config)
        return subprocess.run(
            [program, "--offline", *arguments],
            cwd=tmp_path,
            env=environment(tmp_path, env),
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    return command


class Battery:
    """Stands in for the kernel's folder. `config` is the page's, with this and a pager that listens."""

    def __init__(self, folder, pager):
        self.folder = folder
        self.charge(80)
        text = FILES["vitrine.yaml"].replace("/sys/class/power_supply/BAT0", str(folder))
        self.config = text.replace("http://127.0.0.1:9000/page", pager.url)

    def charge(self, percent):
        (self.folder / "next").write_text(f"{percent}\n")
        (self.folder / "next").replace(self.folder / "capacity")


@pytest.fixture
def battery(tmp_path, webhook):
    return Battery(tmp_path, webhook)


def test_the_program_is_short_and_has_one_import():
    program = FILES["Sources/wall/main.swift"]
    assert len([line for line in program.splitlines() if line]) <= 30
    assert re.findall(r"^import (\w+)", program, re.MULTILINE) == ["VitrineDashboard"]


def test_as_a_dependency_it_has_the_pages_products_and_finds_every_header(tmp_path):
    checkout = tmp_path / ".build/checkouts/vitrine"
    shutil.copytree(CHECKOUT / "Sources/System", checkout / "Sources/System")
    shutil.copy(CHECKOUT / "Package.swift", checkout)
    manifest = json.loads(output_of("swift", "package", "dump-package", cwd=checkout))
    wanted = set(re.findall(r'name: "(\w+)", package: "vitrine"', FILES["Package.swift"]))
    assert len(wanted) == 2 and wanted <= {product["name"] for product in manifest["products"]}
    libraries = [target for target in manifest["targets"] if target["type"] == "system"]
    assert "CVitrineXML" in [target["name"] for target in libraries]
    for target in libraries:
        flags = output_of("pkg-config", "--cflags", target["pkgConfig"]).split() if target.get("pkgConfig") else []
        output_of("clang", "-E", "-o", tmp_path / "header", *flags, checkout / target["path"] / "shim.h")


def test_check_and_the_schema_know_its_keys(wall, run):
    config = FILES["vitrine.yaml"]
    assert run(wall, "check", config=config).stdout == "vitrine.yaml is valid.\n"
    schema = json.loads(run(wall, "schema").stdout)
    jsonschema.validate(yaml.safe_load(config), schema)
    for right, wrong in [("count: 10", "count: 99"), ("device:", "devise:"), ("url:", "address:")]:
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(yaml.safe_load(config.replace(right, wrong)), schema)
    assert 'type: "cells" is not valid' in run(BUILD / "vitrine", "check", config=config).stderr


def test_bad_keys_are_reported_with_their_positions(wall, run):
    config = FILES["vitrine.yaml"].replace("count: 10", "count: 99").replace("device:", "devise:")
    result = run(wall, "check", config=config.replace("type: pager", "type: pagr"))
    assert result.returncode == 1
    assert result.stderr.splitlines()[:3] == [
        'vitrine.yaml:2:19: type: "pagr" is not valid: did you mean "pager"?',
        'vitrine.yaml:9:16: count: "99" is not valid: expected a whole number from 1 to 20',
        'vitrine.yaml:13:33: unknown key "devise"; did you mean "device"?',
    ]


def test_fetch_and_notify_use_its_types(wall, run, battery, webhook):
    assert json.loads(run(wall, "fetch", "ups", config=battery.config).stdout) == {"value": 80}
    assert run(wall, "notify", "on-call", config=battery.config).returncode == 0
    assert webhook.taken == [{"page": "A test from Vitrine"}]


@pytest.mark.parametrize("route", ["/", "/kiosk/all", "/embed/rack"])
def test_its_widget_is_drawn_and_judged(wall, launch, battery, page, route):
    page.goto(launch(wall, battery.config).url + route)
    card = page.locator('[data-scene="widget:ups"]')
    expect(card.locator(".figure")).to_have_text("80%")
    expect(card.locator(".cells-row span")).to_have_count(10)
    expect(card.locator(".full")).to_have_count(8)
    expect(card.locator(".cells-row")).to_have_css("display", "flex")
    battery.charge(12)
    expect(card.locator(".full")).to_have_count(2)
    expect(card).to_have_attribute("data-level", "critical")


def test_its_widget_has_a_figure_for_each_series_and_a_larger_view(wall, launch, page):
    server = launch(wall, "boards: [{id: b, widgets: [{id: all, type: cells, label: name, value: value, size: 3x2}]}]")
    push(server, "all", {"items": [{"name": "left", "value": 20}, {"name": "right", "value": 60}]})
    page.goto(server.url)
    expect(page.locator(".each .figure")).to_have_text(["20", "60"])
    expect(page.locator(".full")).to_have_count(1 + 3)
    page.get_by_role("link", name="All").click()
    expect(page.locator(".widget-detail .each .figure")).to_have_text(["20", "60"])


def test_an_alert_reaches_its_notifier_with_nobody_looking(wall, launch, battery, webhook):
    server = launch(wall, battery.config)
    battery.charge(12)
    assert eventually(lambda: webhook.taken) == [{"page": "UPS is critical: 12%"}]
    assert server.request("GET", "/api/widgets/ups/data?format=csv").body.decode().split()[-1] == "value,12,0,100"
    history = eventually(lambda: server.request("GET", "/api/widgets/ups/history").json["series"])
    assert history[0]["points"]


def test_its_widget_ages_once_its_source_fails(wall, launch, battery):
    session = launch(wall, battery.config.replace("count: 10", "stale-after: 2s")).open()
    session.widget("ups")
    (battery.folder / "capacity").unlink()
    state = session.output("widget:ups", "state", lambda state: state["health"]["stale"] and state["health"]["error"])
    assert (state["data"]["value"], state["health"]["level"]) == (80, "unknown")
    assert "capacity cannot be read" in state["health"]["error"]


def test_its_tab_shows_once_signed_in(wall, launch, battery, page):
    page.goto(launch(wall, battery.config + ACCESS % "open").url + "/power")
    page.get_by_label("Name").fill("vic")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Hello, vic")).to_be_visible()
    battery.charge(55)
    expect(page.get_by_text("The UPS is at 55%.")).to_be_visible()
    expect(page.get_by_role("link", name="Power")).to_be_visible()


def display(server):
    route = server.request("POST", "/api/displays", {"name": "tv", "playlist": "all"}, ADMIN).json["startRoute"]
    return bearer(route.partition("key=")[2])


@pytest.mark.parametrize("viewing", ["open", "login"])
def test_a_tab_opens_only_to_its_audience(extended, launch, viewing):
    server = launch(extended, BOARDS % "" + ACCESS % viewing)
    if_open = ["everyone"] if viewing == "open" else []
    visitors = [
        ({}, if_open, "login"),
        (bearer("push-secret"), if_open, "login"),
        (bearer("read-secret"), ["everyone"], "login"),
        (display(server), ["everyone"], "login"),
        (bearer(share(server, board="lobby")["key"]), [], "embed"),
        (sign_in(server, "vic"), ["everyone", "people"], "notFound"),
        (sign_in(server, "oli"), ["everyone", "people", "ops"], "notFound"),
        (sign_in(server, "ada"), TABS, None),
    ]
    for headers, allowed, otherwise in visitors:
        for tab in TABS:
            for route, kind in [(f"/{tab}", "visit"), (f"/{tab}/deeper", "below")]:
                kinds = server.open(route, headers).kinds
                assert kind in kinds if tab in allowed else otherwise in kinds and not {"visit", "below"} & set(kinds)
        home = server.open("/", headers)
        if "tabs" in home.kinds:
            assert [tab["id"] for tab in home.output("tabs", "tabs") if tab["id"] in TABS] == allowed
            for tab in set(TABS) - set(allowed):
                assert home.post({"scene": home.scene_id("tabs"), "name": "select", "value": tab}).status == 400


def test_no_kiosk_shows_a_tab(extended, launch):
    server = launch(extended, BOARDS % "")
    assert server.open("/kiosk/all").kinds[0] == "kiosk"
    assert "visit" not in server.open("/kiosk/people", ADMIN).kinds
    tv = display(server)
    assert server.request("POST", "/api/displays/tv/commands", {"show": "/everyone"}, ADMIN).status == 400
    assert server.request("POST", "/api/displays/tv/commands", {"show": "/boards/vault"}, ADMIN).status == 204
    assert "visit" not in server.open("/kiosk", tv).kinds


def test_a_tab_ends_with_the_right_to_it(extended, launch):
    config = BOARDS % "" + ACCESS % "login"
    server = launch(extended, config)
    session = server.open("/ops", sign_in(server, "oli"))
    assert session.output("visit", "groups") == ["ops"]
    server.configure(config.replace("[ops]", "[sales]"))
    session.until(lambda: "visit" not in session.kinds)
    assert "ops" not in [tab["id"] for tab in session.output("tabs", "tabs")]


def test_a_tab_learns_nothing_of_a_hidden_widget(extended, launch):
    server = launch(extended, BOARDS % "" + ACCESS % "open")
    push(server, "secret", 7)
    stranger, member = server.open("/everyone"), server.open("/everyone", sign_in(server, "oli"))
    assert stranger.output("visit", "secret") == 7
    server.configure(BOARDS % "allow: [ops]," + ACCESS % "open")
    stranger.output("visit", "secret", lambda value: value is None)
    push(server, "secret", 8)
    member.output("visit", "secret", lambda value: value == 8)
    assert server.open("/everyone").output("visit", "secret") is None


def test_a_board_and_a_tab_may_share_an_id(extended, launch):
    session = launch(extended, "boards: [{id: everyone, widgets: [{id: a, type: number}]}]").open("/everyone")
    assert session.kinds == ["tabs", "visit"]
    session.send(None, "navigate", "/boards/everyone")
    assert "board" in session.kinds


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ({"SOURCE": "HTTP"}, 'the source type "HTTP" is one of Vitrine\'s own; choose another.'),
        ({"WIDGET": "gauge"}, 'the widget type "gauge" is one of Vitrine\'s own; choose another.'),
        ({"NOTIFIER": "slack"}, 'the notifier type "slack" is one of Vitrine\'s own; choose another.'),
        ({"SOURCE": "twin,twin"}, 'the source type "twin" is given twice.'),
        ({"TAB": "ops"}, 'the tab id "ops" is given twice.'),
        ({"TAB": "a/b"}, 'the tab id "a/b" is not valid; use up to 64 of'),
    ],
)
def test_a_name_that_is_taken_or_wrong_is_refused(extended, run, names, message):
    result = run(extended, "check", **names)
    assert result.returncode == 1
    assert result.stderr.startswith(f"vitrine: {message}")


def test_no_tab_can_take_a_stock_route_and_no_widget_a_stock_view(extended, launch, run):
    routes = launch(extended, "boards: []").request("GET", "/api/routes", headers=ADMIN).json
    roots = {path.split("/")[1] for path in routes["pages"] + [route["path"] for route in routes["api"]]}
    assert {"api", "kiosk", *TABS} <= roots
    for root in roots - {"", *TABS}:
        assert "one of Vitrine's own" in run(extended, "check", TAB=root).stderr, root
    scripts = "".join(file.read_text() for file in CHECKOUT.glob("Public/**/*.js"))
    kinds = set(re.findall(r'^defineScene\("(\w+)"', scripts, re.MULTILINE))
    assert "login" in kinds
    for kind in kinds:
        assert "one of Vitrine's own" in run(extended, "check", WIDGET=kind).stderr, kind


def test_stock_types_that_are_compiled_outside_work_as_they_do_inside(extended, launch, tmp_path, webhook):
    (tmp_path / "data.csv").write_text("name,value\nfan,93\n")
    widget = "{id: %s, type: %s, value: 0.value, critical: '> 90', notify: %s, source: {type: %s, path: data.csv}}"
    server = launch(
        extended,
        f"""
        notifiers: {{a: {{type: webhook, url: "{webhook.url}"}}, b: {{type: our-webhook, url: "{webhook.url}"}}}}
        boards:
          - id: main
            widgets:
              - {widget % ("inside", "gauge", "a", "file")}
              - {widget % ("outside", "our-gauge", "b", "our-file")}
        """,
    )
    session = server.open()
    assert session.widget("outside")["data"] == session.widget("inside")["data"]
    assert webhook.states(2) == ["raised", "raised"]
    assert {(body["widget"], body["value"]) for body in webhook.taken} == {("inside", 93), ("outside", 93)}


def test_stock_sources_that_are_compiled_outside_run_programs_and_stay_offline(extended, run):
    sources = """
sources: {near: {type: our-command, command: [echo, '{"a": 1}']}, far: {type: our-http, url: "http://example.com"}}
boards: []"""
    assert json.loads(run(extended, "fetch", "near", config=sources).stdout) == {"a": 1}
    assert "runs offline" in run(extended, "fetch", "far", config=sources).stderr


def test_parts_that_never_answer_are_given_up(extended, run):
    config = "sources: {s: {type: silent, timeout: 10ms}}\nnotifiers: {n: {type: silent, timeout: 10ms}}\nboards: []"
    assert run(extended, "fetch", "s", config=config).stderr == "vitrine: s: The source gave no value within 10 ms.\n"
    assert run(extended, "notify", "n", config=config).stderr == "vitrine: n: It gave no answer within 1020 ms.\n"


def test_the_pages_own_presenter_judges_and_exports_its_rows(extended, launch):
    server = launch(extended, "boards: [{id: b, widgets: [{id: doors, type: doors, notify: []}]}]")
    push(server, "doors", {"items": [{"name": "Front", "open": False}, {"name": "Back", "open": True}]})
    state = server.open().widget("doors")
    assert (state["data"], state["health"]["level"]) == ({"open": ["Back"]}, "critical")
    (alert,) = eventually(lambda: server.request("GET", "/api/alerts").json)
    assert alert["row"] == "Back"
    table = server.request("GET", "/api/widgets/doors/data?format=csv").body.decode("utf-8-sig")
    assert table.split() == ["name,open", "Front,false", "Back,true"]


def test_the_larger_view_draws_any_widgets_measures(extended, launch):
    source = "{type: command, command: [echo, '[1, 2, 3]']}"
    server = launch(extended, f"boards: [{{id: b, widgets: [{{id: t, type: tally, source: {source}}}]}}]")
    session = server.open("/boards/b/t")
    assert session.output("widgetDetail", "chart", bool)["series"] == ["value"]
    assert session.output("widgetDetail", "points", bool)[-1][1] == 3


@pytest.mark.parametrize("place", ["embedded", "folder"])
def test_views_of_any_name_and_content_are_served(extended, launch, tmp_path, page, place):
    write_files(tmp_path / "Own", ODD_VIEWS | UNSERVED)
    server = launch(extended, "boards: []", **({"VIEWS": "Own"} if place == "folder" else {}))
    for name, content in ODD_VIEWS.items():
        reply = server.request("GET", f"/assets/app/{quote(name)}", headers={"Accept-Encoding": "gzip"})
        is_gzipped = reply.headers["Content-Encoding"] == "gzip"
        assert is_gzipped == (place == "embedded" and name.endswith(".css"))
        assert (reply.status, gzip.decompress(reply.body) if is_gzipped else reply.body) == (200, content)
    assert {server.request("GET", f"/assets/app/{name}").status for name in UNSERVED} == {404}
    page.goto(server.url)
    expect(page.locator("html")).to_have_attribute("data-odd", "loaded")
    expect(page.locator("html")).to_have_css("--odd", "loaded")


def test_a_missing_folder_of_views_is_named(extended, run):
    result = run(extended, "--listen", "127.0.0.1:0", VIEWS="Nowhere")
    assert (result.returncode, 'Cannot read the folder of views "Nowhere"' in result.stderr) == (1, True)


def test_the_plugin_warns_of_nothing_and_follows_changes(embedding):
    assert "warning" not in embedding.log
    (embedding.views("Changing") / "a.js").unlink()
    write_files(embedding.views("Changing"), {"b.js": b"two"})
    embedding.build()
    assert re.findall(r'content: "(\w*)', embedding.source("Changing").read_text()) == ["dHdv"]
