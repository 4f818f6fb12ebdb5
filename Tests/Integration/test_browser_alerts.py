"""The Alerts tab on a phone, a check's own screen, and a status page."""

import pytest
from playwright.sync_api import expect
from support.access import ADMIN_TOKEN, ENV, share, sign_in
from support.pushing import push

CONFIG = """
notifiers: {hook: {type: webhook, url: "%s"}}
boards:
  - id: ops
    widgets:
      - {id: sites, type: status, notify: hook, style: rows, size: 4x3}
"""
NAME = "<b>Shop</b> & a-very-long-name-" + "x" * 60


def report(server, *down):
    rows = [(NAME, "Public"), ("Database", "Storage"), ("API", "Public")]
    checks = [{"name": name, "group": group, "up": name not in down, "latency": 12} for name, group in rows]
    push(server, "sites", {"checks": [check | {"detail": None if check["up"] else "Refused"} for check in checks]})


@pytest.fixture
def server(serve, webhook):
    return serve(CONFIG % webhook.url, ENV)


def test_an_admin_on_a_phone_acknowledges_and_silences(server, webhook, new_page):
    page = new_page(viewport={"width": 360, "height": 740}, extra_http_headers=sign_in(server, "", ADMIN_TOKEN))
    page.goto(server.url)
    page.get_by_role("link", name="Alerts").click()
    expect(page.get_by_text("No open alerts")).to_be_visible()
    report(server, NAME, "Database")
    shop, database = (page.locator("li.card", has_text=f"Sites: {name}") for name in (NAME, "Database"))
    expect(shop).to_contain_text("Down. Refused")
    assert page.locator(".alerts").evaluate("list => list.scrollWidth <= list.clientWidth")
    assert shop.get_by_role("button", name="Acknowledge").bounding_box()["height"] >= 43

    shop.get_by_role("button", name="Acknowledge").click()
    expect(shop).to_contain_text("Acknowledged by admin")
    database.get_by_role("button", name="Silence").click()
    expect(page.get_by_label("Only Database")).to_be_checked()
    page.get_by_label("Reason").fill("Moving racks")
    page.get_by_role("dialog").get_by_role("button", name="Silence").click()
    expect(database).to_contain_text("Silenced: Moving racks")
    page.get_by_role("link", name="Ops").click()
    expect(page.locator(".widget-badges")).to_contain_text("Silenced")
    page.get_by_role("link", name="Alerts").click()

    webhook.status = 500
    report(server)
    expect(page.locator("li.past")).to_have_count(2)
    expect(page.locator("li.past").first).to_contain_text("It was down. Refused")
    expect(page.get_by_role("alert")).to_contain_text("The notifier hook is failing")
    expect(page.get_by_role("link", name="Alerts: not sent")).to_be_visible()
    page.get_by_role("button", name="End now").click()
    expect(page.get_by_role("heading", name="Silences")).to_be_hidden()


def test_a_row_opens_its_own_screen(server, page):
    for down in ([], [NAME], [], []):
        report(server, *down)
    page.goto(server.url)
    page.locator(".checks > li", has_text="Shop").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(NAME)
    page.reload()
    expect(page.locator(".check-figures dd")).to_have_text(["12 ms", "75%", "75%", "75%"])
    expect(page.locator(".check-outages li")).to_contain_text("Refused")
    page.get_by_role("button", name="7 days").click()
    expect(page.locator(".check-detail .chart-y").first).to_be_visible()


def test_a_share_link_is_a_status_page(server, page):
    report(server, "Database")
    page.goto(share(server, board="ops")["url"])
    expect(page.locator(".checks > li")).to_contain_text(["1 down", "Public", "Shop", "API", "Storage", "Database"])
    expect(page.locator(".checks a[href]")).to_have_count(0)
    report(server)
    expect(page.locator(".check-total")).to_contain_text("Everything is up")
