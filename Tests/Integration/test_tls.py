"""The TLS keys of sources, and whom they trust, against certificates that openssl makes."""

import json
import os
import shutil
import ssl
import subprocess
from pathlib import Path
from urllib.parse import quote

import pytest
from support.fronts import nginx
from support.server import PROGRAM, environment, run
from support.tls import Certificates, Site
from support.web import PATIENCE, eventually

SYSTEM_BUNDLE = Path("/etc/ssl/certs/ca-certificates.crt")


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    made = Certificates(tmp_path_factory.mktemp("certificates"))
    for name in ("authority", "stranger"):
        made.make(name)
    made.make("self-signed", names="DNS:box.invalid")
    made.make("good", "authority", days=(-1, 299))
    made.make("ending", "authority", days=(-1, 2))
    made.make("expired", "authority", days=(-9, -3))
    made.make("early", "authority", days=(3, 9))
    made.make("named", "authority", names="DNS:box.invalid")
    made.make("client", "authority")
    made.openssl("pkey", "-in", "client.key", "-aes128", "-passout", "pass:hidden", "-out", "locked.key")
    Path(made.pem("both")).write_text(Path(made.pem("client")).read_text() + Path(made.key("client")).read_text())
    Path(made.pem("damaged")).write_text(Path(made.pem("authority")).read_text().replace("\nMI", "\nAA"))
    return made


@pytest.fixture
def site(made):
    sites = []

    def start(name, clients=ssl.CERT_NONE, newest=ssl.TLSVersion.TLSv1_3):
        context = name and ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        if context:
            context.load_cert_chain(made.pem(name), made.key(name))
            context.load_verify_locations(made.pem("authority"))
            context.verify_mode, context.maximum_version = clients, newest
        sites.append(Site(context))
        return sites[-1]

    yield start
    for started in sites:
        started.close()


def configuration(**sources):
    named = {name: {key.replace("_", "-"): value for key, value in keys.items()} for name, keys in sources.items()}
    shown = {"type": "text", "value": "status"}
    widgets = [
        {"id": name, "source": name}
        | ({"type": "number", "value": "latency", "critical": "< 0"} if keys["type"] == "check" else shown)
        for name, keys in sources.items()
    ]
    return json.dumps({"sources": named, "boards": [{"id": "main", "widgets": widgets}]})


@pytest.fixture
def fetch(tmp_path):
    def run_fetch(env=None, **keys):
        (tmp_path / "vitrine.yaml").write_text(configuration(it={"type": "check"} | keys))
        return run(tmp_path, "fetch", "it", env=env)

    return run_fetch


@pytest.fixture
def check(fetch):
    def value(**keys):
        result = fetch(**keys)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return value


@pytest.fixture
def ca(made):
    return made.pem("authority")


@pytest.fixture
def identity(made):
    return {"client_certificate": made.pem("client"), "client_key": made.key("client")}


def by_way_of(first, url):
    return f"{first.url}/?to={quote(url, safe='')}"


@pytest.mark.parametrize("kind", ["http", "check", "feed", "sse", "prometheus"])
def test_every_endpoint_takes_the_keys(fetch, site, ca, identity, kind):
    box = site("named", ssl.CERT_REQUIRED)
    query = {"query": "up"} if kind == "prometheus" else {}
    result = fetch(type=kind, url=box.url, ca=ca, server_name="box.invalid", **identity, **query)
    assert result.returncode == 0, result.stderr
    assert [(it.server_name, it.host, it.client) for it in box.visits] == [("box.invalid", box.address, "client")]


@pytest.mark.parametrize(
    ("name", "cause", "key"),
    [
        ("expired", "has expired", "verify: false"),
        ("early", "not yet valid", "verify: false"),
        ("named", "for another name", "server-name"),
        ("self-signed", "self-signed", '"ca"'),
        (None, "plain http", "http://"),
    ],
)
def test_a_failure_names_its_cause_and_its_cure(check, site, ca, name, cause, key):
    address = site(name).address
    for target in ({"url": f"https://{address}"}, {"tcp": address, "tls": True}):
        value = check(ca=ca, **target)
        assert (value["up"], cause in value["detail"], key in value["detail"]) == (False, True, True), value


def test_without_verification_an_expired_certificate_is_up_and_still_tells_its_days(check, site):
    value = check(tcp=site("expired").address, tls=True, verify=False)
    assert (value["up"], value["certificateDays"]) == (True, -3)


