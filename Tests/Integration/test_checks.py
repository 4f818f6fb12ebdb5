"""Ping, DNS, heartbeats and badges, against the kernel, dnsmasq and curl."""

import json
import os
import shutil
import signal
import socket
import subprocess
from xml.etree import ElementTree

import pytest
from support.access import ENV, share
from support.cluster import accepts
from support.pushing import push
from support.server import PROGRAM, environment, run
from support.web import PATIENCE, eventually, free_port

PATH = os.environ["PATH"] + ":/usr/sbin"
RECORDS = [
    "--host-record=wall.test,192.0.2.7,2001:db8::7",
    "--cname=www.test,wall.test",
    "--mx-host=wall.test,mail.test,10",
    "--txt-record=wall.test,v=spf1 , -all",
    # Too long for a datagram.
    *(f"--txt-record=long.test,{number}{'x' * 200}" for number in range(9)),
]


def configure(folder, **keys):
    (folder / "vitrine.yaml").write_text(json.dumps({"sources": {"a": {"type": "check"} | keys}, "boards": []}))


def ping(folder, setup, **keys):
    """In a network of its own, where `setup` has run as its root."""
    configure(folder, **keys)
    command = ["unshare", "--map-root-user", "--net", "sh", "-ec", setup + ' "$0" --offline fetch a', PROGRAM]
    options = {"cwd": folder, "env": environment(folder, {"PATH": PATH}), "timeout": PATIENCE}
    return subprocess.run(command, capture_output=True, text=True, **options)


UP = "ip link set lo up;"
ALLOWED = UP + "echo 0 0 > /proc/sys/net/ipv4/ping_group_range;"
UNPRIVILEGED = "setpriv --bounding-set=-all --inh-caps=-all"


@pytest.mark.parametrize("setup", [ALLOWED + UNPRIVILEGED, UP], ids=["without privilege", "raw"])
@pytest.mark.parametrize("host", ["127.0.0.1", "::1", "localhost"])
def test_a_ping_is_answered(tmp_path, setup, host):
    value = json.loads(ping(tmp_path, setup, ping=host, timeout="50s").stdout)
    assert value["up"] is True and value["latency"] >= 0


@pytest.mark.parametrize("then", [UNPRIVILEGED, ""], ids=["without privilege", "raw"])
def test_a_host_that_is_silent_is_down(tmp_path, then):
    setup = ALLOWED + "echo 1 > /proc/sys/net/ipv4/icmp_echo_ignore_all;" + then
    value = json.loads(ping(tmp_path, setup, ping="127.0.0.1", timeout="200ms").stdout)
    assert (value["up"], value["detail"]) == (False, "127.0.0.1 answered no ping within 200 ms.")


def test_a_system_that_allows_no_ping_is_an_error_and_no_outage(tmp_path):
    result = ping(tmp_path, UP + UNPRIVILEGED, ping="127.0.0.1")
    assert result.returncode == 1 and "net.ipv4.ping_group_range" in result.stderr


def test_offline_pings_no_other_host_and_asks_no_resolver(tmp_path):
    for keys in ({"ping": "192.0.2.1"}, {"dns": "wall.test"}, {"dns": "wall.test", "resolver": "192.0.2.1"}):
        assert "runs offline" in ping(tmp_path, "", **keys).stderr


@pytest.fixture(scope="module")
def resolver():
    port = free_port()
    options = ["--no-daemon", "--conf-file=/dev/null", "--no-resolv", "--no-hosts", "--local=/test/", "--pid-file"]
    place = ["--listen-address=127.0.0.1", "--bind-interfaces", f"--port={port}"]
    command = [shutil.which("dnsmasq", path=PATH), *options, *place, *RECORDS]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            eventually(lambda: accepts(port), "dnsmasq")
            yield f"127.0.0.1:{port}"
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("keys", "detail"),
    [
        ({"dns": "wall.test"}, None),
        ({"dns": "www.test", "expect": "192.0.2.7"}, None),
        ({"dns": "wall.test", "record": "aaaa", "expect": "2001:DB8:0::7"}, None),
        ({"dns": "WWW.test.", "record": "CNAME", "expect": "Wall.test."}, None),
        ({"dns": "wall.test", "record": "MX", "expect": ["mail.test", "10 mail.test"]}, None),
        ({"dns": "wall.test", "record": "TXT", "expect": "v=spf1  -all"}, None),
        ({"dns": "long.test", "record": "TXT", "expect": [f"{number}{'x' * 200}" for number in (0, 8)]}, None),
        ({"dns": "7.2.0.192.in-addr.arpa", "record": "PTR", "expect": "wall.test"}, None),
        ({"dns": "wall.test", "expect": "192.0.2.8"}, "wall.test gives 192.0.2.7, and not 192.0.2.8."),
        ({"dns": "wall.test", "record": "NS"}, "wall.test has no NS record."),
        ({"dns": "gone.test"}, "There is no name gone.test."),
        ({"dns": "wall.example"}, "The resolver refused to answer for wall.example."),
    ],
)
def test_a_name_is_judged_by_its_answer(tmp_path, resolver, keys, detail):
    configure(tmp_path, resolver=resolver, timeout="50s", **keys)
    value = json.loads(run(tmp_path, "fetch", "a").stdout)
    assert (value["up"], value["detail"]) == (detail is None, detail)


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
def test_a_resolver_that_is_silent_is_down(tmp_path, host):
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_DGRAM) as silent:
        silent.bind((host, 0))
        silent.settimeout(PATIENCE)
        address = f"{f'[{host}]' if ':' in host else host}:{silent.getsockname()[1]}"
        configure(tmp_path, dns="wall.test", resolver=address, timeout="1s")
        assert json.loads(run(tmp_path, "fetch", "a").stdout)["detail"] == f"No answer came from {address} within 1 s."
        assert b"\4wall\4test" in silent.recv(512)


