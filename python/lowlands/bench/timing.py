"""Timing several kinds of work side by side."""

import math
import statistics
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from lowlands.errors import LowlandsError

ROUNDS = 5
MAX_SECONDS = 3600
_TURN_SECONDS = 0.1
_UNITS = ((1e9, "G"), (1e6, "M"), (1e3, "k"))


class Workload(NamedTuple):
    """A kind of work. `run` does it for about so many seconds, and returns steps a second."""

    name: str
    step: str
    run: Callable[[float], float]
    recounts: tuple[str, Callable[[], float]] | None = None
    """Another workload that is the same work, and how many of these steps each of its steps has
    held. If both are measured, only that one runs."""


class Rate(NamedTuple):
    """The median of the rounds, and their range as a share of it."""

    name: str
    step: str
    per_second: float
    spread: float


def short(number: float, digits: int = 3) -> str:
    """So many significant digits, as in 0.84, 3.0, 420k or 12M."""
    rounded = float(f"{number:.{digits}g}")
    size, suffix = next((unit for unit in _UNITS if rounded >= unit[0]), (1, ""))
    whole_digits = math.floor(math.log10(rounded / size)) + 1
    return f"{rounded / size:.{max(digits - whole_digits, 0)}f}{suffix}"


def repeated(
    work: Callable[[], float], prepare: Callable[[], object] = lambda: None
) -> Callable[[float], float]:
    """A workload's `run`, from `work`, which returns its steps. `prepare` goes first, untimed."""

    def run(seconds: float) -> float:
        steps, elapsed = 0.0, 0.0
        while not steps or elapsed < seconds:
            prepare()
            start = time.perf_counter()
            steps += work()
            elapsed += time.perf_counter() - start
        return steps / elapsed

    return run


def measure(
    workloads: Sequence[Workload], seconds: float, advance: Callable[[int], None] = lambda _: None
) -> list[Rate]:
    """Time each workload for `seconds`. They take short turns, so that noise hits all alike."""
    if not 0 <= seconds <= MAX_SECONDS:
        raise LowlandsError(f"seconds must be from 0 to {MAX_SECONDS:,}, not {seconds}")
    names = {each.name for each in workloads}
    recounted = {each: each.recounts for each in workloads if each.recounts}
    recounted = {each: source for each, source in recounted.items() if source[0] in names}
    timed = [each for each in workloads if each not in recounted]
    rates = dict(zip(timed, _timed(timed, seconds, lambda: advance(len(workloads))), strict=True))
    by_name = {rate.name: rate for rate in rates.values()}
    for each, (name, steps) in recounted.items():
        source = by_name[name]
        rates[each] = Rate(each.name, each.step, source.per_second * steps(), source.spread)
    return [rates[each] for each in workloads]


def _timed(
    workloads: Sequence[Workload], seconds: float, advance: Callable[[], None]
) -> list[Rate]:
    for workload in workloads:
        workload.run(0)
    rounds: list[list[float]] = [[] for _ in workloads]
    turns = max(1, int(seconds / ROUNDS / _TURN_SECONDS))
    for _ in range(ROUNDS):
        timed = [[each.run(seconds / ROUNDS / turns) for each in workloads] for _ in range(turns)]
        for rates, own in zip(rounds, zip(*timed, strict=True), strict=True):
            rates.append(statistics.fmean(own))
        advance()
    return [
        Rate(name, step, median := statistics.median(rates), (max(rates) - min(rates)) / median)
        for (name, step, *_), rates in zip(workloads, rounds, strict=True)
    ]
