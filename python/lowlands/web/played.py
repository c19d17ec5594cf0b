"""A game against bots or among friends, which is an ordinary record."""

import threading
from pathlib import Path
from typing import Any, Final

import lowlands
from lowlands import _seats
from lowlands._record_file import as_json
from lowlands._timeline import DealtTimeline, Known
from lowlands.web.tables import Table

BOTS: Final = {
    "random": "Random moves",
    "greedy": "Greedy, an easier rival",
    "expert:level=1": "Expert, level 1",
    "expert:level=2": "Expert, level 2",
    "expert:level=3": "Expert, level 3, the strongest",
}


def sampled(record: lowlands.Record[Any]) -> lowlands.Record[Any]:
    """The same game, making its own draws from here on."""
    if record.state.chance == "sampled":
        return record
    saved = record.to_dict()
    saved["generator"]["chance"] = "sampled"
    return lowlands.Record.from_dict(saved)


class Played(Table):
    def __init__(self, record: lowlands.Record[Any]) -> None:
        self.record = sampled(record)
        super().__init__(DealtTimeline(self.record), record.names)
        seats = _seats.saved_seats(record.tags, self.game.players)
        self._seeds = _seats.built_in_seeds(seats, _seats.saved_seed(record.tags))
        # Any other spec in a file could import code, read a path or take the machine's threads.
        self.bots = {
            seat: seats[seat] if seats[seat] in BOTS else _seats.DEFAULT_BOT for seat in self._seeds
        }
        self.people = [seat for seat in range(self.game.players) if seat not in self.bots]
        self.keeps_secrets = self.game.has_hidden_hands and len(self.people) > 1
        # Where people keep secrets, nobody has the screen until they say so.
        self._at_screen = self.people[0] if self.people else lowlands.SPECTATOR
        self.hide()

    @property
    def awaited(self) -> int | None:
        """The person to whom the screen must be passed."""
        mover = self.timeline.now.current_player
        is_away = self.keeps_secrets and mover in self.people and mover != self._at_screen
        return mover if is_away else None

    def hide(self) -> None:
        """Whoever opens the page next may be anybody."""
        if self.keeps_secrets:
            self._at_screen = lowlands.SPECTATOR

    def hand_over(self) -> None:
        """One person leaves the screen, or the next takes it."""
        if self.awaited is not None:
            is_free = self._at_screen == lowlands.SPECTATOR
            self._at_screen = self.awaited if is_free else lowlands.SPECTATOR

    def settle(self) -> None:
        """Someone who has just drawn in secret keeps the screen until they have had a look."""
        super().settle()
        if self.awaited is not None and self._at_screen != lowlands.SPECTATOR:
            since = 1 + (self.last_asked(self._at_screen) or 0)
            own, public = (
                self.timeline.events(seat, since) for seat in (self._at_screen, lowlands.SPECTATOR)
            )
            if own == public:
                self.hand_over()

    @property
    def viewer(self) -> int:
        mover = self.timeline.now.current_player
        return mover if mover in self.people and self.awaited is None else self._at_screen

    def choices(self, known: Known) -> list[int]:
        return known.legal_moves() if known.current_player in self.people else []

    def offered(self) -> list[int]:
        """Even a forced move waits for its player, or the others would learn that it was forced."""
        return super().offered() if self.awaited is None else []

    def bot_move(
        self, view: lowlands.View[Any], weights: Path | None, cancel: threading.Event
    ) -> int:
        """It reads nothing of the table that changes, so other requests need not wait."""
        spec = self.bots[view.seat]
        name = spec.partition(":")[0]
        if name == "expert" and weights is not None:
            spec += f"{',' if ':' in spec else ':'}weights={weights}"
        bot = lowlands.NativeBot(spec, self._seeds[view.seat])
        if name in ("random", "greedy") or len(view.legal_moves()) == 1:
            return bot.choose(view)
        return bot.search(view, cancel=cancel).best

    def saved(self) -> bytes:
        return as_json(self.record.to_dict())
