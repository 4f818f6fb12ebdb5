"""Each notifier against the real thing, where there is one to run."""

import json
import shutil
import signal
import socket

import pytest
import yaml
from support.access import ENV
from support.pushing import metrics, push
from support.receivers import MailServer, Ntfy
from support.server import run
from support.tls import Certificates
from support.web import eventually

HOSTILE = 'Zoë "$(touch made)"\r\nBcc: eve@example.com\r\n.\r\n'


def config(**notifiers):
    widget = {"id": "hosts", "type": "status", "notify": list(notifiers)}
    return yaml.safe_dump({"notifiers": notifiers, "boards": [{"id": "ops", "widgets": [widget]}]})


def fail(server, *names):
    assert push(server, "hosts", {"checks": [{"name": name, "up": False} for name in names]}).status == 204


@pytest.fixture
def ntfy(tmp_path):
    if not shutil.which("ntfy"):
        pytest.skip("ntfy is not on the PATH; Tests/run installs it with micromamba")
    server = Ntfy(tmp_path)
    yield server
    server.close()


@pytest.fixture
def mail(tmp_path):
    """Makes a server that has yet to start, and the keys of a notifier for it."""
    certificates, servers = Certificates(tmp_path), []
    certificates.make("mail")

    def make(tls="starttls"):
        servers.append(MailServer(certificates.pem("mail"), certificates.key("mail"), tls))
        keys = {"type": "email", "url": servers[-1].url, "ca": certificates.pem("mail")}
        login = {"username": "wall", "password": MailServer.PASSWORD}
        people = {"from": "The Wall <wall@example.com>", "to": ["gone@example.com", "Zoë <zoe@example.com>"]}
        return servers[-1], keys | login | people

    yield make
    for server in servers:
        server.close()


def try_notifier(folder, keys):
    (folder / "vitrine.yaml").write_text(config(team=keys))
    return run(folder, "notify", "team")


def test_ntfy_and_mail_that_were_down_get_one_message_after_a_kill(serve, ntfy, mail):
    smtp, keys = mail()
    server = serve(config(phone={"type": "ntfy", "url": ntfy.url}, mail=keys), ENV)
    fail(server, HOSTILE, *(f"host-{number}" for number in range(149)))
    eventually(lambda: metrics(server)["vitrine_alerts_open"] == 150)
    server.stop(signal.SIGKILL)
    ntfy.start()
    smtp.start()
    server.start()

    [message] = eventually(lambda: ntfy.messages)
    assert (message["title"], message["priority"]) == ("Vitrine: 150 critical", 4)
    assert message["click"] == f"{server.url}/boards/ops"
    assert "attachment" not in message and message["message"].endswith(" more.")
    [(recipients, letter)] = eventually(lambda: smtp.mails)
    assert (recipients, letter["Subject"]) == (["zoe@example.com"], "Vitrine: 150 critical")
    assert letter.get_content().count(" is down.") == 150


def test_two_nodes_send_one_message_in_which_a_name_stays_text(cluster, ntfy, mail):
    smtp, keys = mail()
    ntfy.start()
    smtp.start()
    nodes = cluster.start(config(phone={"type": "ntfy", "url": ntfy.url}, mail=keys), count=2)
    fail(nodes[0], HOSTILE)
    eventually(lambda: ntfy.messages and smtp.mails)
    waiting = [f'vitrine_notifier_waiting{{notifier="{name}"}}' for name in ("phone", "mail")]
    eventually(lambda: not any(metrics(node)[name] for node in nodes for name in waiting))

    title = 'Hosts: Zoë "$(touch made)"  Bcc: eve@example.com  .   is down'
    [message], [(recipients, letter)] = ntfy.messages, smtp.mails
    assert (message["title"], letter["Subject"], letter["Bcc"]) == (title, title, None)
    assert recipients == ["zoe@example.com"]
    assert letter["To"].addresses[1].display_name == "Zoë"
    assert letter["Date"].datetime.year >= 2025 and not letter.defects


