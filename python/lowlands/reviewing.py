"""Reviewing a record: the win chances over the game, and what each turn lost against the best."""

from __future__ import annotations

import copy
import statistics
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, SupportsIndex

from lowlands import _checks
from lowlands._core import SPECTATOR
from lowlands._files import StrPath, write_atomically
from lowlands._judging import Judge, Line, after, plays_for_points, told
from lowlands.errors import LowlandsError
from lowlands.record import Record, RecordedMove
from lowlands.state import State

# A smaller loss says more about the evaluation than about the player.
_LEAST_MISTAKE = {"win_chance": 0.005, "score": 0.5}


class ReviewedTurn(NamedTuple):
    """A turn as its mover could judge it, or one piece of a turn that is interrupted."""

    seat: int
    number: int
    """The number of its first move, from 1. It was played from `record.state_at(number - 1)`."""
    line: tuple[int, ...]
    """The moves played, up to a draw, another seat's decision or the end of the turn."""
    win_chance: float
    score: float
    """The mover's expected final score."""
    best_line: tuple[int, ...]
    """It is `line` unless another was found to be better."""
    best_win_chance: float
    best_score: float
    loss: float
    """The best less the played, in the review's `measure`. It is never negative."""
    forced: bool
    """Whether each of its moves was the only legal one."""


class Outlook(NamedTuple):
    """What each seat can expect after so many moves of the record."""

    number: int
    win_chances: tuple[float, ...]
    scores: tuple[float, ...]
    """The expected final scores."""


@dataclass(frozen=True, repr=False)
class Review:
    """What `review` found. With a `seat`, all but its `record` is what that seat could know."""

    record: Record[Any]
    """A copy of the record as it was reviewed."""
    seat: int | None
    """The only seat that was judged, or None for all."""
    level: int
    seed: int
    turns: tuple[ReviewedTurn, ...]
    """In the order of play."""
    outlooks: tuple[Outlook, ...]
    """At the start, before each turn and at the end, from the view of `seat` or of a spectator."""
    complete: bool
    """False if it was cancelled, and so stops before the record does."""

    @property
    def measure(self) -> Literal["win_chance", "score"]:
        """What a loss is counted in: the chance of a win or, for a lone seat, points."""
        return "score" if plays_for_points(self.record.game) else "win_chance"

    def _turns_of(self, seat: SupportsIndex | None) -> list[ReviewedTurn]:
        if seat is None:
            return list(self.turns)
        mover = _checks.integer(seat, "the seat", 0, self.record.game.players - 1)
        if self.seat not in (None, mover):
            raise LowlandsError(f"this review has not judged seat {mover}")
        return [turn for turn in self.turns if turn.seat == mover]

    def mistakes(
        self, seat: SupportsIndex | None = None, *, top: SupportsIndex | None = None
    ) -> list[ReviewedTurn]:
        """The turns that lost at least 0.005 of a win, or half a point, the worst first."""
        most = None if top is None else _checks.integer(top, "top", 0, sys.maxsize)
        least = _LEAST_MISTAKE[self.measure]
        found = [turn for turn in self._turns_of(seat) if turn.loss >= least]
        return sorted(found, key=lambda turn: -turn.loss)[:most]

    def mean_loss(self, seat: SupportsIndex | None = None) -> float | None:
        """The mean over the turns that were not forced, or None if there are none."""
        losses = [turn.loss for turn in self._turns_of(seat) if not turn.forced]
        return statistics.fmean(losses) if losses else None

    def in_words(self, turn: ReviewedTurn) -> tuple[list[str], list[str]]:
        """The played line and the best one, each as its mover would see it happen."""
        view = self.record.state_at(turn.number - 1).view(turn.seat)
        names = self.record.names
        return told(view, turn.line, names), told(view, turn.best_line, names)

    def to_dict(self, top: SupportsIndex | None = None) -> dict[str, Any]:
        """The review as JSON data, with moves by name. `top` limits the list of mistakes."""
        game = self.record.game

        def named(turn: ReviewedTurn) -> dict[str, Any]:
            lines = {"line": turn.line, "best_line": turn.best_line}
            names = {key: list(map(game.move_name, line)) for key, line in lines.items()}
            return turn._asdict() | names

        return game.identity() | {
            "names": list(self.record.names),
            "seat": self.seat,
            "level": self.level,
            "seed": self.seed,
            "complete": self.complete,
            "measure": self.measure,
            "mean_losses": [
                self.mean_loss(seat) if self.seat in (None, seat) else None
                for seat in range(game.players)
            ],
            "mistakes": [named(turn) for turn in self.mistakes(top=top)],
            "turns": [named(turn) for turn in self.turns],
            "outlooks": [
                {"number": number, "win_chances": list(chances), "scores": list(scores)}
                for number, chances, scores in self.outlooks
            ],
        }

    def to_html(self, top: SupportsIndex = 10) -> str:
        """The replay page with this review, and a list of the `top` mistakes."""
        from lowlands._page import Better, page

        states, better = list(self.record.states()), {}
        for turn in self.mistakes():
            start = states[turn.number - 1]
            view = start.view(turn.seat)
            # What would have followed in the true state is no part of what a seat saw.
            known = start if self.seat is None else view.sample(chance="explicit")
            words = told(view, turn.best_line, self.record.names)
            better[turn.number] = Better(words, after(known, turn.best_line))
        events = self.record.events(self.seat)
        return page(states, events, self.record.names, self.seat, (self.to_dict(top), better))

    def save_html(self, path: StrPath, top: SupportsIndex = 10) -> None:
        """Write `to_html(top)` to a file, whole or not at all."""
        write_atomically(path, self.to_html(top))

    def __repr__(self) -> str:
        counts = f"turns={len(self.turns)}, mistakes={len(self.mistakes())}"
        return f"<{self.record.game.name} Review: {counts}{', cancelled' * (not self.complete)}>"


