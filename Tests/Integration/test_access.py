"""Sign-ins, sessions, share links and the checks on where a request comes from, over real sockets."""

import time
from urllib.parse import quote

import pytest
from support.access import (
    ADMIN,
    ADMIN_TOKEN,
    ENV,
    PASSWORD,
    USERS,
    bearer,
    config,
    cookie_header,
    earn_claim,
    private_words,
    share,
    sign_in,
)
from support.server import run
from support.session import EventStream
from support.web import eventually

BACK = {"name": "back"}
TRUSTING = "{trusted-proxies: [127.0.0.0/8]}"


@pytest.fixture
def wall(serve):
    return serve(config(), ENV)


def drain(stream):
    """Reads to the stream's end. Pings would keep a stream that should have ended alive for ever."""
    for _ in range(20):
        if stream.next() is None:
            return
    raise AssertionError("the stream goes on")


def resumed(wall, session, headers):
    stream = EventStream(f"{wall.url}/live?poll=1", {"Last-Event-ID": session.last_event_id} | headers)
    return stream.next().data["session"] == session.id


def complaint(wall, name, password="wrong", headers=None):
    session = wall.open("/login", headers)
    session.send("login", "submit", {"username": name, "password": password})
    return session.output("login", "alertMessage", bool)


def test_the_password_command_makes_a_hash_that_signs_in(serve, tmp_path):
    made = run(tmp_path, "password", stdin="pässword 1\n").stdout.strip()
    assert made.startswith("$argon2id$")
    wall = serve(config(users=f"{{eve: {{password-hash: '{made}'}}}}"), ENV)
    assert "board" in wall.open("/", sign_in(wall, "eve", "pässword 1")).kinds
    assert run(tmp_path, "password", stdin="\n").returncode == 1


def test_a_session_is_anyones_until_its_claim_and_then_its_cookies(wall):
    session = wall.open("/boards/pay")
    claim = earn_claim(session, "vic")
    assert session.widget("salaries")["data"]["text"] == "Ninety"
    assert session.post(BACK).status == 204

    reply = wall.request("POST", "/claim", {"claim": claim})
    assert reply.headers["Set-Cookie"].endswith("; Path=/; Max-Age=2592000; HttpOnly; SameSite=Lax")
    assert wall.request("POST", "/claim", {"claim": claim}).status == 401
    for headers, status in ({}, 401), (sign_in(wall, "vic"), 403), (cookie_header(reply.headers["Set-Cookie"]), 204):
        session.headers = headers
        assert (session.post(BACK).status, resumed(wall, session, headers)) == (status, status == 204)


def test_a_claim_is_no_key_and_a_cookie_does_not_work_from_an_address(wall):
    claim = earn_claim(wall.open("/"), "ada")
    key = sign_in(wall, "ada")["Cookie"].removeprefix("vitrine=")
    assert wall.request("GET", "/metrics", headers={"Cookie": f"vitrine={claim}"}).status == 401
    assert wall.request("GET", f"/metrics?key={key}").status == 401
    assert wall.request("POST", "/claim", {"claim": key}).status == 401


def test_a_login_page_resumes_as_signed_in_once_the_browser_is(wall):
    assert not resumed(wall, wall.open("/"), sign_in(wall, "vic"))


def test_credentials_outlive_a_kill_and_no_secret_is_kept_or_told(wall):
    session = wall.open("/")
    claim = earn_claim(session, "ada")
    cookie = cookie_header(wall.request("POST", "/claim", {"claim": claim}).headers["Set-Cookie"])
    link = share(wall, board="ops")
    complaint(wall, PASSWORD)
    told = wall.log + str([e for e in session.events if e.name != "effect"])
    told += wall.request("GET", "/api/shares", headers=ADMIN).body.decode()
    wall.stop(9)
    kept = b"".join(path.read_bytes() for path in (wall.folder / ".local").rglob("*") if path.is_file())
    assert link["id"].encode() in kept
    for secret in PASSWORD, ADMIN_TOKEN, claim[-32:], cookie["Cookie"][-32:], link["key"][-32:]:
        assert secret not in told and secret.encode() not in kept
    wall.start()
    assert "board" in wall.open("/", cookie).kinds
    assert "embed" in wall.open("/embed/ops", bearer(link["key"])).kinds


def test_logging_out_ends_that_sign_in_everywhere_and_no_other(wall):
    cookie, elsewhere = sign_in(wall, "vic"), sign_in(wall, "vic")
    session, events = wall.open("/boards/pay", cookie), EventStream(f"{wall.url}/events", cookie)
    assert "Max-Age=0" in wall.request("POST", "/logout", headers=cookie).headers["Set-Cookie"]
    session.until(lambda: session.kinds == ["login"])
    assert session.route == "/boards/pay"
    drain(events)
    assert "board" in wall.open("/", elsewhere).kinds


