"""Checks the shape of the Swift package in the given folder, or in the current one.

It refuses:

- an import of one of the package's modules that the target does not declare;
- a declared module that comes later in the manifest than the target;
- a cycle among the folders of a module.

A folder depends on another when its code names a top-level type that is declared there. Every folder counts by itself,
apart from its parent, and so does the module's root.

Cycles are looked for in Sources/Dashboard only. Some of the library's folders are mutual by nature, and no move of
files would part them: a relay gives a Driver while an Action holds relays, and scenes and their tree hold each other.
"""

import json
import re
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ACYCLIC = Path("Sources/Dashboard")

IMPORT = re.compile(r"\bimport\s+(?:(?:class|enum|func|let|protocol|struct|typealias|var)\s+)?(\w+)")
# A name after a dot is a member, whatever type is called the same.
NAME = re.compile(r"(?:(?<![\w.])|(?<=\.\.\.))[A-Z]\w*")
DECLARATION_OR_BRACE = re.compile(
    r"[{}]|(?P<private>\b(?:file)?private\s+(?:\w+\s+)?)?"
    r"\b(?:actor|class|enum|protocol|struct|typealias)\s+(?P<name>[A-Z]\w*)"
)
LANDMARK = re.compile(r'//.*|/\*|(?P<hashes>#*)(?P<quotes>"""|")|[()]')

# For each folder, the folders that it depends on, each with one use that shows why.
Graph = dict[Path, dict[Path, str]]


@dataclass(frozen=True)
class Target:
    name: str
    folder: Path
    dependencies: list[str]


def read_targets(manifest: dict[str, Any]) -> list[Target]:
    """The targets in what `swift package dump-package` prints, which keeps the manifest's order."""
    return [
        Target(
            name=target["name"],
            folder=Path(target.get("path") or f"{'Tests' if target['type'] == 'test' else 'Sources'}/{target['name']}"),
            dependencies=[fields[0] for dependency in target["dependencies"] for fields in dependency.values()],
        )
        for target in manifest["targets"]
    ]


def without_prose(source: str) -> str:
    """Swift source without its comments and the text of its strings. What a string interpolates is code, and stays."""
    kept: list[str] = []

    def read_code(at: int, is_interpolated: bool) -> int:
        depth = 0
        while mark := LANDMARK.search(source, at):
            kept.append(source[at : mark.start()] + " ")
            at = mark.end()
            if mark["quotes"]:
                at = read_string(at, mark["hashes"], mark["quotes"])
            elif mark[0] == "/*":
                at = skip_comment(at)
            elif mark[0] in "()":
                depth += 1 if mark[0] == "(" else -1
                if is_interpolated and depth < 0:
                    return at
                kept.append(mark[0])
        kept.append(source[at:])
        return len(source)

    def read_string(at: int, hashes: str, quotes: str) -> int:
        escape_or_end = re.compile(rf"\\{hashes}(.)|{quotes}{hashes}", re.DOTALL)
        while (mark := escape_or_end.search(source, at)) and mark[1]:
            at = read_code(mark.end(), is_interpolated=True) if mark[1] == "(" else mark.end()
        return mark.end() if mark else len(source)

    def skip_comment(at: int) -> int:
        depth = 1
        for mark in re.compile(r"/\*|\*/").finditer(source, at):
            depth += 1 if mark[0] == "/*" else -1
            if depth == 0:
                return mark.end()
        return len(source)

    read_code(0, is_interpolated=False)
    return "".join(kept)


def declared_types(code: str) -> tuple[set[str], set[str]]:
    """The top-level types that other files can name, and the rest, which hide their namesakes in this file."""
    shared: set[str] = set()
    own: set[str] = set()
    depth = 0
    for mark in DECLARATION_OR_BRACE.finditer(code):
        if mark["name"]:
            (own if depth or mark["private"] else shared).add(mark["name"])
        else:
            depth += 1 if mark[0] == "{" else -1
    return shared, own


def folder_graph(files: dict[Path, str]) -> Graph:
    types = {path: declared_types(code) for path, code in files.items()}
    homes = {name: path.parent for path, (shared, _) in types.items() for name in shared}
    graph: Graph = {path.parent: {} for path in files}
    for path, code in files.items():
        for name in sorted(set(NAME.findall(code)) - types[path][1]):
            if homes.get(name, path.parent) != path.parent:
                graph[path.parent].setdefault(homes[name], f"{path} names {name}")
    return graph


def shortest_cycle(graph: Graph, start: Path) -> list[Path]:
    """The folders on the shortest way from `start` back to it, or none."""
    ways, seen = deque([[start]]), {start}
    while ways:
        way = ways.popleft()
        if start in graph[way[-1]]:
            return way
        onward = sorted(graph[way[-1]].keys() - seen)
        seen.update(onward)
        ways.extend([*way, folder] for folder in onward)
    return []


def folder_cycles(target: Target, files: dict[Path, str]) -> Iterator[str]:
    graph = folder_graph(files)
    cycles = {frozenset(cycle): cycle for folder in graph if (cycle := shortest_cycle(graph, folder))}
    for cycle in cycles.values():
        uses = [graph[folder][other] for folder, other in zip(cycle, [*cycle[1:], cycle[0]], strict=True)]
        yield "\n    ".join([f"{target.name} has a cycle among its folders:", *uses])


def faults(root: Path, targets: list[Target]) -> Iterator[str]:
    places = {target.name: place for place, target in enumerate(targets)}
    for target in targets:
        paths = sorted((root / target.folder).rglob("*.swift"))
        files = {path.relative_to(root): without_prose(path.read_text(encoding="utf-8")) for path in paths}
        for path, code in files.items():
            for module in IMPORT.findall(code):
                if module in places and module not in target.dependencies:
                    yield f"{path} imports {module}, which {target.name} does not declare in Package.swift."
        for module in target.dependencies:
            if places.get(module, -1) > places[target.name]:
                yield f"{target.name} declares {module}, which comes after it in Package.swift."
        if target.folder.is_relative_to(ACYCLIC):
            yield from folder_cycles(target, files)


def main(root: Path) -> int:
    dump = subprocess.run(["swift", "package", "dump-package"], cwd=root, check=True, stdout=subprocess.PIPE)
    found = list(faults(root, read_targets(json.loads(dump.stdout))))
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(Path(*sys.argv[1:])))
