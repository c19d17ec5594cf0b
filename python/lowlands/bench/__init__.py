"""The speed of the rules, piece by piece, as `lowlands bench` reports it."""

from lowlands.bench.report import Report, run
from lowlands.bench.timing import Rate
from lowlands.bench.workloads import signature

__all__ = ["Rate", "Report", "run", "signature"]
