"""The structure check, on small packages that are never built."""

import subprocess
import sys

import pytest
from support.server import CHECKOUT

MANIFEST = """// swift-tools-version: 6.0
import PackageDescription
let package = Package(name: "Sample", targets: [
    .target(name: "Low", dependencies: [{low}], path: "Sources/Library/Low"),
    .target(name: "High", dependencies: [{high}], path: "Sources/Dashboard/High"),
    .testTarget(name: "HighTests", dependencies: ["High"]),
])
"""
SOUND = {
    "Sources/Library/Low/Low.swift": "import FoundationEssentials\npublic struct Base {}",
    "Sources/Dashboard/High/Models/Model.swift": "import Low\nstruct Model {}",
    "Sources/Dashboard/High/Views/View.swift": "final class View { var model: Model? }",
    "Tests/HighTests/Tests.swift": "@testable import High",
}
EXTRA = "Sources/Dashboard/High/Models/Extra.swift"


@pytest.fixture
def check(tmp_path):
    """Checks the sound package with some changes, and returns the complaints."""

    def run(files=None, low="", high='"Low"'):
        for name, text in (SOUND | {"Package.swift": MANIFEST.format(low=low, high=high)} | (files or {})).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        command = [sys.executable, CHECKOUT / ".ci/structure.py", tmp_path]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == (1 if done.stderr else 0), done.stderr
        return [line.strip() for line in done.stderr.splitlines()]

    return run


def test_an_undeclared_import_is_refused(check):
    assert check({"Tests/HighTests/More.swift": "@testable import struct Low.Base"}, high="") == [
        "Sources/Dashboard/High/Models/Model.swift imports Low, which High does not declare in Package.swift.",
        "Tests/HighTests/More.swift imports Low, which HighTests does not declare in Package.swift.",
    ]


def test_a_module_from_later_in_the_manifest_is_refused(check):
    assert check(low='.target(name: "High")') == ["Low declares High, which comes after it in Package.swift."]


@pytest.mark.parametrize("code", ["let view = View()", r'let text = "a \(name("(", View.self)) b"'])
def test_a_cycle_of_folders_is_refused(check, code):
    cycle = check({EXTRA: code})
    assert cycle[0] == "High has a cycle among its folders:"
    assert sorted(cycle[1:]) == [f"{EXTRA} names View", "Sources/Dashboard/High/Views/View.swift names Model"]


def test_a_cycle_through_a_third_folder_is_refused(check):
    assert len(check({EXTRA: "let app = App()", "Sources/Dashboard/High/App.swift": "typealias App = View"})) == 4


def test_comments_strings_and_namesakes_are_no_dependencies(check):
    prose = r'''
        // View, import HighTests
        /* View /* nested */ View */
        let texts = ["View \" View", #"View " \(View)"#, "http://", "\(1) View", """
            "View" import HighTests
            """]
        let member = Base.View
    '''
    namesake = "struct Form { enum View {}; let view: View }"
    assert check({EXTRA: prose, "Sources/Dashboard/High/Models/Form.swift": namesake}) == []
