"""The Debian package as a machine without Swift gets it."""

import gzip
import json
import re
import shlex
import subprocess

import pytest
from playwright.sync_api import expect
from support.programs import output_of
from support.server import CHECKOUT, Server

LOADED_ON_DEMAND = {"libical3", "libjose0", "libmariadb3", "libmosquitto1", "libpq5", "libqrencode4"}


@pytest.fixture
def deb(packages):
    return packages.deb


@pytest.fixture
def root(packages):
    return packages.root


@pytest.fixture
def unit(root):
    [path] = root.glob("**/lib/systemd/system/vitrine.service")
    return path.read_text()


@pytest.fixture
def installed(root, tmp_path):
    """Runs the packaged program where neither the checkout nor Swift's libraries exist, with a /var/lib of its own."""
    swift = json.loads(output_of("swiftc", "-print-target-info"))["paths"]["runtimeResourcePath"]
    hidden = [CHECKOUT, swift, f"{swift}_static"]
    (tmp_path / "var-lib").mkdir()
    sandbox = ["bwrap", "--dev-bind", "/", "/", "--bind", str(tmp_path / "var-lib"), "/var/lib", "--die-with-parent"]
    sandbox += [word for folder in hidden for word in ("--tmpfs", str(folder))]
    assert output_of(*sandbox, "find", *hidden, "-mindepth", "1", cwd="/") == ""
    program = tmp_path / "vitrine"
    program.write_text(f'#!/bin/sh\nexec {shlex.join(sandbox)} {root}/usr/bin/vitrine "$@"\n')
    program.chmod(0o755)
    return program


def shell_env(root, folder):
    return {"PATH": f"{root}/usr/bin:/usr/bin:/bin", "HOME": str(folder), "VITRINE_OFFLINE": "1"}


def test_the_service_serves_a_wall_that_root_can_push_to_and_back_up(root, unit, installed, tmp_path, page):
    settings = re.search(r"^Environment=(.*)", unit, re.MULTILINE)[1]
    env = dict(setting.replace("=/etc", f"={root}/usr/share").split("=") for setting in settings.split())
    server = Server(tmp_path / "service", env=env).start(installed)
    try:
        page.goto(server.url)
        expect(page.locator("[data-kind=gauge]").first).to_contain_text(re.compile(r"\d%"))
        page.get_by_role("link", name="This machine").click()
        expect(page.get_by_text("Open /etc/vitrine/vitrine.yaml")).to_be_visible()

        as_admin = {"cwd": tmp_path, "env": shell_env(root, tmp_path)}
        output_of(installed, "push", "orders", "4217", **as_admin)
        page.get_by_role("link", name="Pushed").click()
        expect(page.get_by_text("4,217")).to_be_visible()
        assert "/var/lib/vitrine" in output_of(installed, "backup", "wall.db", **as_admin)
    finally:
        server.stop()


def test_the_program_is_small_and_needs_only_its_declared_libraries(root, deb):
    program = root / "usr/bin/vitrine"
    assert program.stat().st_size < 30_000_000, "look for an import of Foundation, which brings in ICU"
    dynamic = output_of("readelf", "--dynamic", program)
    assert "PATH" not in dynamic, "it would look for libraries where it was built"
    owners = {
        output_of("dpkg-query", "--search", f"*-linux-gnu/{library}").split(":")[0]
        for library in re.findall(r"NEEDED.*\[(.*)\]", dynamic)
    }
    depends = {item.split()[0] for item in output_of("dpkg-deb", "--field", deb, "Depends").split(",")}
    assert owners & {"libuv1", "libuv1t64"}
    assert depends == owners | {"adduser", "ca-certificates", "jq", "tzdata"} | LOADED_ON_DEMAND


def test_an_upgrade_leaves_the_configuration_alone_and_a_purge_removes_it(root, tmp_path):
    """dpkg would ask about a conffile, and replace one that was never edited."""

    def script(name, *arguments):
        own = (root / "DEBIAN" / name).read_text().split("# Automatically added")[0]
        own = own.replace("/etc/vitrine", str(tmp_path)).replace("/usr/share", f"{root}/usr/share")
        output_of("sh", "-c", "getent() { :; }\n" + own, name, *arguments)

    file = tmp_path / "vitrine.yaml"
    assert (root / "DEBIAN/conffiles").read_text().split() == ["/etc/default/vitrine"]
    script("postinst", "configure")
    assert "boards:" in file.read_text()
    file.write_text("title: Ours")
    script("postrm", "upgrade")
    script("postinst", "configure", "0.1.0")
    assert file.read_text() == "title: Ours"
    script("postrm", "purge")
    assert not file.exists()


