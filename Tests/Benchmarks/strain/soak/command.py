"""Soaks two nodes in every kind of strain while Redis and the nodes are stopped in turn, and exits with 1 on a miss.

At the end a check's target really goes down, and must take the wall over.
"""

import argparse
from functools import partial

from .. import figures, rig
from .course import soak

# For starting, and for the real fault.
SPARE_SECONDS = 420


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    rig.add_program_option(parser)
    parser.add_argument("--minutes", type=float, default=15, help="how long it lasts, before the real fault (15)")
    options = parser.parse_args()
    if options.minutes < 1:
        parser.error("it takes at least a minute to bring a fault")
    seconds = options.minutes * 60
    return figures.show(rig.run("soak", partial(soak, seconds=seconds), options.program, seconds + SPARE_SECONDS))