def test_an_account_that_a_reload_removed_stays_signed_out_when_it_returns(wall):
    cookie = sign_in(wall, "vic")
    session = wall.open("/", cookie)
    wall.configure(config(users=USERS.replace("vic", "val")))
    session.until(lambda: session.kinds == ["login"])
    wall.configure(config())
    eventually(lambda: wall.log.count("Reloaded") >= 2)
    assert wall.open("/", cookie).kinds == ["login"]


def test_a_reload_that_closes_viewing_or_drops_a_token_ends_their_streams(serve):
    wall = serve(config(viewing="open"), ENV)
    sessions = [wall.open("/"), wall.open("/embed/ops"), wall.open("/", bearer("read-secret"))]
    streams = [EventStream(f"{wall.url}/events", headers) for headers in ({}, bearer("read-secret"))]
    wall.configure(config(tokens="{}"))
    for session in sessions:
        session.until(lambda session=session: session.kinds == ["login"])
    for stream in streams:
        drain(stream)


def test_the_admin_token_is_a_password_only_while_there_are_no_users(serve):
    wall = serve(config(users="{}"), ENV)
    cookie = sign_in(wall, "", ADMIN_TOKEN)
    assert wall.request("GET", "/api/shares", headers=cookie).status == 200
    session = wall.open("/", cookie)
    wall.configure(config())
    session.until(lambda: session.kinds == ["login"])
    assert complaint(wall, "admin", ADMIN_TOKEN) == "The name or the password is wrong."


def test_a_scoped_token_also_works_in_the_body(wall):
    for id, status in ("build-1", 204), ("other", 403):
        assert wall.request("POST", f"/widgets/{id}", {"auth_token": "push-secret", "value": 1}).status == status


def test_a_link_stays_within_its_widgets_and_takes_no_inputs(wall):
    link = share(wall, board="ops", widgets=["rows"])
    session = wall.open(f"/embed/ops?widgets=rows,greeting&key={link['key']}")
    assert session.post(BACK).status == 401
    session.headers = bearer(link["key"])
    for route in "/embed/ops", "/embed/pay?widgets=rows", "/embed/ops?widgets=salaries", "/boards/ops/rows?row=1":
        session.send(None, "navigate", route)
        assert (session.route, session.kinds) == ("/embed/ops?widgets=rows", ["embed", "board", "table"])
    assert [scene["inputs"] for scene in session.scenes] == [[], [], []]
    assert session.post({"scene": "widget:rows", "name": "selectRow", "value": "1"}).status == 400
    assert private_words(session.events) == ["Operations"]
    assert link["key"] not in str(session.events)


def test_revoking_a_link_ends_its_streams(wall):
    link = share(wall, board="pay", expires="7d")
    assert link["url"] == f"{wall.url}/embed/pay?key={link['key']}"
    assert abs(link["expires"] / 1000 - time.time() - 7 * 86400) < 3600
    assert [each["id"] for each in wall.request("GET", "/api/shares", headers=ADMIN).json] == [link["id"]]
    stream = EventStream(f"{wall.url}/live?route={quote('/embed/pay')}&key={link['key']}")
    assert wall.request("DELETE", f"/api/shares/{link['id']}", headers=ADMIN).status == 204
    drain(stream)
    assert wall.request("GET", "/api/shares", headers=ADMIN).json == []


@pytest.mark.parametrize(
    "order, advice",
    [
        (b"{", "The body is"),
        ([], "needs a board"),
        ({"board": "opz"}, 'did you mean "ops"'),
        ({"board": "ops", "widget": ["rows"]}, 'did you mean "widgets"'),
        ({"board": "ops", "widgets": ["salaries"]}, "Unknown widget"),
        *[({"board": "ops", "widgets": wrong}, "must list") for wrong in ([], "rows", [1])],
        *[({"board": "ops", "expires": wrong}, "must lie ahead") for wrong in (60, "0s", "soon", 2**63 - 1, 1e300)],
    ],
)
def test_a_wrong_order_for_a_link_is_explained(wall, order, advice):
    reply = wall.request("POST", "/api/shares", order, ADMIN)
    assert reply.status == 400 and advice in reply.json["error"]


@pytest.mark.parametrize(
    "headers, status",
    [
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:2"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://other.example", "X-Forwarded-Host": "other.example"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://localhost:1"}, 204),
        ({"Origin": "https://public.example", "Sec-Fetch-Site": "same-origin"}, 204),
    ],
)
def test_cross_site_posts_are_refused(wall, headers, status):
    assert wall.request("POST", "/widgets/a", 1, ADMIN | {"Host": "localhost:1"} | headers).status == status


