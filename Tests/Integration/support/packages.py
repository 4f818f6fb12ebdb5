"""What deploy/package writes, made once for all of a run's workers."""

import fcntl
from dataclasses import dataclass
from pathlib import Path

from .programs import output_of
from .server import CHECKOUT


@dataclass(frozen=True)
class Packages:
    deb: Path
    archive: Path
    root: Path
    """The Debian package, unpacked."""


def package_once(folder: Path) -> Packages:
    """Of the processes that share `folder`, the first builds and the others wait for it."""
    folder.mkdir(exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "root").exists():
            written = output_of(CHECKOUT / "deploy/package", "a folder", cwd=folder).splitlines()
            output_of("dpkg-deb", "--raw-extract", written[0], folder / "root")
    [deb], [archive] = (folder.glob(f"a folder/*.{suffix}") for suffix in ("deb", "tar.gz"))
    return Packages(deb, archive, folder / "root")
