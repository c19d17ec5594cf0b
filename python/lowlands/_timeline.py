"""A game that a front end steps through: a true state, or one seat's view of a real table."""

import operator
from collections.abc import Iterator
from typing import Any, SupportsIndex, TypeAlias

from lowlands import _checks
from lowlands._core import SPECTATOR, UNSEEN
from lowlands._names import loose
from lowlands.errors import LowlandsError
from lowlands.info import EventInfo
from lowlands.record import Record
from lowlands.state import Move, State, View

Known: TypeAlias = State[Any] | View[Any]

UNSEEN_NAME = "unseen"


class Timeline:
    """A start and the steps since. A step is one call of `apply`, here a move or an outcome."""

    def __init__(self, start: Known) -> None:
        self.game, self.start, self.now = start.game, start, start
        self.steps: list[int] = []

    @property
    def state(self) -> State[Any]:
        """The true state, which a followed table does not have."""
        if isinstance(self.now, View):
            raise LowlandsError("this table is followed from one view, and has no true state")
        return self.now

    @property
    def public(self) -> State[Any]:
        """A state to read what every seat knows from, such as the scores."""
        return self.now.sample(chance="explicit") if isinstance(self.now, View) else self.now

    def view(self, seat: SupportsIndex) -> View[Any]:
        view: View[Any] = self.public.view(seat)
        own = self.now._viewer
        if own is not None and view.seat not in (own, SPECTATOR) and self.game.has_hidden_hands:
            follower = "a spectator" if own == SPECTATOR else f"seat {own}"
            raise LowlandsError(f"the table is followed by {follower}, who sees no other hand")
        return view

    def movers_view(self) -> View[Any]:
        """With no seat to move, it is one that a bot refuses for that reason."""
        mover = self.now.current_player
        return self.view(mover) if mover >= 0 else self.public.view(0)

    def name_of(self, step: int) -> str:
        return UNSEEN_NAME if step == UNSEEN else self.game.move_name(step)

    def apply(self, move: Move) -> None:
        if isinstance(move, str):
            is_unseen = isinstance(self.now, View) and loose(move) == UNSEEN_NAME
            move = UNSEEN if is_unseen else self.game.parse_move(move)
        self._advance(move)
        self.steps.append(operator.index(move))

    def undo(self, steps: SupportsIndex) -> None:
        count = _checks.integer(steps, "the number of steps to undo", 0, len(self.steps))
        del self.steps[len(self.steps) - count :]
        self._go_back()

    def _advance(self, step: SupportsIndex) -> None:
        self.now = self.now.child(step)

    def _go_back(self) -> None:
        *_, self.now = self.positions()

    def positions(self) -> Iterator[Known]:
        """The start, and the position after each step."""
        yield (position := self.start)
        for step in self.steps:
            yield (position := position.child(step))

    def record(self) -> Record[Any]:
        record = Record(self.start if isinstance(self.start, State) else self.state)
        for step in self.steps:
            record.apply(step)
        return record

    def events(self, seat: int | None, since: SupportsIndex = 0) -> list[list[EventInfo]]:
        """What a viewer saw in each step from `since` on. Step 0 is the setup, if it was dealt."""
        first = _checks.integer(since, "since", 0, len(self.steps) + 1)
        if isinstance(self.start, View) and seat not in (None, self.start.seat):
            raise LowlandsError("the events of a followed table are its follower's: leave out seat")
        told: list[list[EventInfo]] = [[]] * (first == 0)
        for number, (known, step) in enumerate(zip(self.positions(), self.steps, strict=False), 1):
            if number >= first and isinstance(known, View):
                told.append(known.event_info(step))
            elif number >= first and isinstance(known, State):
                told.append(known.event_info(step, seat))
        return told


class DealtTimeline(Timeline):
    """The draws are sampled, so a step is a seat's move with those that follow it."""

    def __init__(self, record: Record[Any]) -> None:
        super().__init__(record.state_at(0))
        self._record, self.now = record, record.state
        self.steps = [played.move for played in record.moves]

    def _advance(self, step: SupportsIndex) -> None:
        self._record.apply(step)
        self.now = self._record.state

    def _go_back(self) -> None:
        self._record.undo(len(self._record) - len(self.steps))
        self.now = self._record.state

    def positions(self) -> Iterator[Known]:
        return self._record.states()

    def record(self) -> Record[Any]:
        return self._record

    def events(self, seat: int | None, since: SupportsIndex = 0) -> list[list[EventInfo]]:
        return self._record.event_info(seat, since=since)


def timeline_of(source: Known | Record[Any]) -> Timeline:
    if isinstance(source, State) and source.chance == "sampled":
        source = Record(source)
    if not isinstance(source, Record):
        return Timeline(source)
    if source.state.chance == "sampled":
        return DealtTimeline(source)
    history = source._history()
    timeline = Timeline(history.start)
    for step in (step for steps in history.steps() for step in steps):
        timeline.apply(step)
    return timeline
