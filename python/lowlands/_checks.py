"""Argument checks that several parts of the API share."""

import functools
import importlib
import numbers
import operator
import os
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import SupportsFloat, SupportsIndex

import numpy as np

from lowlands.errors import LowlandsError

MAX_SEED = 2**64 - 1


def integer(value: SupportsIndex, what: str, low: int, high: int) -> int:
    """The value as an int, if it is an integer in range. A bool is not."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{what} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if not low <= number <= high:
        shown = number if number.bit_length() < 128 else "a number of that size"
        raise LowlandsError(f"{what} must be from {low:,} to {high:,}, not {shown}")
    return number


def _number(value: object, what: str) -> float:
    if isinstance(value, np.ndarray):
        value = value[()]
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{what} must be a number, not {type(value).__name__}")
    return float(value)


def real(value: SupportsFloat, what: str, low: float, high: float) -> float:
    """The value as a float, if it is a number in range."""
    if not low <= (number := _number(value, what)) <= high:
        raise LowlandsError(f"{what} must be from {low:,} to {high:,}, not {value}")
    return number


def positive(value: SupportsFloat, what: str, high: float) -> float:
    """The value as a float, if it is a number above 0 and up to `high`."""
    if not 0 < (number := _number(value, what)) <= high:
        raise LowlandsError(f"{what} must be above 0 and at most {high:,}, not {number}")
    return number


def flag(value: object, what: str) -> bool:
    """The value as a bool, if it is Python's or NumPy's."""
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{what} must be a bool, not {type(value).__name__}")
    return bool(value)


@functools.cache
def _memory() -> int:
    """The machine's memory, or its container's limit if that is lower."""
    total = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            total = min(total, int(Path("/sys/fs/cgroup", name).read_text()))
    return total


def usable_memory() -> int:
    """The bytes that one job may take."""
    return _memory() * 3 // 4


def require_memory(size: int, what: str) -> None:
    """Refuse a job before it allocates: Linux grants the memory, then kills the process."""
    if size > usable_memory():
        raise LowlandsError(
            f"{what} would take {size / 1e9:,.1f} GB, "
            f"and the limit is three quarters of this machine's {_memory() / 1e9:,.1f} GB"
        )


def require_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra installs it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'{module} is not installed: run pip install ".[{extra}]" in the lowlands checkout',
            name=error.name,
        ) from error


def require_event(cancel: object) -> None:
    if cancel is not None and not hasattr(cancel, "is_set"):
        raise TypeError(f"cancel must be a threading.Event, not {type(cancel).__name__}")
