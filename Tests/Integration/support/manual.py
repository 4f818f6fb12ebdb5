"""The README and the pages under docs/, and the examples and pictures in them."""

import re
from pathlib import Path

from .server import CHECKOUT

DOCS = CHECKOUT / "docs"
IMAGES = DOCS / "images"
PAGES = [CHECKOUT / "README.md", *sorted(DOCS.rglob("*.md"))]
TUTORIAL = DOCS / "tutorial.md"


def text_of(source: Path | str) -> str:
    return source if isinstance(source, str) else source.read_text()


def examples(source: Path | str, language: str) -> list[str]:
    """Of a page, or of a part of its text."""
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(source), re.DOTALL | re.MULTILINE)


def commands(source: Path | str) -> list[str]:
    """The lines of its shell examples, and those after the prompt in its transcripts."""
    lines = [line for text in examples(source, "sh") for line in text.replace("\\\n", "").splitlines()]
    return lines + [line for text in examples(source, "console") for line in re.findall(r"^\$ (.*)", text, re.M)]


def whole_file(example: str) -> str:
    """An example that is a list shows widgets. Any other may lack its boards."""
    if example.startswith("- "):
        return "boards:\n- id: example\n  widgets:\n" + re.sub(r"^(?=.)", "  ", example, flags=re.MULTILINE)
    return example if re.search(r"^boards:", example, re.MULTILINE) else example + "boards: []\n"


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page: Path) -> list[tuple[Path, str]]:
    """The file and the anchor of each link or picture that stays within the project."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def section_showing(picture: str) -> str:
    """The one section that has both a configuration and that picture, which is named as in `widgets/pie`."""
    sections = [part for page in PAGES for part in re.split(r"^#+ ", page.read_text(), flags=re.MULTILINE)]
    [section] = [part for part in sections if f"images/{picture}.png)" in part and examples(part, "yaml")]
    return section
