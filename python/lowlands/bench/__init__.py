"""The speed of the rules, piece by piece, as `lowlands bench` reports it."""

from lowlands.bench.report import Report, run
from lowlands.bench.timing import Rate, Workload, measure, repeated
from lowlands.bench.workloads import signature, workloads

__all__ = ["Rate", "Report", "Workload", "measure", "repeated", "run", "signature", "workloads"]