def test_a_server_name_is_verified_also_on_a_bare_port(check, site, made):
    keys = {"tcp": site("self-signed").address, "tls": True, "ca": made.pem("self-signed")}
    assert check(server_name="box.invalid", **keys)["up"]
    assert 'correct "server-name"' in check(server_name="other.invalid", **keys)["detail"]


@pytest.mark.parametrize("version", [ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3])
def test_a_server_that_wants_a_client_certificate_says_so(check, site, made, ca, version):
    keys = {"url": site("good", ssl.CERT_REQUIRED, version).url, "ca": ca}
    assert 'wants a client certificate; set "client-certificate"' in check(**keys)["detail"]
    late = {"client_certificate": made.pem("expired"), "client_key": made.key("expired")}
    assert "refused the client certificate (certificate expired)" in check(**keys, **late)["detail"]
    assert check(**keys, client_certificate=made.pem("both"))["up"]


def test_nginx_asks_for_a_client_certificate_with_a_status(check, serve, tmp_path, ca, identity):
    asks = f"ssl_verify_client on; ssl_client_certificate {ca};"
    with nginx(serve("{server: {base-path: /wall}, boards: [{id: a}]}"), tmp_path, tls=True, directives=asks) as origin:
        keys = {"url": f"{origin}/wall/healthz", "verify": False}
        assert "status 400. It asked for a client certificate" in check(**keys)["detail"]
        assert check(**keys, **identity)["up"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"ca": "absent.pem"}, '"ca" cannot be used: the file cannot be read (no such file'),
        ({"ca": "."}, '"ca" cannot be used: the file cannot be read (is a directory'),
        ({"ca": "client.key"}, '"ca" cannot be used: it holds no certificate'),
        ({"ca": "damaged.pem"}, '"ca" cannot be used: a certificate in it is damaged'),
        ({"client_certificate": "absent.pem"}, '"client-certificate" cannot be used'),
        ({"client_certificate": "client.pem"}, 'no private key in PEM format; set "client-key"'),
        ({"client_certificate": "client.pem", "client_key": "absent.key"}, '"client-key" cannot be used'),
        ({"client_certificate": "client.pem", "client_key": "good.key"}, "does not belong to the certificate"),
        ({"client_certificate": "client.pem", "client_key": "locked.key"}, "has a password"),
    ],
)
def test_a_bad_file_of_ours_is_an_error_and_not_a_target_that_is_down(fetch, site, made, files, message):
    result = fetch(url=site("good").url, **{key: str(made.folder / name) for key, name in files.items()})
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
    assert str(made.folder) not in result.stderr


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"url": "https://localhost", "client_key": "a"}, 'needs a "client-certificate"'),
        ({"url": "https://localhost", "server_name": "a:443"}, "without scheme or port"),
        ({"tcp": "localhost:1", "verify": False}, 'needs "tls: true"'),
    ],
)
def test_a_mistake_in_the_keys_is_reported(fetch, keys, message):
    assert message in fetch(**keys).stderr


def test_the_keys_follow_no_redirect_to_another_origin_but_serve_on_return(check, site, ca, identity):
    box, other = site("self-signed", ssl.CERT_OPTIONAL), site("good", ssl.CERT_OPTIONAL)
    keys = {"ca": ca, "verify": False, "server_name": "box.invalid"} | identity
    assert check(url=by_way_of(box, by_way_of(other, box.url)), **keys)["up"]
    assert [(it.server_name, it.client) for it in box.visits] == [("box.invalid", "client")] * 2
    assert [(it.server_name, it.host, it.client) for it in other.visits] == [(None, other.address, None)]

    detail = check(url=by_way_of(box, site("self-signed").url), **keys)["detail"]
    assert "self-signed" in detail
    assert "a redirect led here" in detail


