"""Builds the manual's programs, and the tests' own apps, in one outside package, so the library is compiled once."""

import fcntl
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from .programs import output_of
from .server import CHECKOUT

PAGES = [CHECKOUT / f"docs/{name}.md" for name in ("library", "views", "async", "apps")]
# A paragraph that starts with a file's name, and the code below it.
PRINTED_FILE = re.compile(r"^`([\w/.-]+\.\w+)`(?:[^\n]|\n(?!\n))*:\n\n```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)
# By target, their folders in Tests/Integration.
OWN_APPS = {
    "Tour": "transitions",
    "Gallery": "gallery",
    "Released": "released",
    "Routes": "routes",
    "PlainRx": "plain-rx",
}


@dataclass
class Apps:
    package: Path

    @property
    def programs(self) -> Path:
        return self.package / ".build/debug"

    @property
    def log(self) -> str:
        return (self.package.parent / "build.log").read_text()


def printed_files() -> dict[str, str]:
    files = [file for page in PAGES for file in PRINTED_FILE.findall(page.read_text())]
    assert len(dict(files)) == len(files), f"a file is printed twice: {[name for name, _ in files]}"
    return dict(files)


def hide_other_c_libraries(repository: Path) -> None:
    """As on a machine that has only libuv: neither their pkg-config files nor their headers are found."""
    manifest = repository / "Package.swift"
    text, count = re.subn(r'pkgConfig: "(?!libuv")', 'pkgConfig: "missing-', manifest.read_text())
    assert count > 0
    manifest.write_text(text)
    for header in repository.glob("Sources/System/*/*.h"):
        if header.parent.name != "CVitrineLibuv":
            header.write_text("#error not installed\n")


def publish_working_tree(repository: Path) -> None:
    """A repository of the files as they are now, committed or not."""
    for name in output_of("git", "ls-files", "-zco", "--exclude-standard", cwd=CHECKOUT).split("\0"):
        if (CHECKOUT / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, repository / name)
    hide_other_c_libraries(repository)
    output_of("git", "init", "--initial-branch=main", cwd=repository)
    output_of("git", "add", ".", cwd=repository)
    output_of("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-mTest", cwd=repository)


def declaration(folder: Path, targets: set[str]) -> str:
    """A target that depends on whatever its files import."""
    products = re.findall(r'\.library\(\s*name: "(\w+)"', (CHECKOUT / "Package.swift").read_text())
    code = "".join(file.read_text() for file in folder.rglob("*.swift"))
    imports = sorted(set(re.findall(r"^(?:@testable )?import (\w+)", code, re.MULTILINE)))
    dependencies = [f'"{name}"' for name in imports if name in targets]
    dependencies += [f'.product(name: "{name}", package: "vitrine")' for name in imports if name in products]
    is_program = (folder / "main.swift").exists() or "@main" in code
    kind = "testTarget" if folder.parent.name == "Tests" else "executableTarget" if is_program else "target"
    views = 'exclude: ["Views"]' if (folder / "Views").exists() else "exclude: []"
    if "views: .embedded" in code:
        views = 'plugins: [.plugin(name: "VitrineEmbedViews", package: "vitrine")]'
    return f'.{kind}(name: "{folder.name}", dependencies: [{", ".join(dependencies)}], {views})'


def write_package(package: Path) -> None:
    for name, code in printed_files().items():
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text(code.replace("/path/to", str(package.parent)))
    for target, name in OWN_APPS.items():
        shutil.copytree(CHECKOUT / "Tests/Integration" / name, package / "Sources" / target)
    folders = sorted([*package.glob("Sources/*"), *package.glob("Tests/*")])
    manifest = (package / "Package.swift").read_text()
    declared = re.findall(r'[tT]arget\(\s*name: "(\w+)"', manifest)
    for folder in folders:
        if folder.name not in declared:
            manifest += f"package.targets.append({declaration(folder, {other.name for other in folders})})\n"
    (package / "Package.swift").write_text(manifest)


def build_once(folder: Path) -> Apps:
    """Of the processes that share `folder`, the first builds and the others wait for it."""
    folder.mkdir(exist_ok=True)
    apps = Apps(folder / "apps")
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "vitrine").exists():
            publish_working_tree(folder / "vitrine")
            write_package(apps.package)
            with (folder / "build.log").open("w") as log:
                command = ["swift", "build", "--build-tests", "-debug-info-format", "none"]
                subprocess.run(command, cwd=apps.package, stdout=log, stderr=log)
    assert "Build complete!" in apps.log, apps.log
    return apps
