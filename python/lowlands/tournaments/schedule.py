"""Who sits where in which deal, and playing those games. This is all that a worker runs."""

from __future__ import annotations

import math
import operator
import time
import traceback
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from lowlands import _core, _version, bots
from lowlands.bots import Bot, NativeBot
from lowlands.errors import LowlandsError
from lowlands.game import Game
from lowlands.state import State
from lowlands.tournaments import columns
from lowlands.tournaments.columns import Columns

Entrant: TypeAlias = str | Bot | Callable[..., Bot]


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


@dataclass(frozen=True)
class Schedule:
    """Game n follows from the schedule and n alone, so it can be played anywhere, at any time."""

    game: Game[Any]
    entrants: tuple[Entrant, ...]
    settings: dict[str, Any]
    """What a saved file says of the tournament, and what a resumed run must match."""
    keeps_moves: bool

    @classmethod
    def of(
        cls,
        game: Game[Any],
        given: Sequence[Entrant] | Mapping[str, Entrant],
        seed: int,
        *,
        rotate: bool,
        measures: bool,
        keeps_moves: bool,
    ) -> Schedule:
        if isinstance(given, str | bytes) or not isinstance(given, Sequence | Mapping):
            raise TypeError(f"bots must be a list or a dict, not {type(given).__name__}")
        entrants = tuple(given.values() if isinstance(given, Mapping) else given)
        if len(entrants) != game.players:
            raise LowlandsError(
                f"give one bot for each seat: the game has {game.players}, not {len(entrants)}"
            )
        settings = game.identity() | {
            "title": game.title,
            "is_cooperative": game.is_cooperative,
            "specs": [_spec(entrant) for entrant in entrants],
            "bots": list(map(str, given)) if isinstance(given, Mapping) else _names(entrants),
            "seed": seed,
            "rotate": bool(rotate),
            "measures": bool(measures),
            "release": _version.__version__,
        }
        return cls(game, entrants, settings, keeps_moves)

    def deal(self, number: int) -> int:
        """A team shares its result, so replaying a deal would cancel no luck."""
        is_paired = self.settings["rotate"] and not self.game.is_cooperative
        return number // self.game.players if is_paired else number

    def start(self, number: int) -> State[Any]:
        state: State[Any] = self.game.new_state(self.settings["seed"], self.deal(number))
        return state

    def seating(self, number: int) -> list[int]:
        """The bot in each seat.

        A deal is played in every rotation of one order round the table. Rotation keeps
        neighbours, so successive deals go through all the orders.
        """
        players = self.game.players
        if not self.settings["rotate"]:
            return list(range(players))
        deal, turn = divmod(number, players)
        order, waiting = [0], list(range(1, players))
        rank = deal % math.factorial(players - 1)
        while waiting:
            place, rank = divmod(rank, math.factorial(len(waiting) - 1))
            order.append(waiting.pop(place))
        return order[players - turn :] + order[: players - turn]

    def bot_seed(self, number: int, seat: int) -> int:
        return bots.seed_for(self.settings["seed"], number, seat)


@dataclass
class Failure:
    """A bot's fault, in a form that can travel between processes whatever the bot raised."""

    number: int
    seat: int
    moves: list[int]
    fault: str
    trace: str
    cause: BaseException | None

    @classmethod
    def of(
        cls, cause: BaseException, number: int, seat: int, moves: list[int], fault: str
    ) -> Failure:
        return cls(number, seat, moves, fault, "".join(traceback.format_exception(cause)), cause)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"cause": None}


@dataclass
class Played:
    """The games of one task, up to the first that failed."""

    columns: Columns = field(default_factory=dict)
    moves: dict[int, list[int]] = field(default_factory=dict)
    failure: Failure | None = None
    seconds: float = 0


def play_games(schedule: Schedule, numbers: Sequence[int]) -> Played:
    if schedule.settings["release"] != _version.__version__:
        raise LowlandsError(
            f"a worker has lowlands {_version.__version__}, not {schedule.settings['release']}"
        )
    started = time.perf_counter()
    sources = [bots.resolve(e) if isinstance(e, str) else e for e in schedule.entrants]
    played, rows = Played(), []
    for number in numbers:
        ending = _play(schedule, number, sources)
        if isinstance(ending, Failure):
            played.failure = ending
            break
        state, moves = ending
        rows.append(_row(schedule, number, state) | {"moves": len(moves)})
        if schedule.keeps_moves:
            played.moves[number] = moves
    played.columns = columns.from_rows(rows, schedule.game.players)
    played.seconds = time.perf_counter() - started
    return played


def _play(
    schedule: Schedule, number: int, sources: Sequence[Bot | Callable[..., Bot]]
) -> tuple[_core.State, list[int]] | Failure:
    """The game's last state, and its moves."""
    seated = []
    for seat, entrant in enumerate(schedule.seating(number)):
        name = schedule.settings["bots"][entrant]
        try:
            seated.append(bots.instantiate(sources[entrant], schedule.bot_seed(number, seat), name))
        except LowlandsError as error:
            return Failure.of(error, number, seat, [], f"could not start: {error}")

    state, moves = schedule.start(number), list[int]()
    native = [bot._core for bot in seated if bots.is_built_in(bot)]
    if len(native) == len(seated):
        return _core.play_game(state, native)
    while (seat := state.current_player) >= 0:
        try:
            move = seated[seat].choose(state.view(seat))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return Failure.of(error, number, seat, moves, bots.what_it_raised(error))
        try:
            state.apply(move)
        except (LowlandsError, TypeError) as error:
            return Failure.of(error, number, seat, moves, f"played an illegal move: {error}")
        moves.append(
            schedule.game.parse_move(move) if isinstance(move, str) else operator.index(move)
        )
    return state, moves


def _row(schedule: Schedule, number: int, state: _core.State) -> dict[str, Any]:
    seating = schedule.seating(number)
    seats = [seating.index(bot) for bot in range(len(seating))]
    scores, returns = state.scores(), state.returns()
    row = {
        "game": number,
        "deal": schedule.deal(number),
        "seats": seats,
        "scores": [scores[seat] for seat in seats],
        "returns": [returns[seat] for seat in seats],
    }
    if schedule.settings["measures"]:
        measures = state.measures()
        row |= {columns.GAME_MEASURE + name: value for name, value in measures["game"].items()}
        by_seat = {columns.POINTS: state.score_sheet(), columns.SEAT_MEASURE: measures["seats"]}
        for prefix, tables in by_seat.items():
            for name in dict.fromkeys(name for table in tables for name in table):
                row[prefix + name] = [tables[seat].get(name, 0) for seat in seats]
    return row