def test_a_connection_is_reused_only_with_the_same_keys(serve, site, made, ca, identity):
    box = site("good", ssl.CERT_OPTIONAL)
    plain = {"type": "http", "url": box.url}
    ways = {
        "unverified": {"verify": False},
        "known": {"ca": ca} | identity,
        "anonymous": {"ca": ca},
        "again": {"ca": ca, "every": "1h"},
        "untrusted": {},
        "misled": {"ca": made.pem("stranger")},
        "misnamed": {"ca": ca, "server_name": "box.invalid"},
    }
    server = serve(configuration(**{name: plain | keys for name, keys in ways.items()}))

    def has_failed(name):
        def settled():
            state = server.request("GET", f"/api/widgets/{name}").json
            return (state["updatedAt"] or state["health"]["error"]) and state

        return eventually(settled)["health"]["error"] is not None

    assert [has_failed(name) for name in ways] == [False] * 4 + [True] * 3
    assert [it.client for it in box.visits] == [None, "client", None, None]
    ports = [it.port for it in box.visits]
    assert (len(set(ports)), ports[2]) == (3, ports[3])


@pytest.mark.parametrize("names", [("ending", "good"), ("good", "ending"), ("ending", None)])
def test_a_check_tells_the_soonest_expiry_on_its_way(check, site, ca, names):
    assert check(url=by_way_of(site(names[0]), site(names[1]).url), ca=ca)["certificateDays"] == 2


@pytest.mark.parametrize(
    ("env", "is_trusted"),
    [
        ({}, False),
        ({"SSL_CERT_FILE": "authority.pem"}, True),
        ({"CURL_CA_BUNDLE": "authority.pem"}, True),
        ({"SSL_CERT_DIR": "folder"}, True),
        ({"CURL_CA_BUNDLE": "stranger.pem", "SSL_CERT_FILE": "authority.pem", "SSL_CERT_DIR": "folder"}, False),
    ],
)
def test_the_environment_names_authorities_as_for_curl(check, site, made, ca, tmp_path, env, is_trusted):
    (tmp_path / "folder").mkdir()
    for path in (ca, made.pem("stranger")):
        shutil.copy(path, tmp_path)
    made.openssl("rehash", str(Path(shutil.copy(ca, tmp_path / "folder")).parent))
    url = site("good").url
    curl = subprocess.run(["curl", url], cwd=tmp_path, env=environment(tmp_path, env), capture_output=True)
    assert (curl.returncode == 0) == is_trusted
    for further in ({}, {"ca": made.pem("stranger")}):
        value = check(url=url, env=env, **further)
        assert value["up"] if is_trusted else "unknown issuer" in value["detail"]


def test_a_missing_bundle_is_an_error_of_ours(fetch, site):
    assert '"SSL_CERT_FILE" cannot be used' in fetch(url=site("good").url, env={"SSL_CERT_FILE": "absent"}).stderr


def test_an_authority_that_is_only_in_the_systems_bundle_is_trusted(site, ca, tmp_path):
    (tmp_path / "bundle").write_text(SYSTEM_BUNDLE.read_text() + Path(ca).read_text())
    (tmp_path / "vitrine.yaml").write_text(configuration(it={"type": "check", "url": site("good").url}))
    sandbox = ["bwrap", "--dev-bind", "/", "/", "--ro-bind", tmp_path / "bundle", SYSTEM_BUNDLE, "--die-with-parent"]
    command = [*sandbox, PROGRAM, "--offline", "fetch", "it"]
    output = subprocess.check_output(command, cwd=tmp_path, env=environment(tmp_path), timeout=PATIENCE)
    assert json.loads(output)["up"]


def test_a_bundle_is_read_once_for_all_connections_and_again_when_it_changes(serve, site, ca, tmp_path):
    box, bundle = site("good"), tmp_path / "bundle"
    bundle.write_text(SYSTEM_BUNDLE.read_text() + Path(ca).read_text())
    source = {"type": "check", "url": box.url, "every": "100ms"}
    server = serve(
        configuration(**{f"s{n}": source | {"url": f"{box.url}/{n}"} for n in range(10)}),
        {"SSL_CERT_FILE": str(bundle)},
    )

    def bytes_read():
        return int(Path(f"/proc/{server.process.pid}/io").read_text().split()[1])

    server.open("/boards/main")
    eventually(lambda: len(box.visits) >= 10, "the first round")
    before, visits = bytes_read(), len(box.visits)
    eventually(lambda: len(box.visits) >= visits + 20, "two more rounds")
    assert bytes_read() - before < bundle.stat().st_size

    def level():
        return server.request("GET", "/api/widgets/s0").json["health"]["level"]

    eventually(lambda: level() == "ok", "a check that is up")
    os.replace(shutil.copy(SYSTEM_BUNDLE, tmp_path / "next"), bundle)
    eventually(lambda: level() != "ok", "the loss of trust")
