"""`vitrine init` from what the user has: each file that it writes is served, and its figures are checked."""

from contextlib import closing

import pytest
from support.fleet import Fleet
from support.grafana import dashboard, panel, save
from support.server import Server, run
from support.tls import Site
from support.web import free_port


@pytest.fixture
def start(tmp_path):
    """Gives the data of every widget, by its title."""
    server = Server(tmp_path)

    def init(*arguments):
        result = server.run("init", *arguments)
        assert result.returncode == 0, result.stderr
        server.start()
        boards = [
            server.request("GET", f"/api/boards/{it['id']}").json for it in server.request("GET", "/api/boards").json
        ]
        widgets = {it["title"]: server.request("GET", it["data"]) for board in boards for it in board["widgets"]}
        assert {title: reply.body for title, reply in widgets.items() if reply.status != 200} == {}
        return {title: reply.json for title, reply in widgets.items()}

    yield init
    server.close()


def column(data, name):
    place = [it["name"] for it in data["columns"]].index(name)
    return [row[place] for row in data["rows"]]


def test_addresses_become_checks_whose_names_keep_no_secret(start):
    with closing(Site(None)) as site:
        closed = f"127.0.0.1:{free_port()}"
        secret = f"http://wall:hunter22@{site.address}/$health?key=hunter22"
        services = start(site.url, secret, site.url, site.address, f"http://{closed}/gone")["Services"]
    names = [site.address, f"{site.address}/$health", f"{site.address} (2)", f"{site.address} (3)", f"{closed}/gone"]
    assert column(services, "name") == names
    assert services["health"]["level"] == "critical"


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        (
            "day,visits,order id\n2026-03-03,30,7\n2026-03-01,10,8\n2026-03-02,20,9\n",
            {"Latest visits": ("value", [30]), "Visits": ("visits", [10, 20, 30])},
        ),
        (
            "day,shop,sold\n2026-03-01,North,1\n2026-03-01,South,2\n2026-03-02,North,3\n2026-03-02,South,4\n",
            {"Sold": ("South", [2, 4])},
        ),
        (
            "Datum;Stadt;Umsatz\n13.03.2026;Köln;1.200,50 €\n14.03.2026;Bonn;100,00 €\n15.03.2026;Köln;9,50 €\n"
            "Gesamt;;1.310,00 €\n",
            {"Total Umsatz": ("value", [1310]), "Total Umsatz by Stadt": ("value", [1210, 100])},
        ),
        (
            "team,cost ($),share\nRed,3,25%\nBlue,9,75%\n",
            {
                "Total cost ($)": ("value", [12]),
                "Cost ($) by team": ("value", [3, 9]),
                "Share by team": ("value", [25, 75]),
            },
        ),
        (
            "Date,Kind,Amount,Balance\n2026-03-01,Food,-5,95\n2026-03-01,Food,-10,85\n2026-03-02,Pay,50,135\n",
            {"Total Amount": ("value", [35]), "Total Amount by Kind": ("value", [-15, 50])},
        ),
        ("item,amount,currency\nCable,5,EUR\nBook,900,JPY\n", {"Amount by item": ("value", [5, 900])}),
        (
            "Time,Server ID,Ping\n2026-03-01 10:00,4018,10\n2026-03-01 11:00,4019,20\n2026-03-01 12:00,4018,30\n",
            {"Ping": ("4018", [10, None, 30])},
        ),
        ("year,people\n2024,5\n2025,8\n", {"Latest people": ("value", [8]), "People": ("people", [5, 8])}),
        ("name,desk\nAda,North\nBo,South\n", {}),
    ],
    ids=["series", "long", "dealings", "categories", "balance", "currencies", "owners", "years", "text"],
)
def test_a_sheet_gets_cards_that_suit_its_columns(start, tmp_path, text, figures):
    (tmp_path / "Q1 $ales.csv").write_text(text)
    cards = start("Q1 $ales.csv")
    assert len(cards.pop("Rows")["rows"]) == text.count("\n") - 1
    assert {title: (figures[title][0], column(data, figures[title][0])) for title, data in cards.items()} == figures


def test_dates_that_can_be_read_in_two_ways_are_not_guessed(tmp_path):
    (tmp_path / "sales.csv").write_text("day,sold\n01/02/2026,1\n01/03/2026,2\n")
    result = run(tmp_path, "init", "sales.csv")
    assert result.returncode == 0 and "date-order" in result.stderr
    assert "chart" not in (tmp_path / "vitrine.yaml").read_text()


def test_a_file_elsewhere_still_finds_the_sheet(tmp_path):
    (tmp_path / "wall").mkdir()
    (tmp_path / "sales.csv").write_text("shop,sold\nNorth,1\n")
    assert run(tmp_path, "init", "sales.csv", "--config", "wall/wall.yaml").returncode == 0
    assert run(tmp_path / "wall", "check", "--try", "wall.yaml").returncode == 0


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    with closing(Fleet(tmp_path_factory.mktemp("fleet"), {"node": ["alpha", "beta"]})) as fleet:
        fleet.await_samples()
        yield fleet


def test_a_prometheus_gets_cards_for_what_it_has(start, fleet):
    cards = start("--prometheus", fleet.url)
    assert "Probes" not in cards and "Network, in and out" not in cards
    assert (column(cards["Up"], "value"), column(cards["Down"], "value")) == ([2], [0])
    assert column(cards["Scraping"], "name") == ["node alpha", "node beta"]
    assert 0 < column(cards["Memory in use"], "alpha")[-1] < 100
    assert [title for title, data in cards.items() if not data["rows"]] == []


def test_a_folder_of_dashboards_is_played(start, fleet, tmp_path):
    save(tmp_path / "dashboards/node.json", dashboard(panel("stat", "sum(up)", title="Hosts")))
    assert column(start("dashboards", "--prometheus", fleet.url)["Hosts"], "value") == [2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["example.com"], "neither a file nor an address"),
        (["empty.csv"], "empty.csv"),
        (["either.csv"], "source: {type: file, path: either.csv}"),
        (["node.json"], "name it with --grafana"),
        (["."], "--prometheus URL"),
        (["--grafana", "absent", "--prometheus", "http://127.0.0.1:1"], "absent"),
        (["--prometheus", "localhost:9090"], "http://"),
        (["--prometheus", "http://127.0.0.1:1"], "refused"),
    ],
)
def test_what_cannot_work_is_named_and_nothing_is_written(tmp_path, arguments, cause):
    (tmp_path / "empty.csv").touch()
    (tmp_path / "either.csv").write_text("day;visits\n2026-03-13;1.200\n2026-03-14;1.500\n")
    save(tmp_path / "node.json", dashboard(panel("stat", "up")))
    result = run(tmp_path, "init", *arguments)
    assert result.returncode != 0 and cause in result.stderr, result.stderr
    assert not (tmp_path / "vitrine.yaml").exists()
