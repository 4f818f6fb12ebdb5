"""Runs each measurement for several rounds, the servers taking turns, and prints the medians as Markdown tables."""

import argparse
import os
import statistics
import sys
from collections import defaultdict
from pathlib import Path

from . import alone, fanout, growth, reading
from .servers import LOAD_CORE, PEERS, SERVER_CORE

COMPARED = {"audience": fanout.audience, "burst": fanout.burst, "stalled": fanout.stalled}
ALONE = {"inputs": alone.inputs, "rights": fanout.rights, "footprint": alone.footprint}
GROWN = {"growth": growth.at_scale, "reading": reading.at_scale}
SCALES = {"As stated": 1, "Ten times the size": 10}
PARTS = [*COMPARED, *ALONE, *GROWN]


class Table:
    def __init__(self, *ratios: tuple[str, str]) -> None:
        self.ratios = ratios
        self.samples: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))

    def add(self, column: str, figures: fanout.Figures) -> None:
        for name, value in figures.items():
            print(f"{column}: {name}: {value:.2f}", file=sys.stderr)
            self.samples[name][column].append(value)

    def show(self) -> None:
        if not self.samples:
            return
        columns = list(next(iter(self.samples.values())))
        ratios = [ratio for ratio in self.ratios if set(ratio) <= set(columns)]
        heads = [*columns, *(f"÷ {divisor}" for _, divisor in ratios)]
        lines = [["Figure", *heads], ["---", *["---:"] * len(heads)]]
        for name, samples in self.samples.items():
            medians = {column: statistics.median(values) for column, values in samples.items()}
            # A ratio to next to nothing would be noise.
            quotients = [text(medians[a] / medians[b]) if medians[b] >= 0.5 else "" for a, b in ratios]
            lines.append([name, *map(text, medians.values()), *quotients])
        print(*(f"| {' | '.join(cells)} |" for cells in lines), sep="\n", end="\n\n")


def text(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def main() -> None:
    parser = argparse.ArgumentParser("Tests/Benchmarks/run", description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path(".build/release/vitrine"), help="the build to measure")
    parser.add_argument("--rounds", type=int, default=3, help="how often to measure each figure (3)")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the measurements to make (all)")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS, help="the servers to compare with (all)")
    options = parser.parse_args()
    if SERVER_CORE == LOAD_CORE:
        raise SystemExit("The benchmark needs two cores: one for the server and one for the load.")
    os.sched_setaffinity(0, {LOAD_CORE})
    binary = options.binary.resolve()

    compared, single = Table(("Vitrine", "Floor"), ("Vitrine", "Nchan")), Table()
    grown = Table(("Ten times the size", "As stated"))
    try:
        for part in options.only * options.rounds:
            if part in COMPARED:
                for name in [*options.peers, "Vitrine"]:
                    compared.add(name, COMPARED[part](name, binary))
            elif part in ALONE:
                single.add("Vitrine", ALONE[part](binary))
            else:
                for column, scale in SCALES.items():
                    grown.add(column, GROWN[part](binary, scale))
    finally:
        for table in (compared, single, grown):
            table.show()


main()
