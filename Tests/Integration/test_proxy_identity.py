"""Who a proxy says that someone is, and what other sites may read."""

from support.access import ADMIN, ENV, bearer, sign_in
from support.company import boards_of, company
from support.server import run
from support.session import EventStream
from support.web import eventually

PROXY = "proxy: {user-header: Remote-User, groups-header: Remote-Groups}"
TRUSTED = "trusted-proxies: [127.0.0.1]"
SITE = "https://tools.example.com"


def user(name, groups=""):
    return {"Remote-User": name, "Remote-Groups": groups}


def test_headers_count_only_from_a_trusted_proxy(serve):
    server = serve(company(PROXY, TRUSTED), ENV)
    assert boards_of(server, user("bo", "finance, ops")) == ["lobby", "revenue", "ops"]
    assert boards_of(server, user("bo")) == ["lobby"]
    assert boards_of(server, user("", "finance")) == 401
    assert boards_of(server, user("bo", "finance") | {"remote-user": "eve"}) == 401
    assert server.request("GET", "/api/audit", headers=user("bo", "platform")).status == 200
    session = server.open("/", user("bo", "finance"))

    server.configure(company(PROXY, "trusted-proxies: [10.0.0.1]"))
    session.until(lambda: session.kinds == ["login"])
    assert boards_of(server, user("bo", "finance") | {"X-Forwarded-For": "10.0.0.1"}) == 401


def test_a_proxy_that_nobody_trusts_is_an_error(tmp_path):
    (tmp_path / "vitrine.yaml").write_text(company(PROXY))
    assert "believed only from server.trusted-proxies" in run(tmp_path, "check").stderr


def test_a_session_stays_with_whoever_opened_it_and_follows_their_groups(serve):
    server = serve(company(PROXY, TRUSTED), ENV)
    session = server.open("/boards/revenue", user("fiona", "finance"))
    session.widget("takings")
    assert [scene["inputs"] for scene in session.scenes if scene["kind"] == "account"] == [[]]
    for headers, status in [({}, 401), (user("eve", "finance"), 403), (sign_in(server, "fiona"), 403)]:
        assert server.request("POST", f"/live/{session.id}", {"name": "back"}, headers).status == status
        assert server.open("/", headers | {"Last-Event-ID": session.last_event_id}).id != session.id

    session.headers = user("fiona", "ops")
    session.send(None, "navigate", "/boards/revenue")
    assert "notFound" in session.kinds
    assert [tab["id"] for tab in session.output("tabs", "tabs")] == ["lobby", "ops"]

    def sign_ins():
        return [(entry["who"], entry["via"]) for entry in server.request("GET", "/api/audit", headers=ADMIN).json]

    # A proxy's user does not wait for the entry to be stored.
    eventually(lambda: len(sign_ins()) >= 3)
    assert sign_ins() == [("eve", "proxy"), ("fiona", "password"), ("fiona", "proxy")]


def test_a_stream_has_to_pass_the_proxy_again(serve):
    proxy = "proxy: {user-header: Remote-User, groups-header: Remote-Groups, groups-separator: '|', renew-every: 1s}"
    server = serve(company(proxy, TRUSTED), ENV)
    for path in ("/events", "/live?route=/boards/ops"):
        heard = list(iter(EventStream(server.url + path, user("bo", "finance|ops")).next, None))
        assert "queue" in str(heard)


def test_a_named_site_reads_with_a_token_and_never_with_what_a_browser_adds(serve):
    tokens = "tokens: {report: {secret: read-secret, read: true, groups: [finance]}}"
    server = serve(company(f"{PROXY}, {tokens}", f'{TRUSTED}, cors-origins: ["HTTPS://Tools.example.com:443/"]'), ENV)
    site = {"Origin": SITE, "Sec-Fetch-Site": "same-site"}

    def allowed(method, path, headers):
        reply = server.request(method, path, headers=headers)
        assert "Access-Control-Allow-Credentials" not in reply.headers
        return reply.status, reply.headers["Access-Control-Allow-Origin"]

    assert allowed("OPTIONS", "/events", site) == (204, SITE)
    assert allowed("GET", "/api/widgets/takings", site | bearer("read-secret")) == (200, SITE)
    for unasked in (sign_in(server, "fiona"), user("bo", "finance")):
        assert allowed("GET", "/api/boards", site | unasked) == (401, SITE)
    assert allowed("POST", "/api/silences", site | ADMIN) == (403, None)
    assert allowed("GET", "/live?poll=1", site) == (200, None)
    for other in (f"{SITE}.evil.example", "http://tools.example.com", "null"):
        assert allowed("GET", "/api/boards", {"Origin": other} | ADMIN) == (200, None)
        assert allowed("OPTIONS", "/api/boards", {"Origin": other}) == (403, None)
