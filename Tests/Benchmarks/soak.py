#!/usr/bin/python3
"""Soaks two nodes in strain and faults; see --help. It needs what measure_strain.py does."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "Integration"))

from strain.soak.command import main  # noqa: E402

sys.exit(main())