def review(
    record: Record[Any],
    seat: SupportsIndex | None = None,
    *,
    level: SupportsIndex = 1,
    weights: StrPath | None = None,
    seed: SupportsIndex = 0,
    threads: SupportsIndex = 1,
    progress: Callable[[int], object] | None = None,
    cancel: threading.Event | None = None,
) -> Review:
    """Compare each turn of a record with the expert's best few, from what its mover knew.

    Args:
        seat: Judge only this seat's turns, and take the win chances from its view.
        level: That of the expert who proposes turns. A higher one also compares more of them,
            on more deals.
        weights: A file from `train`, in place of the shipped weights.
        seed: Picks the hidden cards that are sampled. The result does not depend on `threads`.
        progress: It is called with the number of moves that have just been reviewed.
        cancel: Once another thread sets it, the review soon ends and gives what it has so far.
    """
    if not isinstance(record, Record):
        raise TypeError(f"review needs a Record, not {type(record).__name__}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {type(progress).__name__}")
    _checks.require_event(cancel)
    only = None if seat is None else _checks.integer(seat, "the seat", 0, record.game.players - 1)
    judge, record = Judge(level, weights, seed, threads), copy.copy(record)
    states, moves = list(record.states()), record.moves

    def outlook(number: int) -> Outlook:
        view = states[number].view(SPECTATOR if only is None else only)
        chances, scores = judge.expected(view, [()])
        return Outlook(number, tuple(chances[0].tolist()), tuple(scores[0].tolist()))

    turns, outlooks, done = [], [outlook(0)], 0
    for start, stop in _pieces(states, moves):
        judged = []
        if only in (None, moves[start].seat):
            line = tuple(played.move for played in moves[start:stop])
            judged.append(_judged(judge, states[start:stop], start + 1, line, cancel))
        # A search that was cut short would give other figures, so its turn is left out.
        if cancel is not None and cancel.is_set():
            break
        turns += judged
        if stop == len(moves) or states[stop].at_turn_start:
            outlooks.append(outlook(stop))
        done = stop
        if progress is not None:
            progress(stop - start)
    complete = done == len(moves)
    return Review(record, only, judge.level, judge.seed, tuple(turns), tuple(outlooks), complete)


def _pieces(
    states: Sequence[State[Any]], moves: Sequence[RecordedMove]
) -> Iterator[tuple[int, int]]:
    """The [start, stop) of each run of moves in which its mover learns nothing new."""
    start = 0
    for stop, (seat, _, drawn) in enumerate(moves, 1):
        state = states[stop]
        if drawn or state.current_player != seat or state.at_turn_start or stop == len(moves):
            yield start, stop
            start = stop


def _judged(
    judge: Judge,
    before: Sequence[State[Any]],
    number: int,
    line: Line,
    cancel: threading.Event | None,
) -> ReviewedTurn:
    """`before` has the state before each move of the line."""
    seat = before[0].current_player
    view = before[0].view(seat)
    forced = all(len(state.legal_moves()) == 1 for state in before)
    # The played line is first, so that it wins a tie.
    lines = list(dict.fromkeys([line, *([] if forced else judge.candidates(view, cancel))]))
    chances, scores = (table[:, seat].tolist() for table in judge.expected(view, lines))
    worth = scores if plays_for_points(view.game) else chances
    # A record may stop in mid-turn, and the start of a good line is then as good as that line.
    begun = (at for at, other in enumerate(lines) if other[: len(line)] == line)
    played = max(begun, key=worth.__getitem__)
    best = played if worth[played] == max(worth) else worth.index(max(worth))
    return ReviewedTurn(
        seat=seat,
        number=number,
        line=line,
        win_chance=chances[played],
        score=scores[played],
        best_line=line if best == played else lines[best],
        best_win_chance=chances[best],
        best_score=scores[best],
        loss=worth[best] - worth[played],
        forced=forced,
    )
