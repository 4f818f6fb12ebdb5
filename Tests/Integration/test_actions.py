"""Actions and the audit log, with real programs and servers."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.access import ADMIN, ENV, HASH, PASSWORD, bearer, share, sign_in
from support.web import eventually

OPS, READER = bearer("ops-secret"), bearer("read-secret")
ROWS = ["api", "$(touch pwned); `touch pwned`", 'a "b"\\ &c=d/../%', "--force", ""]


def config(hook="http://127.0.0.1:9", viewing="login", allow="[ops]"):
    return f"""
access:
  viewing: {viewing}
  users: {{olga: {{password-hash: "{HASH}", groups: [ops]}}}}
  tokens:
    deploy: {{secret: ops-secret, read: true, groups: [ops]}}
    probe: {{secret: read-secret, read: true}}
sources:
  count: {{type: command, command: [sh, -c, "cat runs 2>/dev/null | wc -l"], every: 1h}}
actions:
  quick: {{type: command, command: [sh, -c, "echo x >> runs; echo first; echo last; echo"],
    allow: {allow}, refresh: count}}
  held: {{type: command, command: [sh, -c, "echo x >> runs; until [ -e go ]; do sleep 0.02; done"],
    timeout: 50s, allow: [ops]}}
  broken: {{type: command, command: [sh, -c, 'echo "no way, $KEY" >&2; exit 3'], env: {{KEY: hunter22}}}}
  daemon: {{type: command, command: [sh, -c, "(until [ -e go ]; do sleep 0.02; done; echo x > runs) >&- 2>&- &"]}}
  say: {{type: command, command: [sh, -c, 'echo "$WHO" is up'], env: {{WHO: $service}}}}
  list: {{type: command, command: [sh, -c, 'ls "$service"']}}
  slow: {{type: command, command: [sleep, "100"], timeout: 50ms}}
  restart: {{type: command, command: [sh, -c, 'printf %s "$1" > argument; printf %s $service > script', sh, $service]}}
  ping: {{type: http, url: "{hook}"}}
  call: {{type: http, url: "{hook}/hosts/$host?service=$service", token: hook-secret, body: {{service: $service}}}}
boards:
  - id: ops
    variables: {{host: {{options: [a, b]}}}}
    widgets:
      - {{id: runs, type: number, source: count, history: false}}
      - {{id: again, type: button, action: quick}}
      - {{id: hold, type: button, action: held}}
      - id: services
        type: table
        key: id
        actions:
          - &offer {{action: restart, variables: {{service: name}}}}
          - {{<<: *offer, action: call}}
          - {{<<: *offer, action: say}}
          - {{<<: *offer, action: list}}
