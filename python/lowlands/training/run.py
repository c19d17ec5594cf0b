"""A run of training: generations of self-play, each followed by learning from the recent games."""

from __future__ import annotations

import json
import os
import time
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsFloat, SupportsIndex

import numpy as np

from lowlands import _checks, _core
from lowlands._files import StrPath, claimed, has_content, write_atomically
from lowlands.errors import LowlandsError
from lowlands.game import Game
from lowlands.training.curve import Milestone, trial
from lowlands.training.learner import Learner

if TYPE_CHECKING:
    from numpy.typing import NDArray

DEFAULT_MINUTES = 8
_MILESTONES = 10
_CHECKPOINT_SECONDS = 30
_GAMES_PER_TASK = 16
# A milestone plays one trial for so many games of self-play, within the bounds.
_GAMES_PER_TRIAL, _LEAST_TRIALS, _MOST_TRIALS = 25, 4, 400
# The learning rate falls in a line, to this share of itself.
_LAST_RATE = 0.02


@dataclass(frozen=True)
class Training:
    """What `train` did."""

    path: Path
    """The weights file."""
    curve: tuple[Milestone, ...]


@dataclass(frozen=True)
class _Plan:
    """All that the weights depend on, beside the games and the starting weights."""

    games: int | None
    minutes: float | None
    seed: int
    generation: int
    reuse: int
    learning_rate: float
    trace_decay: float
    window: int | None

    def share_done(self, learner: Learner) -> float:
        by_games = learner.games / self.games if self.games else 0
        by_time = learner.seconds / (60 * self.minutes) if self.minutes else 0
        return min(max(by_games, by_time), 1)


def train(
    game: Game[Any] | Sequence[Game[Any]],
    out: StrPath,
    *,
    games: SupportsIndex | None = None,
    minutes: SupportsFloat | None = None,
    start: StrPath | None = None,
    units: SupportsIndex | None = None,
    seed: SupportsIndex = 0,
    generation: SupportsIndex = 64,
    reuse: SupportsIndex = 12,
    learning_rate: SupportsFloat = 0.001,
    trace_decay: SupportsFloat = 0.8,
    window: SupportsIndex | None = None,
    threads: SupportsIndex = 1,
    scheduler: str | None = None,
    executor: Executor | None = None,
    progress: Callable[[float, Sequence[Milestone]], object] | None = None,
) -> Training:
    """Learn weights for the expert by self-play, or resume the run that was writing `out`.

    Args:
        game: A game, or several forms of one, such as its player counts. They take turns.
        out: The weights file. The checkpoint lies beside it, with `.checkpoint` added.
        games: How many games to play. With this alone, the weights are the same on every machine.
        minutes: A limit in time. It is 8 if neither limit is given.
        start: A weights file to begin with, in place of the shipped weights.
        units: Begin from nothing instead, with this many hidden units: a multiple of 32 up to 256.
        seed: Which games are dealt. They are not those that `new_state` deals.
        generation: How many games are played with one version of the weights.
        reuse: How often each game is learnt from, on average.
        learning_rate: Adam's rate at the start. It falls as the run goes on.
        trace_decay: The lambda of TD(lambda). With 1 the targets are the games' results alone.
        window: How many of the latest games are learnt from. By default it is the later half.
        threads: How many play and learn in this process.
        scheduler: The address of a Dask scheduler, whose workers then play the games.
        executor: Any other executor to play them.
        progress: Called after each generation with the share that is done, and the curve so far.
    """
    from lowlands.tournaments import executors

    forms = list(game) if isinstance(game, Sequence) else [game]
    if not forms or not all(isinstance(form, Game) for form in forms):
        raise TypeError("train takes a Game, as from lowlands.load, or a list of them")
    if games is None and minutes is None:
        minutes = DEFAULT_MINUTES
    plan = _Plan(
        None if games is None else _checks.integer(games, "games", 1, 10**9),
        None if minutes is None else _checks.positive(minutes, "minutes", 10**6),
        _checks.integer(seed, "seed", 0, _checks.MAX_SEED),
        _checks.integer(generation, "generation", _core.GAMES_PER_STEP, 1024),
        _checks.integer(reuse, "reuse", 1, 1000),
        _checks.positive(learning_rate, "the learning rate", 0.1),
        _checks.positive(trace_decay, "the trace decay", 1),
        None if window is None else _checks.integer(window, "window", _core.GAMES_PER_STEP, 16_384),
    )
    threads = _checks.integer(threads, "threads", 1, _core.MAX_THREADS)
    first = _first_weights(forms, start, units, plan.seed)
    with claimed(out), executors.chosen(executor, 1, scheduler) as players:
        run = _Run(forms, plan, Path(out), first, threads, players)
        run.finish(progress or (lambda share, curve: None))
    return Training(Path(out), tuple(run.learner.curve))