@pytest.mark.filterwarnings("ignore:.*TLS")
@pytest.mark.parametrize(
    ("tls", "changes", "cause"),
    [
        ("starttls", {}, None),
        ("implicit", {}, None),
        ("none", {"starttls": False}, None),
        ("none", {}, "offers no STARTTLS"),
        ("starttls", {"ca": None}, "self-signed"),
        ("starttls", {"password": "wrong-secret"}, "refused the username or the password"),
        ("starttls", {"to": "gone@example.com"}, "refused the sender or the recipients with code 550"),
    ],
)
def test_a_test_mail_arrives_or_the_cause_is_named(tmp_path, mail, tls, changes, cause):
    smtp, keys = mail(tls)
    smtp.start()
    result = try_notifier(tmp_path, keys | changes)
    assert (result.returncode, len(smtp.mails)) == ((1, 0) if cause else (0, 1)), result.stderr
    assert (cause or "has taken the test") in result.stdout + result.stderr
    assert "-secret" not in result.stdout + result.stderr


@pytest.mark.parametrize(("password", "cause"), [(MailServer.PASSWORD, None), ("wrong", "refused the username")])
def test_trying_a_mail_server_signs_in_and_sends_nothing(tmp_path, mail, password, cause):
    smtp, keys = mail()
    smtp.start()
    (tmp_path / "vitrine.yaml").write_text(config(team=keys | {"password": password}))
    result = run(tmp_path, "check", "--try")
    assert (result.returncode, smtp.mails) == (1 if cause else 0, [])
    assert (cause or "1 of 1 answered.") in result.stdout


def test_a_mail_server_that_never_answers_holds_up_nothing(serve, webhook):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"smtp://127.0.0.1:{silent.getsockname()[1]}"
        keys = {"type": "email", "url": url, "from": "a@example.com", "to": "b@example.com", "timeout": "10m"}
        server = serve(config(mail=keys, hook={"type": "webhook", "url": webhook.url}), ENV)
        fail(server, "db")
        with silent.accept()[0]:
            fail(server, "db", "web")
            assert webhook.states(2) == ["raised", "raised"]
            assert server.stop() == 0


@pytest.mark.parametrize(
    "keys",
    [
        {"type": "slack", "url": "https://hooks.example.com/services/T0/B0/secret-path"},
        {"type": "ntfy", "url": "https://ntfy.example.com/secret-path"},
        {"type": "email", "url": "smtps://wall:secret-path@mail.example.com", "from": "a@b.c", "to": "a@b.c"},
    ],
    ids=lambda keys: keys["type"],
)
def test_offline_contacts_nothing_and_the_error_has_no_secret(tmp_path, keys):
    result = try_notifier(tmp_path, keys)
    assert result.returncode == 1 and "runs offline" in result.stderr and "secret-path" not in result.stderr


def test_a_command_gets_the_alert_as_data(serve):
    script = 'printf "%s\\n" "$ALERT_TITLE" "${VITRINE_TOKEN-}" > title; cat > next; mv next alert'
    server = serve(config(script={"type": "command", "command": ["sh", "-c", script.replace("${", "$${")]}), ENV)
    fail(server, HOSTILE + "\0")
    eventually((server.folder / "alert").exists)
    assert json.loads((server.folder / "alert").read_text())["row"] == HOSTILE + "\0"
    assert (server.folder / "title").read_text() == 'Hosts: Zoë "$(touch made)"  Bcc: eve@example.com  .   \n\n'
    assert not (server.folder / "made").exists()


def test_a_command_that_fails_says_why_without_its_secret(tmp_path):
    keys = {"type": "command", "command": ["sh", "-c", 'echo "bad key $KEY" >&2; exit 3'], "env": {"KEY": "hunter22"}}
    assert try_notifier(tmp_path, keys).stderr == "vitrine: team: The program exited with status 3: bad key ***\n"
    assert 'did you mean "team"?' in run(tmp_path, "notify", "tean").stderr