def test_a_resolver_that_sends_us_to_tcp_and_is_silent_there_is_hung_up_on(serve):
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(tcp.getsockname())
        for listener in (tcp, udp):
            listener.settimeout(PATIENCE)
        check = f'name: a, type: check, dns: wall.test, resolver: "127.0.0.1:{tcp.getsockname()[1]}", timeout: 1s'
        serve(f"boards: [{{id: ops, widgets: [{{id: dns, type: status, checks: [{{{check}}}]}}]}}]")
        query, asker = udp.recvfrom(512)
        truncated = b"\x83\x80"
        udp.sendto(query[:2] + truncated + query[4:], asker)
        with tcp.accept()[0] as connection:
            connection.settimeout(PATIENCE)
            assert connection.makefile("rb").read()[2:] == query


def test_a_job_reports_with_plain_curl_and_is_remembered_across_a_kill(serve, webhook):
    server = serve(f"""
        access: {{viewing: login}}
        notifiers: {{hook: {{type: webhook, url: "{webhook.url}"}}}}
        boards:
          - id: ops
            widgets:
              - id: jobs
                type: status
                notify: hook
                checks:
                  - {{name: Backup, type: heartbeat, token: backup-secret, every: 1d}}
                  - {{name: Never, type: heartbeat, token: unused-secret, every: 100ms}}
        """)

    def call(path):
        command = ["curl", "-fsS", "--noproxy", "*", f"{server.url}/api/heartbeats/{path}"]
        return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE).stdout

    assert webhook.states(1) == ["raised"]
    assert [call("wrong-secret"), call("backup-secret/maybe"), call("backup-secret/3")] == ["", "", "ok\n"]
    webhook.states(2)
    server.stop(signal.SIGKILL)
    server.start()
    assert call("backup-secret") == "ok\n"
    eventually(lambda: webhook.taken[-1]["state"] == "resolved")
    assert list(dict.fromkeys((body["row"], body["state"], body["detail"]) for body in webhook.taken)) == [
        ("Never", "raised", "No call has come within 150ms."),
        ("Backup", "raised", "The job exited with status 3."),
        ("Backup", "resolved", "The job exited with status 3."),
    ]
    assert "-secret" not in server.log


def test_a_badge_follows_a_share_links_rights(serve):
    server = serve(
        """
        access: {viewing: login}
        boards:
          - {id: status, widgets: [{id: sites, type: status}, {id: load, type: number, unit: percent}]}
          - {id: pay, widgets: [{id: salaries, type: number}]}
        """,
        ENV,
    )
    push(server, "sites", {"checks": [{"name": "<Shop> & Co", "up": True}, {"name": "API", "up": False}]})
    push(server, "load", 42)
    whole, part = share(server, board="status")["key"], share(server, board="status", widgets=["load"])["key"]

    def badge(widget, query):
        reply = server.request("GET", f"/api/widgets/{widget}/badge.svg?{query}")
        return ElementTree.fromstring(reply.body)[0].text if reply.status == 200 else reply.status

    assert badge("sites", f"key={whole}") == "Sites: down"
    assert badge("sites", f"key={whole}&row=%3CShop%3E+%26+Co") == "<Shop> & Co: up"
    assert badge("sites", f"key={whole}&row=API&uptime=30d") == "API, 30d: 0.00%"
    assert badge("sites", f"key={whole}&uptime=7d") == "Sites, 7d: 50.00%"
    assert badge("load", f"key={part}") == "Load: 42%"
    assert [badge("sites", f"key={whole}&row=None"), badge("load", f"key={whole}&uptime=1d")] == [404, 400]
    assert [badge("sites", f"key={part}"), badge("salaries", f"key={whole}"), badge("sites", "")] == [404, 404, 401]
