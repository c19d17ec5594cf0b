"""Tells apart bots that share a name, such as two partials, so that a resume mixes no games."""

import array
import contextlib
import functools
import hashlib
import inspect
import numbers
import operator
import re
import sys
from collections import deque
from collections.abc import Iterator, Mapping
from datetime import timedelta
from enum import Enum
from pathlib import PurePath
from typing import Any

import numpy as np

from lowlands import bots
from lowlands.game import Game

# The repr of each of these gives its whole value, and no address.
_SCALARS = (
    *(str, bytes, bytearray, array.array, numbers.Number, np.generic, range, type(None)),
    *(PurePath, Enum, re.Pattern, timedelta, operator.itemgetter, operator.attrgetter),
)


def fingerprint(entrant: object) -> str:
    """A digest of the data that a bot was made with. Its code is left out, so it can be mended."""
    if isinstance(entrant, str):
        entrant = bots.resolve(entrant)
    declared = getattr(entrant, "fingerprint", None)
    return _digest(declared if isinstance(declared, str) else entrant)


def _digest(root: object) -> str:
    digest, waiting = hashlib.blake2b(digest_size=8), deque([root])
    # Each object is kept beside its id, which a new object could otherwise take over.
    seen: dict[int, tuple[int, object]] = {}
    while waiting:
        item = waiting.popleft()
        if isinstance(item, _SCALARS):
            # Python refuses to print a very long number in decimal.
            text = hex(item) if isinstance(item, int) else repr(item)
            digest.update(f"{text},".encode(errors="replace"))
        elif id(item) in seen:
            digest.update(f"@{seen[id(item)][0]},".encode())
        else:
            seen[id(item)] = len(seen), item
            parts = list(_parts(item))
            digest.update(f"{type(item).__qualname__}({len(parts)})".encode())
            waiting.extend(parts)
    return digest.hexdigest()


def _parts(item: Any) -> Iterator[object]:
    if isinstance(item, Game):
        yield item.identity()
    elif type(item) is bots.NativeBot:
        yield from (item.spec.strip(), item.seed)
        if (weights := item._core.weights()) is not None:
            yield hashlib.blake2b(weights).digest()
    elif isinstance(item, Mapping):
        yield from (part for pair in list(item.items()) for part in pair)
    elif isinstance(item, list | tuple | deque):
        yield from item
    elif isinstance(item, set | frozenset):
        yield from sorted(map(_digest, item))
    elif isinstance(item, functools.partial):
        yield from (item.func, item.args, dict(sorted(item.keywords.items())))
    elif inspect.ismethod(item):
        yield from (item.__func__, item.__self__)
    elif inspect.isroutine(item) or inspect.isclass(item):
        yield from _definition(item)
    elif hasattr(type(item), "__array__"):
        yield _weights(item)
    elif not (inspect.ismodule(item) or _is_machinery(item)):
        yield from (type(item), _attributes(item))


def _definition(item: Any) -> Iterator[object]:
    yield getattr(item, "__qualname__", None)
    if inspect.isfunction(item):
        yield from (item.__defaults__, item.__kwdefaults__, _enclosed(item))
        if item.__name__ == "<lambda>":
            # A lambda has no name but what it says.
            yield item.__code__.co_consts
            yield {name: item.__globals__.get(name) for name in item.__code__.co_names}
    elif inspect.isclass(item) and "<locals>" in item.__qualname__:
        # The classes that one function makes differ in their constants and in what they enclose.
        yield {name: value for name, value in vars(item).items() if not name.startswith("__")}


def _enclosed(function: Any) -> list[object]:
    values = []
    for cell in function.__closure__ or ():
        with contextlib.suppress(ValueError):
            values.append(cell.cell_contents)
    return values


def _attributes(item: object) -> object:
    """Its attributes and slots, whatever its class does when it is pickled."""
    try:
        return object.__getstate__(item)
    except TypeError:
        return None


def _is_machinery(item: object) -> bool:
    """Generators, threads, files and the like differ from run to run of one and the same bot."""
    package = type(item).__module__.partition(".")[0]
    return package in sys.stdlib_module_names and package not in ("types", "argparse")


def _weights(tensor: Any) -> object:
    """Any library's array. A tensor that tracks gradients converts only once it is detached."""
    try:
        values = np.asarray(tensor.detach().cpu() if hasattr(tensor, "detach") else tensor)
    except (TypeError, ValueError, RuntimeError):
        return None
    if values.dtype.hasobject:
        return values.tolist()
    return values.shape, values.dtype.str, hashlib.blake2b(values.tobytes()).digest()
