"""Who sits where in which deal."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, SupportsIndex, TypeAlias

from lowlands import _checks, _version, bots
from lowlands.bots import NativeBot
from lowlands.errors import LowlandsError
from lowlands.game import Game
from lowlands.state import State

Entrant: TypeAlias = str | bots.Source

BATCH_SIZE = 128
_MAX_BATCH_SIZE = 2**16


def _spec(entrant: Entrant) -> str:
    """How an entrant is recognised when a run resumes. A bad one is refused here."""
    if isinstance(entrant, str):
        bots.resolve(entrant)
        return entrant.strip()
    if bots.is_built_in(entrant):
        return repr(entrant) if entrant.seed else entrant.spec
    if not bots.can_make_bot(entrant):
        raise TypeError(f"a bot is a spec or has choose(view), and {entrant!r:.80} does not")
    named: Any = entrant if hasattr(entrant, "__qualname__") else type(entrant)
    return f"{named.__module__}:{named.__qualname__}"


def _names(entrants: Sequence[Entrant]) -> list[str]:
    def name(entrant: Entrant) -> str:
        if isinstance(entrant, str | NativeBot):
            return (entrant if isinstance(entrant, str) else entrant.spec).strip()
        return getattr(entrant, "__name__", type(entrant).__name__)

    plain = [name(entrant) for entrant in entrants]
    counts = Counter(plain)
    return [
        f"{name} #{plain[: at + 1].count(name)}" if counts[name] > 1 else name
        for at, name in enumerate(plain)
    ]


def rotation(seats: int, order: int, turn: int) -> list[int]:
    """One of the orders round a table, turned by so many seats. Turning keeps neighbours."""
    placed, waiting = [0], list(range(1, seats))
    rank = order % math.factorial(seats - 1)
    while waiting:
        place, rank = divmod(rank, math.factorial(len(waiting) - 1))
        placed.append(waiting.pop(place))
    return placed[seats - turn :] + placed[: seats - turn]


@dataclass(frozen=True)
class Schedule:
    """Game n follows from the schedule and n alone, so it can be played anywhere, at any time."""

    game: Game[Any]
    entrants: tuple[Entrant, ...]
    settings: dict[str, Any]
    """What a saved file says of the tournament, and what a resumed run must match."""
    keeps_moves: bool
    batched: Mapping[int, int] = field(default_factory=dict)
    """For each entrant with `choose_many`, the first that is the same. One call serves them all."""
    batch_size: int = 1

    @classmethod
    def of(
        cls,
        game: Game[Any],
        given: Sequence[Entrant] | Mapping[str, Entrant],
        seed: SupportsIndex,
        *,
        rotate: bool = True,
        measures: bool = False,
        keeps_moves: bool,
    ) -> Self:
        if isinstance(given, str | bytes) or not isinstance(given, Sequence | Mapping):
            raise TypeError(f"bots must be a list or a dict, not {type(given).__name__}")
        entrants = tuple(given.values() if isinstance(given, Mapping) else given)
        settings = (
            game.identity()
            | cls._kind(game, len(entrants))
            | {
                "title": game.title,
                "is_cooperative": game.is_cooperative,
                "specs": [_spec(entrant) for entrant in entrants],
                "bots": list(map(str, given)) if isinstance(given, Mapping) else _names(entrants),
                "seed": _checks.integer(seed, "seed", 0, _checks.MAX_SEED),
                "rotate": bool(rotate),
                "measures": bool(measures),
                "release": _version.__version__,
            }
        )
        return cls(game, entrants, settings, keeps_moves)

    @classmethod
    def _kind(cls, game: Game[Any], bots: int) -> dict[str, Any]:
        """The settings that mark this kind of run. It refuses a wrong number of bots."""
        if bots != game.players:
            raise LowlandsError(
                f"give one bot for each seat: the game has {game.players}, not {bots}"
            )
        return {}

    def in_batches(self, size: SupportsIndex) -> Self:
        schedule = replace(self, batch_size=_checks.integer(size, "batch_size", 1, _MAX_BATCH_SIZE))
        for entrant, source in enumerate(self.sources()):
            if bots.is_batched(source):
                schedule = schedule.with_batched(entrant)
        return schedule

    def with_batched(self, entrant: int) -> Self:
        keys = [each if isinstance(each, str) else id(each) for each in self.entrants]
        same = [at for at, key in enumerate(keys) if key == keys[entrant]]
        return replace(self, batched={**self.batched, **dict.fromkeys(same, same[0])})

    def sources(self) -> list[bots.Source]:
        return [bots.resolve(each) if isinstance(each, str) else each for each in self.entrants]

    def deal(self, number: int) -> int:
        """A team shares its result, so replaying a deal would cancel no luck."""
        is_paired = self.settings["rotate"] and not self.game.is_cooperative
        return number // self.game.players if is_paired else number

    def start(self, number: int) -> State[Any]:
        state: State[Any] = self.game.new_state(self.settings["seed"], self.deal(number))
        return state

    def table(self, number: int) -> Sequence[int]:
        """The entrants that play the game, in the order of their columns in the results."""
        return range(self.game.players)

    def order(self, number: int) -> list[int]:
        """The column of each seat. Successive deals go through all the orders round the table."""
        if not self.settings["rotate"]:
            return list(range(self.game.players))
        return rotation(self.game.players, *divmod(number, self.game.players))

    def seating(self, number: int) -> list[int]:
        """The entrant in each seat."""
        table = self.table(number)
        return [table[column] for column in self.order(number)]

    def describe(self, number: int) -> dict[str, Any]:
        """What the results say of a game before it is played."""
        return {"game": number, "deal": self.deal(number)}

    def bot_seed(self, number: int, seat: int) -> int:
        return bots.seed_for(self.settings["seed"], number, seat)