"""


def run(server, name, headers=ADMIN, body=None):
    return server.request("POST", f"/api/actions/{name}", body, headers)


def runs(*servers):
    return sum(len(path.read_text().split()) for server in servers for path in server.folder.glob("runs"))


def audit(server, query=""):
    return server.request("GET", f"/api/audit{query}", headers=ADMIN).json


def state(session, widget, wanted):
    return session.output(
        f"widget:{widget}", "actions", lambda all: all and (all[0]["run"] or {}).get("state") == wanted
    )[0]["run"]


def test_a_run_gives_its_result_or_its_cause_and_refreshes_its_sources(serve):
    server = serve(config(), ENV)
    viewer = server.open("/", READER)
    viewer.output("widget:runs", "state", lambda card: card["data"] and card["data"]["value"] == 0)
    reply = run(server, "quick", OPS)
    assert (reply.status, reply.json["state"], reply.json["result"]) == (200, "succeeded", "last")
    assert state(viewer, "again", "succeeded")["result"] == "last"
    viewer.output("widget:runs", "state", lambda card: card["data"]["value"] == 1)

    failures = [run(server, name) for name in ("broken", "slow")]
    assert [(reply.status, reply.json["error"]) for reply in failures] == [
        (502, "The program exited with status 3: no way, ***"),
        (502, "The program did not finish within 50 ms and was stopped."),
    ]


@pytest.mark.parametrize("viewing", ["login", "open"])
def test_only_its_groups_and_admins_may_run_it(serve, viewing):
    server = serve(config(viewing=viewing), ENV)
    screen = server.request("POST", "/api/displays", {"name": "tv"}, ADMIN).json["startRoute"].partition("key=")[2]
    link = bearer(share(server, board="ops")["key"])
    olga = sign_in(server, "olga")
    for headers, status in [({}, 401), (READER, 403), (bearer(screen), 403), (link, 403)]:
        assert run(server, "quick", headers).status == status
    assert run(server, "broken", OPS).status == 403
    assert run(server, "quick", olga | {"Origin": "https://other.example"}).status == 403

    press = {"scene": "widget:again", "name": "run", "value": {"action": "quick"}}
    for route, headers in [
        ("/", bearer(screen)),
        ("/kiosk", bearer(screen)),
        ("/", link),
        ("/embed/ops", ADMIN),
        ("/kiosk/ops", ADMIN),
        ("/", {}),
    ]:
        assert server.open(route, headers).post(press).status in (400, 409)
    session = server.open("/", olga)
    assert session.output("widget:again", "mayRun") == ["held", "quick"]
    server.configure(config(viewing=viewing, allow="[]"))
    session.output("widget:again", "mayRun", lambda names: names == ["held"])
    session.send("widget:again", "run", {"action": "quick"})
    assert "Only an admin or a member of a group" in str(session.events[-3:])
    assert runs(server) == 0


def test_it_runs_once_at_a_time_and_once_for_a_request_that_is_repeated(serve):
    server = serve(config(), ENV)
    viewer, session = server.open("/", READER), server.open("/", sign_in(server, "olga"))
    keyed = OPS | {"Idempotency-Key": "one"}
    with ThreadPoolExecutor() as pool:
        first = pool.submit(run, server, "held", keyed)
        state(viewer, "hold", "running")
        repeat = pool.submit(run, server, "held", keyed)
        server.configure(config().replace("50s", "49s"))
        eventually(lambda: "Reloaded" in server.log)
        assert run(server, "held", OPS).status == 409
        (server.folder / "go").touch()
        assert first.result().json == repeat.result().json
    server.stop()
    assert run(server.start(), "held", keyed).json == first.result().json
    assert runs(server) == 1
    assert run(server, "held", ADMIN | {"Idempotency-Key": "one"}).status == 200

    session = server.open("/", session.headers)
    session.widget("again")
    press = {"scene": "widget:again", "name": "run", "value": {"action": "quick"}, "seq": 1}
    assert session.post(press).status == 204
    state(session, "again", "succeeded")
    assert session.post(press).status == 204
    assert run(server, "quick").status == 200
    assert runs(server) == 4


def test_a_run_that_the_server_did_not_outlive_is_not_called_a_success(serve):
    server = serve(config(), ENV)
    session = server.open("/", ADMIN)
    session.widget("hold")
    session.send("widget:hold", "run", {"action": "held"})
    eventually(lambda: runs(server))
    server.stop(signal.SIGKILL)
    (server.folder / "go").touch()
    assert "not known" in state(server.start().open("/", READER), "hold", "unknown")["result"]
    assert audit(server)[0]["what"] == "action"
    assert run(server, "held").status == 200


def test_values_stay_values_and_must_be_on_offer(serve, webhook):
    server = serve(config(webhook.url), ENV)
    server.request(
        "POST", "/widgets/services", {"items": [{"id": n, "name": name} for n, name in enumerate(ROWS)]}, ADMIN
    )
    for number, name in enumerate(ROWS[:3]):
        assert run(server, "restart", body={"row": str(number)}).status == 200
        assert [(server.folder / file).read_text() for file in ("argument", "script")] == [name, name]
    assert not (server.folder / "pwned").exists()
    keyed = ADMIN | {"Idempotency-Key": "one"}
    assert run(server, "say", keyed, {"row": "1"}).json["result"] == f"{ROWS[1]} is up"
    assert run(server, "say", keyed, {"row": "0"}).status == 422
    assert run(server, "call?var-host=b", body={"widget": "services", "row": "2"}).status == 200
    (call,) = webhook.attempts
    assert call["path"].endswith("/hosts/b?service=a%20%22b%22%5C%20%26c%3Dd%2F..%2F%25")
    assert (call["service"], call["headers"]["Authorization"]) == (ROWS[2], "Bearer hook-secret")

    for name, body, cause in [
        ("restart", {"row": "3"}, "starts with a dash"),
        ("list", {"row": "3"}, "starts with a dash"),
        ("restart", {"row": "4"}, "There is no value for $service"),
        ("restart", {"row": "web"}, "not on offer"),
        ("restart", None, "say which"),
        ("restart", {"service": "web"}, "Send nothing, or"),
        ("restart", {"widget": "again", "row": "0"}, "offers no action"),
        ("call?var-host=evil", {"row": "0"}, "not on offer"),
    ]:
        reply = run(server, name, body=body)
        assert reply.status == 400 and cause in reply.json["error"], reply.body
    assert len(webhook.attempts) == 1 and (server.folder / "argument").read_text() == ROWS[2]


def test_what_a_program_has_started_outlives_it(serve):
    server = serve(config(), ENV)
    try:
        assert run(server, "daemon").status == 200
    finally:
        (server.folder / "go").touch()
    eventually(lambda: runs(server))


def test_a_request_succeeds_only_with_a_status_of_2xx(serve, webhook):
    server = serve(config(webhook.url), ENV)
    assert run(server, "ping").json["result"] == "The server answered with status 204."
    for webhook.status in (302, 503):
        reply = run(server, "ping")
        assert reply.status == 502 and f"status {webhook.status}" in reply.json["error"]
    assert len({attempt["headers"]["Idempotency-Key"] for attempt in webhook.attempts}) == 3


def test_one_node_runs_it_and_all_show_it(cluster):
    nodes = cluster.start(config(), count=2)
    viewers = [node.open("/", READER) for node in nodes]
    with ThreadPoolExecutor() as pool:
        replies = [pool.submit(run, node, "held") for node in nodes * 3]
        for viewer in viewers:
            state(viewer, "hold", "running")
        eventually(lambda: sum(reply.done() for reply in replies) == 5)
        for node in nodes:
            (node.folder / "go").touch()
        assert sorted(reply.result().status for reply in replies) == [200] + [409] * 5
    assert runs(*nodes) == 1
    for node, viewer in zip(nodes, viewers, strict=True):
        state(viewer, "hold", "succeeded")
        assert [entry["what"] for entry in audit(node)] == ["action-succeeded", "action"]


def test_the_audit_log_says_who_did_what_and_holds_no_secret(serve):
    server = serve(config() + '      - {id: errors, type: number, critical: "> 1", takeover: true}', ENV)

    def admin(method, path, body=None):
        reply = server.request(method, path, body, ADMIN)
        assert reply.status < 300, reply.body
        return reply.json if reply.body else None

    for name in ("olga", "my-password"):
        session = server.open("/login")
        session.send("login", "submit", {"username": name, "password": "guess-secret"})
        session.output("login", "alertMessage", bool)
    olga = sign_in(server, "olga")
    run(server, "broken", olga)
    run(server, "broken")
    admin("POST", "/widgets/errors", 5)
    eventually(lambda: admin("GET", "/api/alerts"))
    admin("POST", "/api/widgets/errors/acknowledge")
    admin(
        "DELETE",
        "/api/silences/" + admin("POST", "/api/silences", {"widgets": ["err*"], "for": "2h", "author": "x"})["id"],
    )
    link = share(server, board="ops")
    admin("DELETE", f"/api/shares/{link['id']}")
    key = admin("POST", "/api/displays", {"name": "tv"})["startRoute"].partition("key=")[2]
    admin("POST", "/api/displays/tv/commands", {"message": "The wifi is guest-secret"})
    admin("POST", "/api/displays/*/commands", {"show": f"/boards/ops?var-host=b&key={key}"})
    admin("DELETE", "/api/displays/tv")
    server.request("POST", "/logout", headers=olga)
    server.stop(signal.SIGKILL)

    entries, boss = audit(server.start()), "the admin token"
    assert [(entry["who"], entry["what"], entry["target"]) for entry in reversed(entries)] == [
        (None, "sign-in-refused", "olga"),
        (None, "sign-in-refused", None),
        ("olga", "sign-in", None),
        ("olga", "action-refused", "broken"),
        (boss, "action", "broken"),
        (boss, "action-failed", "broken"),
        (boss, "acknowledge", "errors"),
        (boss, "silence", "err*"),
        (boss, "silence-ended", "err*"),
        (boss, "share", "ops"),
        (boss, "share-revoked", "ops"),
        (boss, "display-paired", "tv"),
        *[(boss, "display-command", "tv")] * 3,
        (boss, "display-revoked", "tv"),
        ("olga", "sign-out", None),
    ]
    assert {entry["address"] for entry in entries} == {"127.0.0.1"}
    assert entries[2]["detail"] == "Show /boards/ops?var-host=b"
    for secret in ("secret", "my-password", "hunter22", PASSWORD, key, link["key"], olga["Cookie"].partition(".")[2]):
        assert secret not in json.dumps(entries)
    assert audit(server, "?limit=2&range=1h") == entries[:2]
    assert server.request("GET", "/api/audit?limit=all", headers=ADMIN).status == 400
