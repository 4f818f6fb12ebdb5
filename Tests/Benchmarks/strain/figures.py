"""What was measured, and the table that sets it beside its target."""

import statistics
from collections import defaultdict
from dataclasses import dataclass

LONGEST_STALL_MS = 50
LONGEST_PUSH_MS = 50
TENFOLD_COST = 12


@dataclass(frozen=True)
class Figure:
    case: str
    name: str
    value: float
    # The most that it may be.
    target: float | None = None
    remark: str = ""

    @property
    def is_miss(self) -> bool:
        return self.target is not None and self.value > self.target


def text(value: float) -> str:
    return f"{value:,.{0 if value >= 100 or value == int(value) else 1 if value >= 10 else 2}f}"


def typical(rounds: list[Figure]) -> Figure:
    """The median round; but what must never happen counts if it happened in any."""
    values = [figure.value for figure in rounds]
    chosen = max(values) if rounds[0].target == 0 else statistics.median_high(values)
    return rounds[values.index(chosen)]


def show(figures: list[Figure]) -> int:
    """Prints the table, and returns the exit status."""
    lines: dict[tuple[str, str], list[Figure]] = defaultdict(list)
    for figure in figures:
        lines[figure.case, figure.name].append(figure)
    print("| Case | Figure | Measured | Target | Remark |\n|---|---|---:|---:|---|")
    for rounds in lines.values():
        figure, values = typical(rounds), [each.value for each in rounds]
        measured = f"**{text(figure.value)}** (miss)" if figure.is_miss else text(figure.value)
        target = "" if figure.target is None else text(figure.target)
        spread = f"{text(min(values))} to {text(max(values))} in {len(rounds)} rounds" if len(rounds) > 1 else ""
        remark = " ".join("; ".join(filter(None, [figure.remark, spread])).replace("|", "/").split())
        print(f"| {figure.case} | {figure.name} | {measured} | {target} | {remark} |")
    misses = sum(typical(rounds).is_miss for rounds in lines.values())
    print(f"\nMisses: {misses}.")
    return 1 if misses else 0
