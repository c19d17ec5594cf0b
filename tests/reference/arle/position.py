"""What is on the table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum


class Counts(Mapping):
    """An immutable multiset of names: `Counts(wood=4)`. A name that is absent counts 0."""

    def __init__(self, counts=(), /, **more):
        self._counts = {name: n for name, n in sorted(dict(counts, **more).items()) if n}
        if any(n < 0 for n in self._counts.values()):
            raise ValueError(f"a negative count in {self._counts}")
        self._hash = hash(tuple(self._counts.items()))

    def __getitem__(self, name):
        return self._counts.get(name, 0)

    def __contains__(self, name):
        return name in self._counts

    def __iter__(self):
        return iter(self._counts)

    def __len__(self):
        return len(self._counts)

    def __eq__(self, other):
        return self._counts == (other._counts if isinstance(other, Counts) else other)

    def __hash__(self):
        return self._hash

    def __repr__(self):
        return f"Counts({self._counts})"

    def __add__(self, other):
        return Counts(self._counts | {name: self[name] + other[name] for name in other})

    def __sub__(self, other):
        return Counts(self._counts | {name: self[name] - other[name] for name in other})

    def __mul__(self, times):
        return Counts({name: n * times for name, n in self._counts.items()})

    def covers(self, other):
        return all(self[name] >= other[name] for name in other)


NOTHING = Counts()


def _counts(value):
    return value if type(value) is Counts else Counts(value)


def _in_order(values):
    return tuple(sorted(values))


def _normalise(instance, **converters):
    for field, convert in converters.items():
        object.__setattr__(instance, field, convert(getattr(instance, field)))


@dataclass(frozen=True, order=True)
class Moor:
    kind: str  # "moor", "dehydrated_moor" or "small_boardwalk"
    peat: int = 0


@dataclass(frozen=True, order=True)
class Equipment:
    kind: str
    singles: int = 0  # Single Spaces taken by loads
    doubles: int = 0  # Double Spaces taken by loads

    @property
    def is_loaded(self):
        return self.singles + self.doubles > 0


@dataclass(frozen=True)
class Farm:
    """All that one player owns."""

    goods: Counts  # the Goods Track, the personal supply and the animals
    tools: Counts  # numbers of tools, not steps: 3 spades at the start
    tiles: Counts  # Fields, Forests, Parks, Stalls, Depots, Stables and Double Stalls
    moors: tuple[Moor, ...]
    destinations: frozenset[str]  # not yet visited
    dikes: int = 0  # Dikes moved so far
    buildings: frozenset[str] = frozenset()
    barn: tuple[Equipment, ...] = ()
    cargo: Counts = NOTHING  # goods on the vehicles, already upgraded
    travel: int = 0  # covered spaces of the Travel Experience Track
    bottlenecks: int = 0  # Food and fuel that went missing
    # What Small Houses brought after a winter's Work Phase, until the animals have bred.
    late_stables: int = 0
    late_animals: Counts = NOTHING

    def __post_init__(self):
        _normalise(self, goods=_counts, tools=_counts, tiles=_counts, cargo=_counts)
        _normalise(self, late_animals=_counts)
        _normalise(self, moors=_in_order, barn=_in_order)
        _normalise(self, destinations=frozenset, buildings=frozenset)


@dataclass(frozen=True, order=True)
class Part:
    """One entry in the `effects` of an action space or a building."""

    source: str
    index: int


class Phase(StrEnum):
    PLACE_WORKER = "place_worker"
    ACTION = "action"
    END_OF_WORK = "end_of_work"
    STARTER_HOUSES = "starter_houses"
    VEHICLES_EMPTIED = "vehicles_emptied"
    BREEDING = "breeding"
    SUSTENANCE = "sustenance"
    BEFORE_SCORING = "before_scoring"
    OVER = "over"


@dataclass(frozen=True)
class Position:
    """The whole table.

    `turns`, `occupied` and `special_action` last through the Inventorying and are then cleared.
    After the last one `half_year`, `starting_player` and `special_action` stay, to decide a tie.
    """

    farms: tuple[Farm, ...]
    buildings: frozenset[str]  # still on the Game Board
    half_year: int = 1  # odd in summer
    phase: Phase = Phase.PLACE_WORKER
    player: int | None = 0  # None when the game is over
    starting_player: int = 0  # who started this half year
    turns: int = 0  # workers of both players placed or passed in this half year
    occupied: frozenset[str] = frozenset()
    special_action: int | None = None  # who took it in this half year
    pending: tuple[Part, ...] = ()  # what is left of the action or Starter House under way
    houses: frozenset[str] = frozenset()  # the player's Starter Houses that are yet to be used
    must_act: bool = False  # the worker just placed has yet to act
    rules_version: int = 2

    def __post_init__(self):
        _normalise(self, farms=tuple, pending=tuple, phase=Phase)
        _normalise(self, buildings=frozenset, occupied=frozenset, houses=frozenset)

    @property
    def workers_may_idle(self):
        return self.rules_version == 1

    @property
    def homeless_animals_count(self):
        """Whether an animal without a home can be sold, paid or counted before it is released."""
        return self.rules_version == 1

    @property
    def season(self):
        return "summer" if self.half_year % 2 == 1 else "winter"

    @property
    def farm(self):
        """The farm of the player to move."""
        return self.farms[self.player]

    @property
    def rivals(self):
        """The other farms: none in the solo game."""
        return self.farms[: self.player] + self.farms[self.player + 1 :]

    def after(self, seat):
        return (seat + 1) % len(self.farms)

    @property
    def next_starting_player(self):
        if self.special_action is not None:
            return self.after(self.special_action)
        return self.after(self.starting_player)

    def with_farm(self, farm, **changes):
        farms = [farm if seat == self.player else old for seat, old in enumerate(self.farms)]
        return replace(self, farms=farms, **changes)


def without(items, item):
    """The tuple less one copy of the item."""
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def as_it_is(farm):
    return {farm}


def up_to(times, once, farm, between=as_it_is):
    """Every farm that 1 to `times` uses of `once(farm) -> farms` can lead to."""
    results, latest = set(), {farm}
    for _ in range(times):
        used = {after for before in latest for after in once(before)}
        results |= used
        latest = {after for before in used for after in between(before)}
    return results
