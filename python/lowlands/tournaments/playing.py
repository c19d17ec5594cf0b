"""Plays some games of a schedule. This is all that a worker runs."""

import operator
import time
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from lowlands import _batched, _core, _version, bots
from lowlands._batched import BatchedBot
from lowlands.batch import Batch
from lowlands.errors import LowlandsError
from lowlands.state import Move
from lowlands.tournaments import columns
from lowlands.tournaments.columns import Columns
from lowlands.tournaments.schedule import Schedule


@dataclass
class Failure:
    """A bot's fault, in a form that can travel between processes whatever the bot raised."""

    number: int
    seat: int
    moves: list[int]
    fault: str
    trace: str
    cause: BaseException | None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"cause": None}


@dataclass
class Played:
    """The games of one task that were finished before any failed."""

    columns: Columns = field(default_factory=dict)
    moves: dict[int, list[int]] = field(default_factory=dict)
    failure: Failure | None = None
    seconds: float = 0
    found_batched: int | None = None
    """A function that has turned out to return a batched bot. The task was left at that."""


class FoundBatched(Exception):  # noqa: N818
    """Only a call shows what a function returns. Its games must then be handed out in batches."""

    def __init__(self, entrant: int) -> None:
        self.entrant = entrant


class _FaultError(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class _Sitting:
    """One game, with its bots. `shared` has the batched ones, which all games of a task share."""

    def __init__(
        self, schedule: Schedule, number: int, sources: Sequence[Any], shared: dict[int, Any]
    ) -> None:
        self.number, entrants = number, schedule.seating(number)
        self._askers = [schedule.batched.get(entrant, -1) for entrant in entrants]
        self.state: Any = schedule.start(number)
        self.moves: list[int] = []
        self._shared = shared
        self._bots: list[Any] = []
        for seat, entrant in enumerate(entrants):
            name, seed = schedule.settings["bots"][entrant], schedule.bot_seed(number, seat)
            try:
                made = shared.get(self._askers[seat])
                made = bots.instantiate(sources[entrant], seed, name) if made is None else made
            except LowlandsError as error:
                raise self.fault(error, f"could not start: {error}", seat) from None
            if hasattr(made, "choose_many"):
                if entrant not in schedule.batched:
                    raise FoundBatched(entrant)
                shared[self._askers[seat]] = made
            self._bots.append(made)

    def fault(self, cause: BaseException, what: str, seat: int | None = None) -> _FaultError:
        seat = self.state.current_player if seat is None else seat
        trace = "".join(traceback.format_exception(cause))
        return _FaultError(Failure(self.number, seat, self.moves, what, trace, cause))

    def play_on(self) -> int | None:
        """Up to a decision of a batched bot, whose number it gives, or to the end."""
        native = [bot._core for bot in self._bots if bots.is_built_in(bot)]
        if len(native) == len(self._bots):
            self.state, self.moves = _core.play_game(self.state, native)
        while (seat := self.state.current_player) >= 0:
            if (asker := self._askers[seat]) in self._shared:
                return int(asker)
            try:
                move = self._bots[seat].choose(self.state.view(seat))
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                raise self.fault(error, bots.what_it_raised(error)) from None
            self.apply(move)
        return None

    def apply(self, move: Move) -> None:
        try:
            self.state.apply(move)
        except (LowlandsError, TypeError) as error:
            raise self.fault(error, f"played an illegal move: {error}") from None
        is_name = isinstance(move, str)
        self.moves.append(self.state.game.parse_move(move) if is_name else operator.index(move))  # type: ignore[arg-type]


def _play_batched(bot: BatchedBot, sittings: list[_Sitting]) -> None:
    """One move in each. A fault of the whole call is reported in the first of its games."""
    batch = Batch.from_states(sitting.state for sitting in sittings)
    try:
        answer = _batched.ask(bot, batch)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise sittings[0].fault(error, bots.what_it_raised(error)) from None
    try:
        moves = _batched.move_ids(answer, len(sittings))
    except LowlandsError as error:
        raise sittings[0].fault(error, f"played an illegal move: {error}") from None
    for sitting, move in zip(sittings, moves.tolist(), strict=True):
        sitting.apply(move)


def _finished(schedule: Schedule, numbers: Sequence[int]) -> Iterator[_Sitting]:
    """The games go on side by side, each until a batched bot is to move in it."""
    sources = schedule.sources()
    shared: dict[int, Any] = {}
    waiting: dict[int, list[_Sitting]] = {}

    def play_on(sitting: _Sitting) -> Iterator[_Sitting]:
        if (entrant := sitting.play_on()) is None:
            yield sitting
        else:
            waiting.setdefault(entrant, []).append(sitting)

    for number in numbers:
        yield from play_on(_Sitting(schedule, number, sources, shared))
    while waiting:
        # The longest queue goes first, which keeps the calls large.
        entrant = max(waiting, key=lambda each: len(waiting[each]))
        asked = sorted(waiting.pop(entrant), key=lambda sitting: sitting.number)
        _play_batched(shared[entrant], asked)
        for sitting in asked:
            yield from play_on(sitting)


def play_games(schedule: Schedule, numbers: Sequence[int]) -> Played:
    if schedule.settings["release"] != _version.__version__:
        raise LowlandsError(
            f"a worker has lowlands {_version.__version__}, not {schedule.settings['release']}"
        )
    started, played, rows = time.perf_counter(), Played(), []
    try:
        for sitting in _finished(schedule, numbers):
            rows.append(_row(schedule, sitting.number, sitting.state, len(sitting.moves)))
            if schedule.keeps_moves:
                played.moves[sitting.number] = sitting.moves
    except _FaultError as fault:
        played.failure = fault.failure
    except FoundBatched as found:
        played.found_batched = found.entrant
    played.columns = columns.from_rows(rows, schedule.game.players)
    played.seconds = time.perf_counter() - started
    return played


def _row(schedule: Schedule, number: int, state: _core.State, moves: int) -> dict[str, Any]:
    order = schedule.order(number)
    seats = [order.index(place) for place in range(len(order))]
    scores, returns = state.scores(), state.returns()
    row = schedule.describe(number) | {
        "moves": moves,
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