def _first_weights(
    forms: list[Game[Any]], start: StrPath | None, units: SupportsIndex | None, seed: int
) -> bytes | None:
    """None stands for the shipped weights, so that a run resumes in a release that ships others."""
    if len({form.name for form in forms}) > 1:
        raise LowlandsError("one network learns one game, and these have different names")
    if units is not None and start is not None:
        raise LowlandsError("give either weights to start from, or the units of a new network")
    if units is not None:
        return _core.new_weights(forms[0]._core, _checks.integer(units, "units", 1, 2**16), seed)
    return None if start is None else _core.load_weights(os.fsencode(start))


def _self_play(
    forms: list[Game[Any]], seed: int, weights: bytes, numbers: range, threads: int
) -> tuple[NDArray[np.int64], NDArray[np.int32], float]:
    cores = [form._core for form in forms]
    return _core.self_play(cores, seed, weights, numbers.start, len(numbers), threads)


class _Run:
    def __init__(
        self,
        forms: list[Game[Any]],
        plan: _Plan,
        out: Path,
        first: bytes | None,
        threads: int,
        players: Executor | None,
    ) -> None:
        self.forms, self.plan, self.threads, self.players = forms, plan, threads, players
        self.out, self.checkpoint = out, out.with_name(f"{out.name}.checkpoint")
        start = None if first is None else zlib.crc32(first[:-4])
        described = {"game": [form.identity() for form in forms], "start": start}
        self.settings = json.loads(json.dumps(described | asdict(plan)))
        if has_content(self.checkpoint):
            self.learner = Learner.load(self.checkpoint, self.settings)
        else:
            core = forms[0]._core
            self.learner = Learner.begin(core, first or _core.shipped_weights(core))
        # The weights are written last, so any that are there must be this run's finished ones.
        if has_content(out) and not (
            self._is_done() and out.read_bytes() == self.learner.weights()
        ):
            raise LowlandsError(f"{out} exists, and this run did not write it: give another name")
        # Each generation's games, summed score and error, since the last milestone.
        self._recent: list[tuple[int, float, float]] = []

    def finish(self, progress: Callable[[float, Sequence[Milestone]], object]) -> None:
        learner = self.learner
        self._save()
        began, saved = time.monotonic() - learner.seconds, learner.seconds
        while not self._is_done():
            self._generation()
            learner.seconds = time.monotonic() - began
            share = self.plan.share_done(learner)
            if share == 1 or int(share * _MILESTONES) > len(learner.curve):
                self._mark()
            if share == 1:
                learner.forget_games()
            if share == 1 or learner.seconds > saved + _CHECKPOINT_SECONDS or not self._recent:
                self._save()
                saved = learner.seconds
            progress(share, learner.curve)
        write_atomically(self.out, learner.weights())

    def _is_done(self) -> bool:
        return self.plan.share_done(self.learner) == 1

    def _save(self) -> None:
        self.learner.save(self.checkpoint, self.settings)

    def _generation(self) -> None:
        plan, learner = self.plan, self.learner
        rate = plan.learning_rate * (1 - (1 - _LAST_RATE) * plan.share_done(learner))
        numbers = range(learner.games, plan.games or 2**63)[: plan.generation]
        score = 0.0
        for offsets, moves, points in self._play(numbers):
            learner.remember(offsets, moves, plan.window)
            score += points
        steps = -(-len(numbers) * plan.reuse // _core.GAMES_PER_STEP)
        cores = [form._core for form in self.forms]
        known = learner.start, learner.first, learner.offsets, learner.moves, learner.adam
        error = _core.learn(
            cores, plan.seed, *known, learner.steps, steps, rate, plan.trace_decay, self.threads
        )
        learner.steps += steps
        self._recent.append((len(numbers), score, error))

    def _play(self, numbers: range) -> list[tuple[NDArray[np.int64], NDArray[np.int32], float]]:
        given = self.forms, self.plan.seed, self.learner.weights()
        if self.players is None:
            return [_self_play(*given, numbers, self.threads)]
        tasks = [
            self.players.submit(_self_play, *given, numbers[at : at + _GAMES_PER_TASK], 1)
            for at in range(0, len(numbers), _GAMES_PER_TASK)
        ]
        return [task.result() for task in tasks]

    def _mark(self) -> None:
        learner = self.learner
        games, score, error = np.mean(self._recent, axis=0).tolist()
        since = learner.games - (learner.curve[-1].games if learner.curve else 0)
        trials = min(max(since // _GAMES_PER_TRIAL, _LEAST_TRIALS), _MOST_TRIALS)
        results = trial(self.forms, learner.weights(), trials, self.plan.seed, self.threads)
        learner.curve.append(
            Milestone(learner.games, learner.seconds, score / games, error, trials, *results)
        )
        self._recent.clear()
