"""OpenID Connect, against an issuer that can be made to lie, to fail and to change its mind."""

import html
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl, urlsplit

import pytest
from joserfc.jwk import OctKey, RSAKey
from support.access import ADMIN, ENV, bearer, sign_in
from support.company import boards_of, company
from support.issuer import CLIENT_SECRET, Trip, cookie_of, encoded, signed, single_sign_on
from support.web import eventually

FINANCE = ["lobby", "revenue"]


def config(issuer, keys="", server="", secret=CLIENT_SECRET):
    return company(f'oidc: {{issuer: "{issuer.url}", client-id: wall, client-secret: "{secret}", {keys}}}', server)


def refusal(reply):
    assert "vitrine=" not in str(reply.headers)
    return reply.status, html.unescape(re.search(r'role="alert">(.*)</p>', reply.body.decode())[1])


def audit(server):
    return server.request("GET", "/api/audit", headers=ADMIN).json


def test_a_person_gets_their_groups_boards_and_keeps_them_across_a_restart(serve, issuer):
    issuer.metadata["scopes_supported"] = ["openid", "groups", "offline_access"]
    server = serve(config(issuer, "parameters: {hd: example.com}"), ENV)
    cookie = single_sign_on(server)
    (asked,) = issuer.codes.values()
    assert (asked["scope"], asked["hd"]) == ("openid profile email groups offline_access", "example.com")
    assert server.open("/", cookie).output("account", "name") == "fiona"
    server.stop()
    assert boards_of(server.start(), cookie) == FINANCE
    entry = audit(server)[0]
    assert [entry[key] for key in ("what", "who", "via", "subject")] == ["sign-in", "fiona", "oidc", "u-1"]


def test_a_token_that_does_not_hold_is_refused_with_its_cause(serve, issuer):
    server = serve(config(issuer), ENV)
    stranger = RSAKey.generate_key(2048)

    def changed(**changes):
        return lambda claims: issuer.sign({k: v for k, v in (claims | changes).items() if v is not None})

    def unsigned(algorithm):
        return lambda claims: (
            ".".join(encoded(json.dumps(part).encode()) for part in ({"alg": algorithm}, claims)) + "."
        )

    def tampered(claims):
        header, _, signature = issuer.sign(claims).split(".")
        return f"{header}.{encoded(json.dumps(claims | {'groups': ['platform']}).encode())}.{signature}"

    public = OctKey.import_key(issuer.key.as_dict(private=False)["n"])
    refused = []
    for mint, cause in [
        (changed(exp=int(time.time()) - 5), "has expired"),
        (changed(exp=None), "does not say when it expires"),
        (changed(nbf=int(time.time()) + 3600), "is not valid yet"),
        (changed(aud="other"), "is for another client"),
        (changed(aud=["wall", "other"], azp="other"), "is for another client"),
        (changed(iss="https://other.example"), "is from another issuer"),
        (changed(nonce="other"), "nonce is wrong"),
        (changed(nonce=None), "nonce is wrong"),
        (changed(sub=""), "names nobody"),
        (unsigned("none"), "is not signed"),
        (unsigned("RS256"), "is not signed"),
        (tampered, "signature that none of the issuer's keys made"),
        (lambda claims: signed(claims, stranger, "RS256", issuer.kid), "signature that none of the issuer's keys made"),
        (lambda claims: signed(claims, public, "HS256", issuer.kid), 'algorithm "HS256", which is not accepted'),
        (lambda _: "a.b", "is not a signed JSON Web Token"),
    ]:
        issuer.mint = mint
        status, message = refusal(Trip.begin(server).end(server))
        assert status == 403 and message.startswith("The ID token ") and cause in message
        refused.insert(0, ("sign-in-refused", message))
    # A refusal does not wait to be stored.
    eventually(lambda: len(audit(server)) >= len(refused))
    assert [(entry["what"], entry["detail"]) for entry in audit(server)] == refused
    issuer.mint = changed(aud=["other", "wall"])
    assert boards_of(server, single_sign_on(server)) == FINANCE


def test_a_reply_is_good_once_and_only_in_the_browser_that_asked(serve, issuer):
    server = serve(config(issuer), ENV)
    trip, other = Trip.begin(server), Trip.begin(server)
    for cookie in ({}, other.cookie):
        status, message = refusal(Trip(trip.callback, cookie).end(server))
        assert status == 400 and "no sign-in that this browser has begun" in message
    # Another's code, with one's own state and cookie.
    stolen = re.sub(r"code=\w+", re.search(r"code=\w+", trip.callback)[0], other.callback)
    assert "invalid_grant" in refusal(Trip(stolen, other.cookie).end(server))[1]

    cookie = cookie_of(trip.end(server))
    assert server.request("POST", "/logout", headers=cookie).status == 204
    server.stop()
    server.start()
    for again in (trip, Trip(trip.callback, {})):
        assert refusal(again.end(server)) == (
            400,
            "This reply of the issuer's has been used already, and is good only once.",
        )


