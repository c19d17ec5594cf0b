"""Runs a tournament: hands out games, and keeps what comes back."""

from __future__ import annotations

import queue
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, SupportsIndex

from lowlands import _checks
from lowlands._files import StrPath
from lowlands.bots import summary
from lowlands.game import Game, require_game
from lowlands.tournaments.errors import BotError, TournamentError
from lowlands.tournaments.ledger import Kind, Ledger, as_saved
from lowlands.tournaments.parquet import MAX_GAMES
from lowlands.tournaments.playing import Failure, FoundBatched, Played, play_games
from lowlands.tournaments.results import Results
from lowlands.tournaments.schedule import BATCH_SIZE, Entrant, Schedule

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    import numpy as np
    from numpy.typing import NDArray

# A task is long enough to hide the cost of sending it, and short enough to lose without regret.
_TASK_SECONDS = 0.5
_POLL_SECONDS = 0.2
_MAX_TASK_GAMES = 1024
_MAX_TASKS_OUT = 512


def tournament(
    game: Game[Any],
    bots: Sequence[Entrant] | Mapping[str, Entrant],
    games: SupportsIndex = 200,
    seed: SupportsIndex = 0,
    *,
    out: StrPath | None = None,
    records: StrPath | None = None,
    executor: Executor | None = None,
    workers: int = 1,
    scheduler: str | None = None,
    rotate: bool = True,
    measures: bool = False,
    progress: Callable[[int], object] | None = None,
    overwrite: bool = False,
    batch_size: SupportsIndex = BATCH_SIZE,
) -> Results:
    """Play `games` games with a bot in each seat, each deal once in every rotation of the seats.

    The games run in this thread unless `executor`, `workers` or `scheduler` is given, and the
    results are the same either way.

    Args:
        bots: One for each seat, and a dict gives them names. A spec, a class or a function is made
            anew for each game, with its own seed. An object with `choose(view)` is used as it is.
        out: A Parquet file to keep up to date. If it exists, it is resumed under its own rules.
        records: A directory that gets a Record of each game.
        executor: Where to run the games. It is left running.
        workers: The number of new processes to run them in.
        scheduler: The address of a Dask cluster to run them on.
        rotate: If False, each bot keeps its seat and each game is a new deal.
        measures: Keep the score sheets and the game's measures too.
        progress: It is called with the number of games that have just finished.
        overwrite: Replace another run's records.
        batch_size: How many games go on side by side, if a bot has `choose_many`.

    Raises:
        BotError: A bot raised or played an illegal move.
    """
    require_game(game)
    count = _checks.integer(games, "the number of games", 1, MAX_GAMES)
    _checks.require_memory(count * game.players * (2000 if measures else 100), f"{count:,} games")
    schedule = Schedule.of(
        as_saved(game, out), bots, seed, rotate=rotate, measures=measures, keeps_moves=bool(records)
    )
    return play_schedule(
        schedule.in_batches(batch_size),
        Results,
        count,
        (executor, workers, scheduler),
        out=out,
        records=records,
        overwrite=overwrite,
        progress=progress,
    )


class _Decided(Exception):  # noqa: N818
    """Leaving the workers by an exception dismisses them, with the tasks that they still have."""


def play_schedule(
    schedule: Schedule,
    kind: type[Kind],
    count: int,
    where: tuple[Executor | None, int, str | None],
    *,
    out: StrPath | None,
    records: StrPath | None,
    overwrite: bool,
    progress: Callable[[int], object] | None,
    is_decided: Callable[[Kind], bool] | None = None,
) -> Kind:
    """Play those of the first `count` games that `out` lacks, or as many as decide the question."""
    from lowlands.tournaments import executors

    venue = executors.chosen(*where)
    ledger = Ledger(schedule, kind, count, out)
    with ledger.open(records or None, overwrite=overwrite), suppress(_Decided):

        def report(finished: int) -> None:
            if progress is not None:
                progress(finished)
            if is_decided is not None and is_decided(ledger.results()):
                raise _Decided

        report(count - len(missing := ledger.missing()))
        while len(missing):
            tasks = _Tasks(missing, schedule.batch_size if schedule.batched else None)
            try:
                with venue as runner:
                    for played in _play(schedule, tasks, runner, ledger.save_if_due):
                        ledger.add(played)
                        report(len(played.columns["game"]))
                break
            except FoundBatched as found:
                schedule, venue = schedule.with_batched(found.entrant), executors.chosen(*where)
                missing = ledger.missing()
            except TournamentError as error:
                error.results = ledger.results()
                raise
    return ledger.results()


