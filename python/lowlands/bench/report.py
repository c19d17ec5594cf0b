"""A run of the benchmark, and its saved form."""

import contextlib
import math
import platform
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from lowlands import _checks, _core, _version
from lowlands._files import StrPath, read_table
from lowlands._saved import expect
from lowlands.bench.timing import ROUNDS, Rate, measure
from lowlands.bench.workloads import signature, workloads
from lowlands.errors import LowlandsError
from lowlands.game import Game

_FORMAT, _VERSION = "lowlands-bench", 1
_IDENTITY = {"game": str, "rules_version": int, "players": int, "options": dict, "components": dict}


@dataclass(frozen=True)
class Report:
    """`identity` is the game's. `machine` names the processor, the compiler and the release."""

    identity: dict[str, Any]
    machine: dict[str, str]
    seed: int
    threads: int
    signature: str
    rates: tuple[Rate, ...]

    def to_dict(self) -> dict[str, Any]:
        rates = [rate._asdict() for rate in self.rates]
        own: dict[str, Any] = asdict(self) | {"rates": rates}
        return {"format": _FORMAT, "version": _VERSION, **own.pop("identity"), **own}

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """The run in a file that `lowlands bench --json` wrote."""
        saved = read_table(path, LowlandsError)
        if saved.get("format") != _FORMAT:
            raise LowlandsError(f"{path}: not a run of lowlands bench --json")
        if saved.get("version") != _VERSION:
            raise LowlandsError(f"{path}: version: this release reads only version {_VERSION}")
        kinds = {"machine": dict, "seed": int, "threads": int, "signature": str}
        for key, kind in (kinds | _IDENTITY | {"rates": list}).items():
            saved[key] = expect(saved.get(key), kind, f"{path}: {key}")
        rates = (_rate(rate, f"{path}: rates.{i}") for i, rate in enumerate(saved["rates"]))
        identity = {key: saved[key] for key in _IDENTITY}
        return cls(identity, **{key: saved[key] for key in kinds}, rates=tuple(rates))


def _rate(saved: Any, place: str) -> Rate:
    with contextlib.suppress(TypeError, OverflowError):
        rate = Rate(**saved)
        is_finite = math.isfinite(rate.per_second + rate.spread)
        if isinstance(rate.name, str) and is_finite and rate.per_second > 0:
            return rate
    raise LowlandsError(f"{place}: expected {', '.join(Rate._fields)}, with a rate above 0")


def _processor() -> str:
    with contextlib.suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()


def run(
    game: Game[Any],
    seconds: float = 0.5,
    seed: int = 0,
    threads: int = 1,
    *,
    progress: Callable[[float], None] = lambda _: None,
) -> Report:
    """Time each workload for `seconds`. `progress` is told each share of the run as it is done."""
    seed = _checks.integer(seed, "seed", 0, _checks.MAX_SEED)
    threads = _checks.integer(threads, "threads", 1, _core.MAX_THREADS)
    work = workloads(game, seed, threads)
    rates = measure(work, seconds, lambda done: progress(done / (ROUNDS * len(work))))
    machine = {
        "processor": _processor(),
        "compiler": _core.COMPILER,
        "instruction_set": _core.INSTRUCTION_SET,
        "python": platform.python_version(),
        "lowlands": _version.__version__,
    }
    return Report(
        game.identity(), machine, seed, threads, signature(game, seed, threads), tuple(rates)
    )