def test_a_person_returns_to_what_they_asked_for_on_this_site_only(serve, issuer):
    server = serve(config(issuer, server="base-path: /wall"), ENV)
    for asked, landing in [
        ("/boards/revenue?var-region=south", "/wall/boards/revenue?var-region=south"),
        ("https://elsewhere.example/", "/wall/"),
        ("//elsewhere.example/", "/wall/elsewhere.example"),
        ("/\\elsewhere.example", "/wall/%5Celsewhere.example"),
        ("/../x\r\nSet-Cookie: a=b", "/wall/...../x%0D%0ASet-Cookie%3A%20a%3Db"),
        ("/login/oidc", "/wall/"),
        ("/" + "é" * 1000, "/wall/"),
    ]:
        trip = Trip.begin(server, asked)
        assert trip.callback.startswith("/wall/login/oidc/callback?")
        assert trip.end(server).headers["Location"] == landing


def test_a_sign_in_moves_to_the_public_address_before_it_begins(serve, issuer):
    server = serve(config(issuer, server="public-url: https://wall.example.com"), ENV)
    first = server.request("GET", "/login/oidc?next=/alerts").headers["Location"]
    assert first.startswith("https://wall.example.com/login/oidc?next=%2Falerts")
    second = server.request("GET", first.removeprefix("https://wall.example.com")).headers["Location"]
    assert dict(parse_qsl(urlsplit(second).query))["redirect_uri"] == "https://wall.example.com/login/oidc/callback"


def test_keys_may_rotate_and_the_secret_may_go_into_the_form(serve, issuer):
    issuer.metadata["token_endpoint_auth_methods_supported"] = ["client_secret_post"]
    server = serve(config(issuer), ENV)
    for algorithm in ("RS256", "RS256", "ES256", "PS384"):
        issuer.rotate(algorithm)
        assert boards_of(server, single_sign_on(server)) == FINANCE


@pytest.mark.parametrize(
    ("claim", "in_token", "in_user_info"),
    [
        ("realm_access.roles", {"realm_access": {"roles": ["ops"]}}, {}),
        ("https://example.com/groups", {"https://example.com/groups": "ops"}, {}),
        ("roles", {}, {"roles": ["ops", 7]}),
    ],
)
def test_groups_come_from_the_named_claim_or_else_from_user_info(serve, issuer, claim, in_token, in_user_info):
    issuer.claims |= in_token
    issuer.user_info = in_user_info
    server = serve(config(issuer, f'groups-claim: "{claim}"'), ENV)
    assert boards_of(server, single_sign_on(server)) == ["lobby", "ops"]
    issuer.user_info = {"sub": "u-2", "roles": ["platform"]}
    assert refusal(Trip.begin(server).end(server)) == (403, "The issuer has answered for another person.")


def test_only_those_groups_and_verified_domains_may_sign_in(serve, issuer):
    server = serve(config(issuer, "allow: [staff], allow-domains: [Example.com]"), ENV)
    cookie = None
    for claims, is_admitted in [
        ({}, False),
        ({"email": "a@example.com"}, False),
        ({"email": "a@example.com", "email_verified": False}, False),
        ({"email": "a@example.com.evil.example", "email_verified": True}, False),
        ({"email": "a@example.com@evil.example", "email_verified": True}, False),
        ({"email": "a@notexample.com", "email_verified": True}, False),
        ({"groups": ["staff"]}, True),
        ({"email": "A@EXAMPLE.com", "email_verified": "true"}, True),
    ]:
        issuer.claims = {"sub": "u-1"} | claims
        reply = Trip.begin(server).end(server)
        if is_admitted:
            cookie = cookie_of(reply)
        else:
            assert refusal(reply)[0] == 403 and "may not sign in here" in refusal(reply)[1]
    session = server.open("/", cookie)
    server.configure(config(issuer, "allow: [staff]"))
    session.until(lambda: session.kinds == ["login"])


