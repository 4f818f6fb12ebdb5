"""Builds programs that use the dashboard from outside its package, without compiling the dashboard again."""

import shlex
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from .programs import output_of
from .server import CHECKOUT

BUILD = CHECKOUT / ".build/debug"
# Of the library, what the plugin writes needs only one file.
MANIFEST = """// swift-tools-version: 6.0
import PackageDescription

let package = Package(
    name: "Embedding",
    targets: [
        .plugin(name: "VitrineEmbedViews", capability: .buildTool(), path: "Sources/Plugins/EmbedViews"),
        .target(name: "VitrineLive"),
    ] + %s.map { .target(name: $0, dependencies: ["VitrineLive"], plugins: ["VitrineEmbedViews"]) })
"""


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


class Embedding:
    """A package in which SwiftPM runs the plugin, with a target for each set of views."""

    def __init__(self, folder: Path, views: dict[str, dict[str, bytes]]) -> None:
        self.folder = folder
        shutil.copytree(CHECKOUT / "Sources/Plugins", folder / "Sources/Plugins")
        library = (CHECKOUT / "Sources/Library/VitrineLive/Pages/AppViews.swift").read_bytes()
        manifest = MANIFEST % str(list(views)).replace("'", '"')
        write_files(folder, {"Package.swift": manifest.encode(), "Sources/VitrineLive/AppViews.swift": library})
        for target, files in views.items():
            write_files(folder / "Sources" / target, {"Target.swift": b""})
            write_files(self.views(target), files)
        self.log = self.build()

    def views(self, target: str) -> Path:
        return self.folder / "Sources" / target / "Views"

    def build(self) -> str:
        return output_of("swift", "build", "-debug-info-format", "none", cwd=self.folder, stderr=subprocess.STDOUT)

    def source(self, target: str) -> Path:
        (path,) = self.folder.glob(f".build/plugins/outputs/*/{target}/**/EmbeddedViews.swift")
        return path


def compile_program(program: Path, sources: Iterable[Path]) -> Path:
    """Without a package's name, so that it sees only what is public."""
    clang = [f"-fmodule-map-file={path}" for path in sorted(CHECKOUT.glob("Sources/System/*/module.modulemap"))]
    clang += shlex.split(output_of("pkg-config", "--cflags", "libxml-2.0"))
    linked = shlex.split((BUILD / "vitrine.product/Objects.LinkFileList").read_text())
    output_of(
        *("swiftc", "-swift-version", "6", "-warnings-as-errors", "-whole-module-optimization"),
        *("-module-name", "Outside", "-I", BUILD / "Modules", "-module-cache-path", program.parent / "ModuleCache"),
        *(word for flag in clang for word in ("-Xcc", flag)),
        *sources,
        *(path for path in linked if "VitrineCLI" not in path),
        *("-Xlinker", "--strip-debug", "-o", program),
    )
    return program
