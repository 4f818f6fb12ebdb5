"""The figure that every case of growth ends with."""

from ..figures import TENFOLD_COST
from ..rig import Rig


def note_growth(rig: Rig, things: str, cpu_ms: dict[int, float]) -> None:
    (few, small), (many, large) = sorted(cpu_ms.items())
    name = f"CPU for {many:,} {things}, against {few:,} (×)"
    rig.note(name, large / small, TENFOLD_COST, f"{large:,.1f} against {small:,.1f} ms")
