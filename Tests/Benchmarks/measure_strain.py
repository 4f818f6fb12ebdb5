#!/usr/bin/python3
"""Measures Vitrine under strain; see --help. It needs a release build (`deploy/run --version`), nginx and Redis."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "Integration"))

from strain.cases.command import main  # noqa: E402

sys.exit(main())
