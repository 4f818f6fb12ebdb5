"""Buttons and the Audit tab, as people use them."""

import re

from playwright.sync_api import expect
from support.access import ADMIN, ENV, HASH, PASSWORD
from support.web import eventually

CONFIG = f"""
access:
  users:
    olga: {{password-hash: "{HASH}", groups: [ops]}}
    ada: {{password-hash: "{HASH}", role: admin}}
actions:
  deploy:
    {{title: Deploy, type: command, allow: [ops], confirm: It takes a minute.,
     command: [sh, -c, "until [ -e go ]; do sleep 0.02; done; echo '<b>v7</b> is live'"]}}
  restart: {{title: Restart, type: command, command: [sh, -c, 'echo "$1" >> restarted', sh, $name], allow: [ops]}}
  purge: {{title: Purge, type: command, command: [sh, -c, "echo disk is read-only >&2; exit 1"]}}
x-restart: &restart {{action: restart, variables: {{name: unit}}}}
boards:
  - id: ops
    widgets:
      - {{id: release, type: button, action: deploy}}
      - {{id: cache, type: button, action: purge}}
      - {{id: table, type: table, key: name, actions: [*restart, purge]}}
      - {{id: list, type: list, actions: *restart}}
      - {{id: checks, type: status, actions: *restart, notify: []}}
"""


def open_as(new_page, server, name):
    page = new_page()
    page.goto(server.url + "/login")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    return page


def card(page, id):
    return page.locator(f'[data-scene="widget:{id}"]')


def test_a_button_asks_first_and_runs_for_everyone_to_see(serve, new_page, page):
    server = serve(CONFIG, ENV)
    olga = open_as(new_page, server, "olga")
    page.goto(server.url)
    expect(card(page, "release").get_by_role("button")).to_be_disabled()
    expect(card(olga, "cache")).to_contain_text("You may not run this.")
    for choice in ("Cancel", "Run"):
        expect(card(page, "release").get_by_role("status")).to_be_empty()
        card(olga, "release").get_by_role("button", name="Deploy").press("Enter")
        expect(olga.get_by_role("button", name="Cancel")).to_be_focused()
        expect(olga.get_by_text("It takes a minute.")).to_be_visible()
        olga.get_by_role("button", name=choice).click()
    expect(card(page, "release")).to_contain_text("Running")
    expect(card(olga, "release").get_by_role("button")).to_be_disabled()
    (server.folder / "go").touch()
    expect(card(page, "release")).to_contain_text(re.compile("Done .* <b>v7</b> is live"))

    ada = open_as(new_page, server, "ada")
    card(ada, "cache").get_by_role("button").click()
    expect(card(page, "cache")).to_contain_text(re.compile("Failed .* with status 1: disk is read-only"))
    ada.get_by_role("link", name="Audit").click()
    expect(ada.get_by_role("listitem").first).to_contain_text("Failed purge")
    ada.get_by_label("Filter entries").fill("OLGA deploy")
    expect(ada.locator(".audit li")).to_contain_text(["Finished deploy", "Started deploy"])
    expect(ada.locator(".audit li")).to_have_count(2)


def test_rows_checks_and_alerts_have_buttons_for_those_who_may_press_them(serve, new_page, page):
    server = serve(CONFIG, ENV)
    for id in ("table", "list", "checks"):
        items = [{"name": name, "unit": f"{name}.{id}", "up": name == "api"} for name in ("api", "web")]
        server.request("POST", f"/widgets/{id}", {"items": items}, ADMIN)
    olga = open_as(new_page, server, "olga")
    page.goto(server.url)

    def restart(place, id):
        place.get_by_role("button", name="Restart").dblclick()
        expect(card(page, id)).to_contain_text("Done: Restart · web")
        eventually(lambda: (server.folder / "restarted").read_text().endswith(f"web.{id}\n"))
        expect(place.get_by_role("button", name="Restart")).to_be_enabled()

    restart(card(olga, "table").locator("tr", has_text="web"), "table")
    expect(card(olga, "table").get_by_role("button", name="Purge")).to_have_count(0)
    card(olga, "checks").get_by_role("link", name="web").click()
    restart(olga.locator(".check-detail"), "checks")
    olga.go_back()
    restart(card(olga, "list").locator("li", has_text="web"), "list")
    olga.get_by_role("link", name="Alerts").click()
    restart(olga.locator(".alert-list"), "checks")
    assert (server.folder / "restarted").read_text().split() == ["web.table", "web.checks", "web.list", "web.checks"]
    expect(page.get_by_role("button", name="Restart")).to_have_count(0)
