"""The archive, on a system that has nothing but glibc, and for a user who is not root."""

import json
import os
import re
import shlex
import shutil
import ssl
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from support.calendars import calendar, event
from support.daemons import PASSWORD, MariaDB, Mosquitto, Postgres
from support.programs import output_of
from support.server import Server
from support.tls import Certificates, Site

PLACE = "/home/some one/my wall"


@pytest.fixture(scope="module")
def top(packages, tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    output_of("tar", "--extract", "--file", packages.archive, "--directory", folder)
    [unpacked] = folder.iterdir()
    return unpacked


@pytest.fixture
def bare(top, tmp_path):
    """Gives the command that runs it through a link, with `files` at their places besides glibc's."""
    glibc = [path for path in output_of("dpkg-query", "--listfiles", "libc6").split() if re.search(r"\.so\.\d+$", path)]
    loader = re.search(r"interpreter: (.*)\]", output_of("readelf", "--program-headers", top / "bin/vitrine"))[1]

    def command(files=None):
        places = {path: path for path in [*glibc, loader]} | {PLACE: top} | (files or {})
        words = ["bwrap", "--unshare-user", "--uid", "1000", "--die-with-parent", "--bind", "/proc", "/proc"]
        words += ["--dev", "/dev", "--bind", tmp_path, tmp_path, "--symlink", f"{PLACE}/bin/vitrine", "/vitrine"]
        words += [word for place, path in places.items() for word in ("--ro-bind", path, place)]
        return [*map(str, words), "/vitrine"]

    return command


@pytest.fixture
def attempt(bare, tmp_path):
    def run(*arguments, files=None, **settings):
        (tmp_path / "vitrine.yaml").write_text(json.dumps({"boards": []} | settings))
        command = [shutil.which("env"), "-i", "PATH=/bin", *bare(files), "--offline", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.fixture
def value(attempt):
    def fetch(source, **options):
        result = attempt("fetch", "it", sources={"it": source}, **options)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return fetch


def test_it_is_named_for_its_version_and_architecture(packages, top, attempt):
    version, architecture = attempt("--version").stdout.split()[1], output_of("dpkg", "--print-architecture").strip()
    assert packages.archive.name == f"{top.name}.tar.gz" == f"vitrine-{version}-linux-{architecture}.tar.gz"
    assert (top / "bin/vitrine").stat().st_size < 30_000_000


def test_it_serves_the_starter_and_a_code_to_pair_with(bare, tmp_path, page):
    program = tmp_path / "start"
    program.write_text(f'#!/bin/sh\nexec {shlex.join(bare())} "$@"\n')
    program.chmod(0o755)
    server = Server(tmp_path / "home").start(program)
    try:
        page.goto(server.url)
        page.locator("[data-kind=gauge]").first.get_by_text(re.compile(r"\d")).first.wait_for()
        page.goto(f"{server.url}/kiosk")
        page.locator(".pairing-qr > svg").wait_for()
    finally:
        server.stop()


def test_every_library_finds_those_that_it_needs_and_has_its_licence(top):
    files = [path for path in (top / "lib").rglob("*") if path.is_file()]
    found = re.findall(r"=> (.*) \(0x|(not found)", output_of("ldd", *files))
    outside = {Path(path).name or missing for path, missing in found if not path.startswith(str(top))}
    assert outside <= set(map(os.path.basename, output_of("dpkg-query", "--listfiles", "libc6").split()))
    licences = top / "share/doc/vitrine/licences"
    listed = re.findall(r"^(\S+): \S+=\S+$", (licences / "README").read_text(), re.MULTILINE)
    assert {"jq", "libjose0", "libpq5", "libsodium23"} < set(listed)
    assert all((licences / name).stat().st_size for name in [*listed, "common-licenses/LGPL-2.1"])


def test_it_brings_jq_and_passes_no_path_on_to_a_command(value, tmp_path):
    (tmp_path / "data.json").write_text('{"name": "wall"}')
    assert value({"type": "file", "path": "data.json", "jq": '.name | sub("w"; "t")'}) == "tall"
    assert value({"type": "command", "command": [f"{PLACE}/lib/vitrine/jq", "-n", "env"]}) == {"PATH": "/bin"}


@pytest.mark.parametrize(
    "place",
    [
        "/etc/ssl/certs/ca-certificates.crt",
        "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
        "/etc/ssl/ca-bundle.pem",
        "/etc/nowhere.pem",
    ],
)
def test_it_trusts_the_authorities_of_each_kind_of_system(value, tmp_path, place):
    certificates = Certificates(tmp_path)
    certificates.make("authority")
    certificates.make("site", issuer="authority")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificates.pem("site"), certificates.key("site"))
    with closing(Site(context)) as site:
        check = value({"type": "check", "url": site.url}, files={place: certificates.pem("authority")})
    assert check["up"] == ("nowhere" not in place), check


def test_it_reads_the_systems_zones_and_says_when_there_are_none(attempt, value, tmp_path):
    (tmp_path / "rota.ics").write_text(calendar(event("Shift", "DTSTART:20260701T090000", "DURATION:PT1H")))
    source = {"type": "calendar", "path": "rota.ics", "from": "2026-07-01"}
    rota = value(source, timezone="Asia/Tokyo", files={"/usr/share/zoneinfo": "/usr/share/zoneinfo"})
    assert rota["items"][0]["start"] == "2026-07-01T00:00:00Z"
    assert "no file for the zone Asia/Tokyo" in attempt("check", timezone="Asia/Tokyo").stderr


def test_it_brings_the_clients_of_databases_and_brokers(value):
    with closing(MariaDB()) as maria, closing(Postgres()) as postgres, closing(Mosquitto()) as broker:
        # Like MySQL's usual way of signing in, this one is a plugin of the client's.
        maria.run(f"install soname 'auth_ed25519'; alter user wall identified via ed25519 using password('{PASSWORD}')")
        for database in (maria, postgres):
            assert value({"type": "sql", "url": database.url(), "query": "select 7 as n"}) == [{"n": 7}]
        broker.publish("room", 21.5)
        assert value({"type": "mqtt", "url": broker.url, "topic": "room"})["value"] == 21.5
