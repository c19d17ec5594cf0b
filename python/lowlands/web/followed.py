"""A real table, followed from one seat. No record can hold it, since some draws stay unseen."""

import json
from collections.abc import Sequence
from typing import Any, Final

import lowlands
from lowlands import _checks, _saved
from lowlands._catalog import box_guide_to
from lowlands._files import faults_at
from lowlands._messages import Message
from lowlands._names import loose
from lowlands._timeline import Known, Timeline
from lowlands.web.tables import Table

_FORMAT: Final = "lowlands-followed"
_VERSION: Final = 1
_KEYS: Final = ("format", "version", *_saved.IDENTITY, "names", "seat", "steps")


def is_followed(saved: dict[str, Any]) -> bool:
    return _saved.format_of(saved) == loose(_FORMAT)


class Followed(Table):
    def __init__(self, game: lowlands.Game[Any], seat: Any, names: Sequence[str] | None) -> None:
        start = game.new_state(chance="explicit")
        self.seat = _checks.integer(seat, "the seat", 0, game.players - 1)
        super().__init__(Timeline(start.view(self.seat)), lowlands.Record(start, names).names)

    @classmethod
    def from_dict(cls, table: dict[str, Any]) -> "Followed":
        saved = _saved.fields(table, _KEYS, "a followed table")
        _saved.require_at_most(saved.get("version", _VERSION), _VERSION, "version")
        seat = _saved.expect(saved.get("seat"), int, "seat")
        followed = cls(_saved.game_of(saved), seat, saved.get("names"))
        for number, step in enumerate(_saved.expect(saved.get("steps", []), list, "steps"), 1):
            with faults_at(f"step {number}"):
                followed.timeline.apply(_saved.expect(step, str, "its name"))
        return followed

    @property
    def viewer(self) -> int:
        return self.seat

    def view(self) -> lowlands.View[Any]:
        """Where nothing is hidden, the mover's view shows what they could lay."""
        mover = self.timeline.now.current_player
        is_own = mover < 0 or self.game.has_hidden_hands
        return self.timeline.view(self.seat if is_own else mover)

    def choices(self, known: Known) -> list[int]:
        assert isinstance(known, lowlands.View)
        return known.possible_moves()

    def _obvious(self, known: Known, choices: Sequence[int]) -> int | None:
        """The guide needs the legal moves, and only the mover's view has them."""
        assert isinstance(known, lowlands.View)
        if len(choices) > 1 and known.current_player >= 0 and not self.game.has_hidden_hands:
            known = known.sample(chance="explicit")
        return super()._obvious(known, choices)

    def described(self, view: lowlands.View[Any], step: int) -> Message:
        """What was drawn is told by its picture, since our names are not printed on the pieces."""
        move = super().described(view, step)
        if move["kind"] in self.guide.drawn_from:
            section, argument = self.guide.drawn_from[move["kind"]]
            name = move["arguments"][argument]
            entry = next(each for each in self.guide.components[section] if each["name"] == name)
            move["picture"] = box_guide_to(self.game.name).picture(section, entry)
        return move

    def events(self) -> list[list[lowlands.EventInfo]]:
        return [
            [event._replace(text=self.worded(event.text)) for event in step]
            for step in super().events()
        ]

    def saved(self) -> bytes:
        saved = {"format": _FORMAT, "version": _VERSION, **_saved.header_of(self.game)}
        steps = list(map(self.timeline.name_of, self.timeline.steps))
        saved |= {"names": self.names, "seat": self.seat, "steps": steps}
        return json.dumps(saved, indent=2).encode()