def test_what_is_wrong_with_the_issuer_is_said(serve, issuer):
    server = serve(config(issuer, secret="wrong"), ENV)
    for metadata, cause in [
        ({"issuer": "https://other.example"}, 'The issuer calls itself "https://other.example"'),
        ({"token_endpoint": "http://other.example/token"}, "has no https address in token_endpoint"),
    ]:
        issuer.metadata = metadata
        status, message = refusal(server.request("GET", "/login/oidc"))
        assert status == 502 and cause in message
    issuer.metadata = {}
    assert "Check client-id and client-secret" in refusal(Trip.begin(server).end(server))[1]
    trip = Trip.begin(server)
    trip.callback = re.sub(r"code=\w+", "error=access_denied&error_description=<b>No", trip.callback)
    assert b"<b>" not in (reply := trip.end(server)).body
    assert refusal(reply) == (403, "The issuer has not signed you in (access_denied: <b>No).")


def test_leaving_a_group_reaches_an_open_page_and_a_refusal_ends_the_sign_in(serve, issuer):
    server = serve(config(issuer, "renew-every: 1s"), ENV)
    cookie = single_sign_on(server)
    session = server.open("/boards/revenue", cookie)
    session.widget("takings")
    del issuer.claims["groups"]
    session.until(lambda: "notFound" in session.kinds)
    assert boards_of(server, cookie) == ["lobby"]

    issuer.status = 503
    eventually(lambda: issuer.outages >= 2)
    assert boards_of(server, cookie) == ["lobby"]
    assert boards_of(server, sign_in(server, "fiona")) == ["lobby"]
    issuer.refresh_tokens.clear()
    issuer.status = None
    session.until(lambda: session.kinds == ["login"])
    assert boards_of(server, cookie) == 401
    eventually(lambda: audit(server)[0]["what"] == "sign-in-ended")
    assert server.log.count("Sign-ins cannot be renewed") == 1


def test_without_a_refresh_token_a_sign_in_lasts_as_long_as_its_access_token(serve, issuer):
    issuer.gives_refresh_tokens = False
    issuer.user_info = {"groups": ["ops"]}
    server = serve(config(issuer, "renew-every: 1s"), ENV)
    cookie = single_sign_on(server)
    eventually(lambda: boards_of(server, cookie) == ["lobby", "ops"])
    issuer.access_tokens.clear()
    eventually(lambda: boards_of(server, cookie) == 401)


def test_namesakes_share_neither_groups_nor_sessions(serve, issuer):
    server = serve(config(issuer), ENV)
    of_issuer, local = single_sign_on(server), sign_in(server, "fiona")
    assert (boards_of(server, of_issuer), boards_of(server, local)) == (FINANCE, ["lobby"])
    session = server.open("/", of_issuer)
    assert server.request("POST", f"/live/{session.id}", {"name": "back"}, local).status == 403
    assert server.request("POST", "/logout", headers=local).status == 204
    assert boards_of(server, of_issuer) == FINANCE
    assert boards_of(server, bearer(next(iter(issuer.access_tokens)))) == 401


def test_no_token_is_stored_or_logged(serve, issuer):
    server = serve(config(issuer), ENV)
    key = single_sign_on(server)["Cookie"].partition(".")[2]
    entries = json.dumps(audit(server))
    server.stop()
    kept = b"".join(path.read_bytes() for path in server.folder.rglob("*") if path.is_file() and path.suffix != ".yaml")
    assert b"fiona" in kept
    for secret in (key, CLIENT_SECRET, *issuer.refresh_tokens, *issuer.access_tokens, *issuer.codes):
        assert secret.encode() not in kept and secret not in entries


def test_any_node_finishes_a_sign_in_and_one_renews_it(cluster, issuer):
    a, b = cluster.start(config(issuer, "renew-every: 1s"), count=2)
    host = {"Host": "localhost"}
    trip = Trip.begin(a, headers=host)
    with ThreadPoolExecutor() as pool:
        replies = sorted(pool.map(trip.end, (a, b)), key=lambda reply: reply.status)
    assert "used already" in refusal(replies[1])[1]
    cookies = [cookie_of(replies[0]), cookie_of(Trip.begin(a, headers=host).end(b))]
    issuer.claims["groups"] = ["ops"]
    eventually(lambda: all(boards_of(node, cookie) == ["lobby", "ops"] for node in (a, b) for cookie in cookies))
    eventually(lambda: issuer.renewals >= 6)
    assert issuer.reuses == 0


def test_a_second_sign_in_in_one_browser_ends_the_first(serve, issuer):
    server = serve(config(issuer), ENV)
    first, trip = single_sign_on(server), Trip.begin(server)
    second = cookie_of(Trip(trip.callback, {"Cookie": f"{first['Cookie']}; {trip.cookie['Cookie']}"}).end(server))
    assert (boards_of(server, first), boards_of(server, second)) == (401, FINANCE)
