"""What `allow` keeps hidden across nodes, for imported dashboards, and from tokens that push."""

from contextlib import closing

from support.access import ADMIN, ENV, bearer
from support.company import boards_of
from support.grafana import dashboard, panel, save
from support.server import Server
from support.web import eventually

RESTRICTED = "boards: [{id: lobby}, {id: revenue, allow: [finance], widgets: [{id: takings, type: number}]}]"


def test_a_node_withholds_what_only_others_know_to_be_restricted(cluster):
    (first,) = cluster.start(RESTRICTED, count=1)
    assert first.request("POST", "/widgets/takings", 777, ADMIN).status == 204
    second = cluster.add(cluster.configured("boards: [{id: lobby}]"))
    cluster.settle()
    assert second.request("GET", "/api/widgets/takings", headers=ADMIN).json["value"] == 777
    assert second.request("GET", "/api/widgets/takings").status == 404
    assert boards_of(second, {}) == ["lobby"]


def test_a_dashboard_gets_the_allow_of_the_deepest_path_that_leads_to_it(tmp_path):
    server = Server(
        tmp_path,
        """
        access:
          tokens: {fin: {secret: fin, read: true, groups: [finance]}, hr: {secret: hr, read: true, groups: [hr]}}
        grafana:
          prometheus: {url: "http://127.0.0.1:9"}
          dashboards:
            - all
            - {path: money/, allow: finance}
            - {path: money/pay.json, allow: hr}
            - {id: far, url: "http://127.0.0.1:9/far", allow: hr}
        """,
        ENV,
    )
    for path in ("all/ops", "money/pay", "money/sales"):
        save(tmp_path / f"{path}.json", dashboard(panel("gauge", "up")))
    (tmp_path / "all/linked").symlink_to("../money")
    try:
        server.start()
        seen = [boards_of(server, headers) for headers in ({}, bearer("fin"), bearer("hr"))]
        assert seen == [["ops"], ["sales", "ops"], ["pay", "ops", "far"]]
    finally:
        server.close()


def test_a_restricted_dashboard_takes_no_open_ones_id_and_is_not_opened_by_a_new_name(tmp_path):
    paths = "[all, {path: all/finance, allow: finance}]"
    server = Server(tmp_path, f"grafana: {{prometheus: {{url: 'http://127.0.0.1:9'}}, dashboards: {paths}}}", ENV)
    for path in ("all/shop", "all/finance/shop"):
        save(tmp_path / f"{path}.json", dashboard(panel("gauge", "up")))
    with closing(server.start()):
        assert (boards_of(server, {}), boards_of(server, ADMIN)[:2]) == (["shop"], ["finance-shop", "shop"])
        (tmp_path / "all/finance").rename(tmp_path / "all/money")
        eventually(lambda: "would protect nothing" in server.log)
        assert boards_of(server, {}) == ["shop"]


def test_a_token_that_pushes_cannot_clear_the_past_of_a_hidden_source(serve):
    widget = "{id: takings, type: number, source: {type: command, command: [echo, '7'], every: 1h}}"
    tokens = "access: {tokens: {ci: {secret: ci, push: ['*']}}}"
    server = serve(f"{tokens}\nboards: [{{id: revenue, allow: [], widgets: [{widget}]}}]", ENV)

    def past():
        return server.request("GET", "/api/widgets/takings/history", headers=ADMIN).json["series"]

    before = eventually(past)
    for method in ("POST", "DELETE"):
        assert server.request(method, "/widgets/takings", 1, bearer("ci")).status == 204
    assert past() == before
