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
    "greedy": "Greedy",
    "expert:level=1": "Expert, level 1",
    "expert:level=2": "Expert, level 2",
    "expert:level=3": "Expert, level 3",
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
        if self.keeps_secrets:
            self._at_screen = lowlands.SPECTATOR

    @property
    def awaited(self) -> int | None:
        """The person to whom the screen must be passed."""
        mover = self.timeline.now.current_player
        is_away = self.keeps_secrets and mover in self.people and mover != self._at_screen
        return mover if is_away else None

    def hand_over(self) -> None:
        if self.awaited is not None:
            self._at_screen = self.awaited

    @property
    def viewer(self) -> int:
        if self.awaited is not None:
            return lowlands.SPECTATOR
        mover = self.timeline.now.current_player
        return mover if mover in self.people else self._at_screen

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