def test_only_root_reads_the_secrets(deb):
    assert re.search(r"-rw------- root/root .* \./etc/default/vitrine\n", output_of("dpkg-deb", "--contents", deb))


def test_the_unit_is_valid_and_hardened(root, unit, tmp_path):
    file = tmp_path / "vitrine.service"
    file.write_text(unit.replace("=/usr/bin/", f"={root}/usr/bin/"))
    verdict = subprocess.run(["systemd-analyze", "verify", "--man=no", file], capture_output=True, text=True)
    assert (verdict.returncode, verdict.stderr) == (0, "")
    assert " OK" in output_of("systemd-analyze", "security", "--offline=yes", "--threshold=25", file)


def test_the_man_page_has_every_command_action_flag_and_variable(root, tmp_path):
    def help_of(*command):
        return output_of("vitrine", *command, "--help", env=shell_env(root, tmp_path))

    source = gzip.decompress((root / "usr/share/man/man1/vitrine.1.gz").read_bytes()).decode()
    page = subprocess.run(["groff", "-man", "-Tascii", "-P-cbou", "-ww"], input=source, capture_output=True, text=True)
    assert page.stderr == ""
    helps = help_of() + "".join(map(help_of, re.findall(r"^  ([a-z]+) ", help_of(), re.MULTILINE)))
    names = set(re.findall(r"^  ([a-z-]+) ", helps, re.MULTILINE) + re.findall(r"VITRINE_\w+", helps))
    tags = " ".join(re.findall(r"^ {7}(\S.*)", page.stdout, re.MULTILINE)).replace(",", " ").split()
    assert {"pair", "--node", "VITRINE_URL"} <= names
    assert names - set(tags) == set()


def complete_in_bash(root, line, env):
    script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _vitrine vitrine "${@: -1}" "${@: -2:1}"'
    file = root / "usr/share/bash-completion/completions/vitrine"
    return output_of("bash", "-c", script + '; echo "${COMPREPLY[@]}"', file, *line.split(" "), env=env).split()


def complete_in_fish(root, line, env):
    file = root / "usr/share/fish/vendor_completions.d/vitrine.fish"
    offers = output_of("fish", "-c", "source $argv[1]; complete -C $argv[2]", file, line, env=env)
    return [offer.split("\t")[0] for offer in offers.splitlines()]


def complete_in_zsh(root, line, env):
    """zsh completes only at a terminal, so this presses Tab at one, and sees what the line has become."""
    script = """
        zmodload zsh/zpty; zpty shell zsh -f
        zpty -w shell "fpath=($1 \\$fpath); autoload compinit; compinit -u -D; show() { print \\"<\\$BUFFER>\\"; exit }"
        zpty -w shell "zle -N show; bindkey '^B' show; print STEP\\$((1 + 1))"
        zpty -r shell said '*STEP2*'; zpty -w -n shell "$2"$'\\t\\C-b'
        zpty -r shell said '*<vitrine*>*'; print -r $said
    """
    said = output_of("zsh", "-fc", script, "zsh", root / "usr/share/zsh/vendor-completions", line, env=env, timeout=60)
    return re.findall(r"(\S+) >", said)


@pytest.mark.parametrize("complete", [complete_in_bash, complete_in_fish, complete_in_zsh])
@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("vitrine wat", "watch"),
        ("vitrine --data check bac", "backup"),
        ("vitrine --offline display rev", "revoke"),
        ("vitrine --lis", "--listen"),
        ("vitrine push --u", "--url"),
        ("vitrine check --t", "--try"),
    ],
)
def test_a_shell_completes(complete, line, word, root, tmp_path):
    assert complete(root, line, shell_env(root, tmp_path)) == [word]


def test_it_holds_the_manual_and_working_examples(root):
    manual = root / "usr/share/doc/vitrine"
    pages = [manual / "README.md", *(manual / "docs").rglob("*.md")]
    links = {page.parent / path for page in pages for path in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())}
    assert manual / "docs/images/overview.png" in links
    assert [link for link in links if not link.exists()] == []
    for example in (CHECKOUT / "deploy/examples").glob("*.yaml"):
        output_of("vitrine", "check", manual / "deploy/examples" / example.name, env=shell_env(root, root))
