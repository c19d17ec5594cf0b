"""Typed properties that do not write the whole position.

The table that the core writes of a position costs as much as a hundred moves. So a property names
the members of `state_layout` that decide it, as paths such as "farms.*.sheep", where `*` is the
seat of a part or else every seat. A plain number is read straight from the row's bytes. Any other
value is worked out when those bytes are first seen, and then remembered.
"""

import copyreg
import functools
import math
import operator
import struct
from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING
from types import MappingProxyType
from typing import Any, Protocol, Self, TypeVar, cast

import numpy as np

from lowlands._layout import numpy_type

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

# How many values one reading keeps, for each seat and viewer of a Game.
_MOST_REMEMBERED = 128
_UNKNOWN = object()
_new, _set = object.__new__, object.__setattr__


def read_only(mapping: Mapping[Any, Any]) -> MappingProxyType[Any, Any]:
    """Pickles name this function."""
    return MappingProxyType(mapping)


# By itself Python refuses to pickle or deep-copy the read-only mappings that properties return.
copyreg.pickle(MappingProxyType, lambda mapping: (read_only, (dict(mapping),)))


def _locate(game: Any, path: str, seat: int) -> tuple[int, np.dtype[Any]]:
    """Where a member begins in a row, and its type."""
    offset, kind = game._facts["state_offset"], numpy_type(game._facts["state_layout"])
    for step in path.replace("*", str(seat)).split("."):
        if step.isdigit():
            kind = np.dtype((kind.base, kind.shape[1:]))
            offset += int(step) * kind.itemsize
        else:
            kind, start, *_ = cast(Any, kind).fields[step]
            offset += start
    return offset, kind


def numbers(game: Any, row: bytes, path: str, seat: int = 0) -> tuple[int, ...]:
    """A member that is a number or an array of numbers."""
    try:
        unpack, offset = game._readings[path, seat]
    except KeyError:
        offset, kind = _locate(game, path, seat)
        unpack = struct.Struct(f"{math.prod(kind.shape)}{kind.base.char}").unpack_from
        game._readings[path, seat] = unpack, offset
    found: tuple[int, ...] = unpack(row, offset)
    return found


def named(bits: int, items: Iterable[T]) -> list[T]:
    """The items whose bits are set, where the first item has bit 0."""
    return [item for item, bit in zip(items, f"{bits:b}"[::-1], strict=False) if bit == "1"]


class Follows:
    """A value that follows from these members, the viewer and the game, and from nothing else.

    `read` takes a position, and the seat if the value is a seat's. It gives something immutable.
    """

    def __init__(self, *paths: str, read: Callable[..., Any] | None = None) -> None:
        self.paths = paths
        self.read: Any = read

    def value(self, position: Any, row: bytes, seat: tuple[int, ...]) -> Any:
        """The value in the position as it was with this row."""
        # Each viewer has values of its own, so that nothing passes from a state to a view.
        game, slot = position._game, (self, position._viewer, seat)
        try:
            members_of, known = game._readings[slot]
        except KeyError:
            members_of, known = game._readings[slot] = self._cutter(game, seat), {}
        members = members_of(row)
        value = known.get(members, _UNKNOWN)
        if value is _UNKNOWN:
            if len(known) >= _MOST_REMEMBERED:
                known.clear()
            value = known[members] = self.read(position._as_of(row), *seat)
        return value

    def _cutter(self, game: Any, seat: tuple[int, ...]) -> Callable[[bytes], Any]:
        places = (
            _locate(game, path, one) for path in self.paths for one in seat or range(game.players)
        )
        spans = sorted({(offset, offset + kind.itemsize) for offset, kind in places})
        return operator.itemgetter(*(slice(*span) for span in spans or [(0, 0)]))


class _Property(Protocol[T_co]):
    def __get__(self, position: Any, owner: Any = None, /) -> T_co: ...


def follows(*paths: str) -> Callable[[Callable[[Any], T]], _Property[T]]:
    """As `property`, for a position's value that follows from these members."""

    def decorate(read: Callable[[Any], T]) -> _Property[T]:
        value = Follows(*paths, read=read).value
        return property(functools.wraps(read)(lambda self: value(self, self._row(), ())))

    return decorate


class Part:
    """The base of a frozen dataclass whose fields a position fills in when they are first read.

    Such a part keeps the row that it was taken from, so later moves do not change it.
    """

    _source: tuple[Any, bytes, tuple[int, ...]]

    @classmethod
    def _of(cls, position: Any) -> Self:
        part = _new(cls)
        _set(part, "_source", (position, position._row(), ()))
        return part

    @classmethod
    def _of_seats(cls, position: Any) -> tuple[Self, ...]:
        row, parts = position._row(), []
        for seat in _seats(position._game._facts["players"]):
            parts.append(part := _new(cls))
            _set(part, "_source", (position, row, seat))
        return tuple(parts)

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in cast(Any, self).__dataclass_fields__}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """A pickle of release 1.0.0 lacks the fields that have come since, with their defaults."""
        known = cast(Any, self).__dataclass_fields__.values()
        defaults = {one.name: one.default for one in known if one.default is not MISSING}
        for name, value in (defaults | fields).items():
            _set(self, name, value)

    # `vars` gives every field, and not the source.
    __dict__ = property(__getstate__)


@functools.cache
def _seats(players: int) -> list[tuple[int]]:
    return [(seat,) for seat in range(players)]


class _Field:
    """A field of a Part. A value that the part already holds takes precedence over this."""

    def __init__(self, name: str, whole: Callable[..., Part], way: str | Follows | None) -> None:
        self._name, self._whole, self._way = name, whole, way
        if isinstance(way, Follows) and way.read is None:
            way.read = self._from_whole

    def _from_whole(self, frozen: Any, *seat: int) -> Any:
        if (whole := frozen._wholes.get((self._whole, seat))) is None:
            whole = frozen._wholes[self._whole, seat] = self._whole(frozen, *seat)
        return getattr(whole, self._name)

    def __get__(self, part: Part | None, owner: object = None) -> Any:
        if part is None:
            return self
        position, row, seat = part._source
        way = self._way
        if type(way) is str:
            return numbers(position._game, row, way, seat[0] if seat else 0)[0]
        if isinstance(way, Follows):
            value = way.value(position, row, seat)
        else:
            value = self._from_whole(position._as_of(row), *seat)
        _set(part, self._name, value)
        return value


def read_lazily(kind: type[Part], whole: Callable[..., Part], /, **ways: str | Follows) -> None:
    """Says how a position fills in a kind of part.

    `whole` makes a complete one from the position's table. A field comes from there unless it has
    a quicker way: the path of a plain number, or what it follows from.
    """
    for name in cast(Any, kind).__dataclass_fields__:
        setattr(kind, name, _Field(name, whole, ways.get(name)))
