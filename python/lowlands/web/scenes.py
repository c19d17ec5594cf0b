"""What the page is sent of a table. It is all made from one view, and from what that seat saw."""

from collections.abc import Sequence
from typing import Any

import lowlands
from lowlands import _words
from lowlands._judging import plays_for_points
from lowlands._messages import Message
from lowlands.pictures.icons import SEAT_COLOURS, SEAT_INKS
from lowlands.web.tables import Table


def picture(view: lowlands.View[Any], names: Sequence[str]) -> str:
    return view.to_svg(names=_words.distinct_names(names), hit_areas=True)


def heading(table: Table) -> Message:
    """What stays the same for a whole game."""
    game, primer = table.game, table.guide.primer(table.view())
    names = _words.distinct_names(table.names)
    return {
        "title": game.title,
        "seats": [
            {"name": name, "colour": colour, "ink": ink}
            for name, colour, ink in zip(names, SEAT_COLOURS, SEAT_INKS, strict=False)
        ],
        "shared": game.is_cooperative,
        "inPoints": plays_for_points(game),
        "primer": {topic: text for topic, text in primer.items() if topic != "Board"},
        "windows": table.guide.windows,
    }


def marks(steps: Sequence[Sequence[lowlands.EventInfo]]) -> list[Message]:
    return [
        {"kind": event.kind, "arguments": event.arguments, "seat": event.seat}
        for step in steps
        for event in step
    ]


def lines(events: Sequence[lowlands.EventInfo]) -> list[str]:
    return _words.condensed(event.text for event in events if event.text)


def _moves(table: Table, view: lowlands.View[Any]) -> list[Message]:
    moves = [table.described(view, step) for step in table.offered()]
    any_time = table.guide.any_time_kinds
    has_answer = any(move["kind"] not in any_time for move in moves)
    asides = table.guide.asides(view) if view.legal_moves() else {}
    for move in moves:
        is_any_time = has_answer and move["kind"] in any_time
        move["aside"] = "at any time" if is_any_time else asides.get(move["move"], "")
    return moves


def scene(table: Table) -> Message:
    view = table.view()
    public = _words.scored(view)
    is_over = view.is_terminal
    return {
        "picture": picture(view, table.names),
        "mover": view.current_player,
        "question": table.worded(view.question or view.prompt.replace("_", " ")),
        "moves": _moves(table, view),
        "verdict": _words.verdict(public, table.names) if is_over else None,
        "scorepad": _words.scorepad(public) if is_over else None,
    }


def story(table: Table) -> Message:
    """The log, and as marks what has happened since the viewer's last move with a choice."""
    events = table.events()
    news = table.last_asked(table.viewer if table.viewer >= 0 else None)
    first = 1 + (table.last_turn() if news is None else news)
    return {
        "log": [
            {"step": number, "seat": step[0].seat if number else None, "lines": told}
            for number, step in enumerate(events)
            if (told := lines(step))
        ],
        "news": first,
        "marks": marks(events[first:])[news is not None :],
    }