class _Tasks(Iterator[list[int]]):
    """Cuts the games into tasks, in order, by how long the finished ones took.

    With a batch size they are cut at its multiples, so that a batched bot's games do not depend on
    where they run.
    """

    def __init__(self, numbers: NDArray[np.intp], batch_size: int | None) -> None:
        self.numbers, self._batch_size = numbers, batch_size
        self.failure: Failure | None = None
        self._handed_out, self._finished, self._seconds = 0, 0, 1e-9

    def note(self, played: Played) -> None:
        self._finished += len(played.columns["game"])
        self._seconds += played.seconds
        if played.failure and (not self.failure or played.failure.number < self.failure.number):
            self.failure = played.failure

    def __next__(self) -> list[int]:
        if self.failure is not None or self._handed_out >= len(self.numbers):
            raise StopIteration
        first = self._handed_out
        if size := self._batch_size:
            self._handed_out = int(
                self.numbers.searchsorted((self.numbers[first] // size + 1) * size)
            )
        else:
            size = int(_TASK_SECONDS * self._finished / self._seconds)
            # Tasks shrink towards the end, so that the workers finish together.
            left = len(self.numbers) - first
            self._handed_out += max(1, min(size, self._finished, left // 64, _MAX_TASK_GAMES))
        task: list[int] = self.numbers[first : self._handed_out].tolist()
        return task


def _play(
    schedule: Schedule, tasks: _Tasks, executor: Executor | None, while_waiting: Callable[[], None]
) -> Iterator[Played]:
    arrivals = (
        (play_games(schedule, numbers) for numbers in tasks)
        if executor is None
        else _farm_out(schedule, tasks, executor, while_waiting)
    )
    for played in arrivals:
        tasks.note(played)
        yield played
        if played.found_batched is not None:
            raise FoundBatched(played.found_batched)
    if tasks.failure is not None:
        raise _bot_error(schedule, tasks.failure) from tasks.failure.cause


def _farm_out(
    schedule: Schedule, tasks: _Tasks, executor: Executor, while_waiting: Callable[[], None]
) -> Iterator[Played]:
    """After a failure only earlier games are awaited, so the one reported is always the first."""
    from lowlands.tournaments import executors

    dispatch = _guarded(lambda: executors.dispatcher(executor, schedule))
    pending: dict[Future[Played], int] = {}
    arrived: queue.SimpleQueue[Future[Played]] = queue.SimpleQueue()

    def hand_out() -> None:
        while len(pending) < _MAX_TASKS_OUT and arrived.empty() and (numbers := next(tasks, None)):
            future = _guarded(lambda: dispatch(numbers))
            pending[future] = numbers[0]
            future.add_done_callback(arrived.put)

    hand_out()
    while pending:
        try:
            future = arrived.get(timeout=_POLL_SECONDS)
        except queue.Empty:
            while_waiting()
            continue
        if pending.pop(future, None) is not None:
            yield _guarded(future.result)
        if (failure := tasks.failure) is not None:
            pending = {f: n for f, n in pending.items() if n < failure.number or f.done()}
        hand_out()


def _guarded(call: Callable[[], Any]) -> Any:
    """Bots' faults come back as results, so what is raised here is the executor's."""
    try:
        return call()
    except Exception as error:
        raise TournamentError(f"the workers could not play a game: {summary(error)}") from error


def _bot_error(schedule: Schedule, failure: Failure) -> BotError:
    name = schedule.settings["bots"][schedule.seating(failure.number)[failure.seat]]
    seed, index = schedule.settings["seed"], schedule.deal(failure.number)
    error = BotError(
        f"in game {failure.number} (seed {seed}, index {index}), after {len(failure.moves)} moves, "
        f"{name} in seat {failure.seat} {failure.fault}"
    )
    error.bot, error.seat, error.moves = name, failure.seat, failure.moves
    error.seed, error.index = seed, index
    if failure.cause is None:
        error.add_note(failure.trace)
    return error
