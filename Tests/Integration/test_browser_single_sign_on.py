"""Signing in as a person does, through others' providers and proxies."""

import shutil

import pytest
from playwright.sync_api import expect
from support.access import ENV, PASSWORD
from support.company import company
from support.fronts import Wiki, nginx
from support.providers import JSON, glewlwyd, oauth2_proxy, provider_mock
from support.server import CHECKOUT
from support.web import free_port, request

DEEP_LINK = "/wall/boards/revenue?var-region=south"
BEHIND_NGINX = "base-path: /wall, trusted-proxies: [127.0.0.1]"
FIONA = {"preferred_username": "fiona", "email": "fiona@example.com", "email_verified": True, "groups": ["finance"]}


def oidc(issuer, keys=""):
    client = "client-id: wall, client-secret: the-secret"
    return f'oidc: {{issuer: "{issuer}", {client}, renew-every: 1s, title: Acme, {keys}}}'


def authorise(page, subject):
    page.get_by_placeholder("sub").fill(subject)
    page.get_by_role("button", name="Authorize").click()


def test_through_glewlwyd_under_a_base_path(serve, browser, tmp_path):
    # Its own pages log errors, which the usual fixture would hold against ours.
    with glewlwyd(tmp_path / "glewlwyd") as provider, browser.new_context(locale="en") as context:
        server = serve(company(oidc(provider.issuer, "scopes: []"), "base-path: /wall"), ENV)
        provider.add_client("the-secret", f"{server.url}/wall/login/oidc/callback")
        provider.set_user("fiona", ["finance"], is_new=True)
        page = context.new_page()
        page.goto(server.url + DEEP_LINK)
        page.get_by_role("link", name="Continue with Acme").click()
        page.locator("#username").fill("fiona")
        page.locator("#password").fill(PASSWORD)
        page.locator("#loginbut").click()
        page.get_by_role("button", name="Continue").first.click()
        expect(page.get_by_text("Ninety in the south")).to_be_visible()
        assert page.url == server.url + DEEP_LINK
        expect(page.locator(".account")).to_contain_text("Fiona")

        provider.set_user("fiona", ["ops"])
        expect(page.get_by_text("Page not found")).to_be_visible()
        provider.call("DELETE", "user/fiona")
        expect(page.get_by_role("link", name="Continue with Acme")).to_be_visible()


def test_through_authlib_behind_nginx_with_https(serve, new_page, tmp_path):
    with provider_mock(tmp_path / "provider", {"u-1": FIONA}) as issuer:
        server = serve(company(oidc(issuer, "allow-domains: [example.com]"), BEHIND_NGINX), ENV)
        with nginx(server, tmp_path, tls=True) as origin:
            page = new_page(ignore_https_errors=True)
            page.goto(origin + DEEP_LINK)
            page.get_by_role("link", name="Continue with Acme").click()
            authorise(page, "eve@example.org")
            expect(page.get_by_role("alert")).to_contain_text("eve@example.org may not sign in here")
            assert page.locator(".login img").bounding_box()["height"] < 60
            page.get_by_role("link", name="Try again").click()
            page.get_by_role("link", name="Continue with Acme").click()
            authorise(page, "u-1")
            expect(page.get_by_text("Ninety in the south")).to_be_visible()
            assert page.url == origin + DEEP_LINK
            ours = [cookie for cookie in page.context.cookies() if cookie["name"] == "vitrine"]
            assert [(cookie["secure"], cookie["httpOnly"], cookie["path"]) for cookie in ours] == [
                (True, True, "/wall")
            ]

            request("PUT", f"{issuer}/users/u-1", FIONA | {"groups": ["platform"]}, JSON)
            expect(page.get_by_role("link", name="Audit")).to_be_visible()
            page.get_by_role("button", name="Sign out").click()
            expect(page.get_by_role("link", name="Continue with Acme")).to_be_visible()


@pytest.mark.skipif(not shutil.which("oauth2-proxy"), reason="oauth2-proxy is not installed")
def test_through_nginx_with_auth_request(serve, new_page, tmp_path):
    server = serve(company("proxy: {user-header: Remote-User, groups-header: Remote-Groups}", BEHIND_NGINX), ENV)
    port, users = free_port(), {"u-1": FIONA, "u-2": {"email": "carl@example.org", "email_verified": True}}
    with (
        provider_mock(tmp_path / "provider", users) as issuer,
        oauth2_proxy(tmp_path / "oauth2-proxy", issuer, f"http://127.0.0.1:{port}") as address,
    ):
        shipped = (CHECKOUT / "deploy/nginx-auth.conf").read_text().replace("127.0.0.1:4180", address)
        with nginx(server, tmp_path, shipped=shipped, port=port) as origin:
            fiona, carl = new_page(), new_page(extra_http_headers={"Remote-User": "x", "Remote-Groups": "platform"})
            for page, subject in [(fiona, "u-1"), (carl, "u-2")]:
                page.goto(origin + DEEP_LINK)
                authorise(page, subject)
            expect(fiona.get_by_text("Ninety in the south")).to_be_visible()
            expect(fiona.locator(".account")).to_have_text("fiona@example.com", use_inner_text=True)
            fiona.get_by_role("link", name="Lobby").click()
            expect(fiona.get_by_text("Ahoy")).to_be_visible()
            expect(carl.get_by_text("Page not found")).to_be_visible()


def test_only_a_named_sites_page_can_read(serve, page):
    named, other = Wiki(), Wiki()
    tokens = "tokens: {report: {secret: read-secret, read: true, groups: [finance]}}"
    server = serve(company(tokens, f'cors-origins: ["{named.origin}"]'), ENV)
    read = """url => fetch(url, {headers: {Authorization: "Bearer read-secret"}})
        .then(reply => reply.body.getReader().read())
        .then(({value}) => new TextDecoder().decode(value), () => "refused")"""
    for site, expected in [(named, '"id":"takings"'), (other, "refused")]:
        page.goto(site.framing())
        assert expected in page.evaluate(read, f"{server.url}/events?ids=takings")
        site.shutdown()
