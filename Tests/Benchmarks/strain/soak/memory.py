"""Whether a node's memory stays flat."""

import statistics
import time

from ..node import Node
from ..rig import Rig

WARM_UP_SHARE = 0.2
MOST_GROWTH_PERCENT = 10


def sample(rig: Rig, node: Node, end: float) -> list[float]:
    samples = []
    while time.monotonic() < end and not rig.ending.wait(1):
        samples.append(node.megabytes("VmRSS"))
    return samples


def note_thirds(rig: Rig, name: str, samples: list[float]) -> None:
    """Medians, since each new reading of the large file makes a peak."""
    warm = samples[int(len(samples) * WARM_UP_SHARE) :]
    thirds = [warm[len(warm) * n // 3 : len(warm) * (n + 1) // 3] for n in range(3)]
    medians = [statistics.median(third) for third in thirds]
    for place, third, median in zip(("first", "second", "last"), thirds, medians, strict=True):
        rig.note(f"Memory of node {name}, {place} third (MB)", median, remark=f"{min(third):,.0f} to {max(third):,.0f}")
    growth = 100 * medians[-1] / medians[0] - 100
    verdict = "flat" if growth <= MOST_GROWTH_PERCENT else "not flat"
    rig.note(f"Memory of node {name}, last third over the first (%)", growth, MOST_GROWTH_PERCENT, verdict)
