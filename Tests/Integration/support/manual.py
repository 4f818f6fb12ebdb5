"""The README and the pages under docs/, and the examples in them."""

import re
from pathlib import Path

from .server import CHECKOUT

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


def examples(page: Path, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def commands(page: Path) -> list[str]:
    """The lines of its shell examples, and those after the prompt in its transcripts."""
    lines = [line for text in examples(page, "sh") for line in text.replace("\\\n", "").splitlines()]
    return lines + [line for text in examples(page, "console") for line in re.findall(r"^\$ (.*)", text, re.MULTILINE)]


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
