"""A game's players, parts and result in words, for logs, the terminal and the replay page."""

import itertools
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any, cast

from lowlands import _second_person
from lowlands.position import Position
from lowlands.state import State, View


def short_names(players: Sequence[str]) -> list[str]:
    """A bot that is named by its spec, such as `ismcts:seconds=1`, goes without the settings."""
    return [re.sub(r"^([a-z]+):\w+=.*", r"\1", name) for name in players]


def distinct_names(players: Sequence[str]) -> list[str]:
    """The short names, with the seat added to those that several seats share."""
    names = short_names(players)
    return [
        f"{name} (seat {seat})" if names.count(name) > 1 else name
        for seat, name in enumerate(names)
    ]


def seating(players: Sequence[str]) -> str:
    """Who sits where, with the names in full."""
    return ", ".join(
        name if name == f"seat {seat}" else f"{name} in seat {seat}"
        for seat, name in enumerate(players)
    )


def beside_seats(board: str, players: Sequence[str]) -> str:
    """A board's "Seat 0" as "Seat 0 (Ann)". The number stays, as moves and pawns go by it."""
    for_seat = {
        f"Seat {seat}": f"Seat {seat} ({name})"
        for seat, name in enumerate(short_names(players))
        if name != f"seat {seat}"
    }
    return re.sub(r"\bSeat \d\b", lambda seat: for_seat.get(seat[0], seat[0]), board)


def with_names(text: str, players: Sequence[str]) -> str:
    """The core's words, which say "seat 0" and so on, with the players' names."""
    names = {f"seat {seat}": name for seat, name in enumerate(distinct_names(players))}
    names |= {f"{seat}'s": _second_person.possessive(name) for seat, name in names.items()}
    text = _second_person.agreeing(text, players)
    return re.sub(r"\b[Ss]eat \d\b('s)?", lambda seat: names.get(seat[0].lower(), seat[0]), text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def listed(items: Iterable[str], word: str = "and") -> str:
    """As in "a, b and c"."""
    *most, last = list(items) or ["nothing"]
    return f"{', '.join(most)} {word} {last}" if most else last


def paragraphs(*blocks: Iterable[str]) -> str:
    """Blocks of lines, with an empty line between those that have any."""
    return "\n\n".join(filter(None, ("\n".join(map(str.rstrip, block)) for block in blocks)))


def condensed(lines: Iterable[str]) -> list[str]:
    """A line that comes several times running is given once."""
    runs = ((line, len(list(run))) for line, run in itertools.groupby(lines))
    return [line if count == 1 else f"{line} ({count} times)" for line, count in runs]


def verdict(state: State[Any], players: Sequence[str]) -> str:
    """Who has won, or who is to move."""
    names = distinct_names(players)
    if not state.is_terminal:
        mover = f"seat {state.current_player}" if state.current_player >= 0 else "chance"
        return with_names(f"Unfinished: {mover} is to move.", players)
    winners = [name for name, share in zip(names, state.returns(), strict=True) if share > 0]
    if state.game.is_cooperative or state.game.players == 1:
        return "The game is won." if winners else "The game is lost."
    if len(winners) == 1:
        return f"The winner is {winners[0]}."
    return f"The win is shared by {listed(winners)}."


def scored(position: Position) -> State[Any]:
    """A state with the position's scores, which are public."""
    state = position.sample(chance="explicit") if isinstance(position, View) else position
    return cast(State[Any], state)


def result(position: Position) -> str:
    """The verdict and the totals of a finished game, for the text of its board."""
    state = scored(position)
    seats = [f"seat {seat}" for seat in range(state.game.players)]
    totals = (f"{seat} has {score:g}" for seat, score in zip(seats, state.scores(), strict=True))
    return f"{verdict(state, seats)} In points, {', '.join(totals)}."


def plain_text(position: Position) -> str:
    """The text of a game that draws none of its own: a line for each entry of its table."""
    player = position.current_player
    mover = "chance" if player < 0 else f"seat {player}"
    status = "the game is over" if position.is_terminal else f"{mover} to move"
    lines = [f"{position.game.title}: {status}"]
    for key, value in position._position().items():
        lines.append(f"{key.replace('_', ' ')}: {json.dumps(value, ensure_ascii=False)}")
    return "\n".join([*lines, result(position)] if position.is_terminal else lines)


def scorepad(state: State[Any]) -> list[list[str]]:
    """A row for each category and one for the total: its name, then each seat's points."""
    sheet = state.score_sheet()
    rows = [(name.replace("_", " "), [own[name] for own in sheet]) for name in sheet[0]]
    rows.append(("total", state.scores()))
    return [[name, *(f"{points:g}" for points in row)] for name, row in rows]
