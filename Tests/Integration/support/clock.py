"""Fakes the time for one process."""

from pathlib import Path

from .access import ENV

# The loader fills in $LIB for the machine's architecture.
FAKETIME = "/usr/$LIB/faketime/libfaketimeMT.so.1"


class FakeClock:
    """Moves the wall clock of a server that is started with `env`, and leaves its monotonic clock alone."""

    def __init__(self, folder: Path) -> None:
        self.file = folder / "faketime"
        self.set("+0")
        settings = {"FAKETIME_TIMESTAMP_FILE": str(self.file), "FAKETIME_NO_CACHE": "1", "NO_FAKE_STAT": "1"}
        self.env = ENV | settings | {"LD_PRELOAD": FAKETIME, "FAKETIME_DONT_FAKE_MONOTONIC": "1"}

    def set(self, offset: str) -> None:
        self.file.with_suffix(".next").write_text(offset)
        self.file.with_suffix(".next").replace(self.file)