def test_on_loopback_only_expected_hosts_are_answered(serve):
    wall = serve(config(server="{allowed-hosts: [wall.example, '*.lan.example'], trusted-proxies: 127.0.0.1}"), ENV)
    for host in "localhost:1", "[::1]:1", "WALL.example", "tv.lan.example:1":
        assert wall.request("GET", "/", headers={"Host": host}).status == 200
    for host in "other.example", "localhost.other.example", "notlan.example":
        reply = wall.request("GET", "/", headers={"Host": host, "X-Forwarded-Host": "localhost"})
        assert reply.status == 403 and "server.allowed-hosts" in reply.json["error"]


@pytest.mark.parametrize("is_trusted", [True, False])
def test_forwarded_headers_count_only_from_trusted_proxies(serve, is_trusted):
    wall = serve(config(server=TRUSTING if is_trusted else "{}"), ENV)
    headers = {"X-Forwarded-For": "192.0.2.1, 192.0.2.2, 127.0.0.9", "X-Forwarded-Proto": "https"}
    complaint(wall, "ada", headers=headers)
    assert f"A sign-in from {'192.0.2.2' if is_trusted else '127.0.0.1'} failed." in wall.log
    reply = wall.request("POST", "/claim", {"claim": earn_claim(wall.open("/"), "ada")}, headers)
    assert reply.headers["Set-Cookie"].endswith("; Secure") == is_trusted


def test_a_base_path_is_served_with_and_without_its_prefix(serve):
    wall = serve(config(server="{base-path: /a/wall/}"), ENV)
    assert f"is at {wall.url}/a/wall/\n" in wall.log
    for prefix in "/a/wall", "":
        assert wall.request("GET", f"{prefix}/api/widgets/greeting", headers=ADMIN).status == 200
        assert b'<base href="/a/wall/">' in wall.request("GET", f"{prefix}/boards/ops").body
    assert share(wall, board="ops")["url"].startswith(f"{wall.url}/a/wall/embed/ops?")
    assert wall.run("push", "build-time", "1").returncode == 0


# Released configurations may have these as their base path.
MERE_PAGES = {"alerts": "alertList", "audit": "auditLog"}


def test_no_base_path_may_start_like_one_of_the_servers_own_addresses(wall):
    index = wall.request("GET", "/api/routes", headers=ADMIN).json
    paths = index["pages"] + [route["path"] for route in index["api"]]
    for name in {path.split("/")[1] for path in paths} - {"", *MERE_PAGES}:
        (wall.folder / "other.yaml").write_text(config(server=f"{{base-path: /{name}}}"))
        assert "addresses of its own" in wall.run("check", "other.yaml").stderr, name


@pytest.mark.parametrize("name", MERE_PAGES)
def test_a_base_path_named_like_a_mere_page_works_whether_or_not_a_proxy_strips_it(serve, name):
    server = serve(config(viewing="open", server=f"{{base-path: /{name}}}"), ENV)
    for path in (f"/{name}/{name}", f"/{name}"):
        assert f'<base href="/{name}/">'.encode() in server.request("GET", path).body
    for prefix in (f"/{name}", ""):
        assert server.request("GET", f"{prefix}/api/alerts").json == []
    assert MERE_PAGES[name] in server.open(f"/{name}", ADMIN).kinds


@pytest.mark.parametrize(
    "mistake, advice",
    [
        ({"users": "{ada: {password-hash: hunter2}}"}, "`vitrine password`"),
        ({"tokens": "{a: {secret: hunter2}}"}, "may do nothing"),
        ({"tokens": "{a: {secret: hunter2, read: true}, b: {secret: hunter2, admin: true}}"}, "the same secret"),
        ({"tokens": "{a: {secret: hunter2, push: ['a b']}}"}, "build-*"),
        ({"server": "{embed-origins: ['https://a.example; script-src *']}"}, "an origin without a path"),
        ({"server": "{trusted-proxies: [10.0.0.0/33]}"}, "10.0.0.0/8"),
        ({"server": "{allowed-hosts: ['https://a.example']}"}, "without scheme or port"),
    ],
)
def test_mistakes_in_the_file_are_explained_without_their_secrets(tmp_path, mistake, advice):
    (tmp_path / "vitrine.yaml").write_text(config(**mistake))
    result = run(tmp_path, "check", env=ENV)
    assert result.returncode == 1 and advice in result.stderr and "hunter2" not in result.stderr
