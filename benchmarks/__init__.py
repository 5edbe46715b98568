"""Benchmarks. Run one with `python -m benchmarks.NAME` from the repository root."""

import os

os.environ.setdefault("BRAIN_READER", "off")  # never this machine's own, which may cost money
