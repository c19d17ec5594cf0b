"""A game as the page steps through it: who is asked, what plays itself, and what has been told."""

import zlib
from collections.abc import Sequence
from typing import Any

import lowlands
from lowlands import _messages, _words
from lowlands._catalog import guide_to
from lowlands._messages import Message
from lowlands._timeline import Known, Timeline
from lowlands.errors import LowlandsError


class Table:
    """People are in every seat, and keep no secrets from each other. A variation is played so."""

    def __init__(self, timeline: Timeline, names: Sequence[str]) -> None:
        self.timeline, self.names, self.game = timeline, tuple(names), timeline.game
        self.guide = guide_to(self.game)
        # Whether an idle window is asked too.
        self.pauses = False
        # The steps before which nobody was asked, since they came with the step before.
        self._unasked: set[int] = set()
        self._told: dict[int, list[list[lowlands.EventInfo]]] = {}

    @property
    def revision(self) -> int:
        """A request gives it back, so that a stale page cannot move in another position."""
        return zlib.crc32(repr(self.timeline.steps).encode())

    @property
    def viewer(self) -> int:
        """Whose knowledge the page is given."""
        mover = self.timeline.now.current_player
        return mover if mover >= 0 else lowlands.SPECTATOR

    def view(self) -> lowlands.View[Any]:
        return self.timeline.view(self.viewer)

    def choices(self, known: Known) -> list[int]:
        """The steps that the people at this table decide between."""
        return known.legal_moves() if known.current_player >= 0 else []

    def offered(self) -> list[int]:
        """Those of them that the page may be shown now."""
        return self.choices(self.timeline.now)

    def _obvious(self, known: Known, choices: Sequence[int]) -> int | None:
        if len(choices) == 1:
            return choices[0]
        if self.pauses or not choices or known.current_player < 0:
            return None
        return self.guide.idle_move(known)

    def settle(self) -> None:
        """Play the forced steps, and close the idle windows."""
        while (step := self._obvious(self.timeline.now, self.offered())) is not None:
            self.timeline.apply(step)

    def play(self, steps: Sequence[int]) -> None:
        """One decision of a person, which may take several steps. It is taken back as one."""
        start = len(self.timeline.steps)
        try:
            for step in steps:
                if step not in self.offered():
                    raise lowlands.IllegalMoveError(f"{step} is not among the moves on offer")
                self.timeline.apply(step)
        except LowlandsError:
            self._go_back_to(start)
            raise
        self._unasked |= set(range(start + 1, len(self.timeline.steps)))
        self.settle()

    def last_asked(self, seat: int | None = None) -> int | None:
        """The number of steps before the last decision of a person, or of the one in this seat."""
        earlier = list(enumerate(self.timeline.positions()))[:-1]
        for number, known in reversed(earlier):
            if number in self._unasked or seat not in (None, known.current_player):
                continue
            choices = self.choices(known)
            if choices and self._obvious(known, choices) is None:
                return number
        return None

    def last_turn(self) -> int:
        """The number of steps before the last turn that has any."""
        earlier = list(enumerate(self.timeline.positions()))[:-1]
        return max((number for number, known in earlier if known.at_turn_start), default=0)

    def undo(self) -> None:
        if (number := self.last_asked()) is None:
            raise LowlandsError("there is no move to take back")
        self._go_back_to(number)

    def _go_back_to(self, steps: int) -> None:
        self.timeline.undo(len(self.timeline.steps) - steps)
        self._unasked = {number for number in self._unasked if number < steps}
        self._told = {viewer: told[: steps + 1] for viewer, told in self._told.items()}

    def events(self) -> list[list[lowlands.EventInfo]]:
        """What the viewer saw in the setup and in each step."""
        told = self._told.setdefault(self.viewer, [])
        told += self.timeline.events(self.viewer, len(told))
        return told

    def worded(self, text: str) -> str:
        return _words.with_names(text, self.names)

    def described(self, view: lowlands.View[Any], step: int) -> Message:
        if step == lowlands.UNSEEN:
            return {"move": step, "name": "unseen", "label": "You did not see it", "kind": "unseen"}
        move = _messages.described(view, step)
        note = self.guide.small_print(view, step) if view.is_legal(step) else ""
        return move | {"label": self.worded(move["label"]), "note": note}
