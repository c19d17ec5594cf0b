"""A game's players and result in words, for logs, the terminal and the replay page."""

import itertools
import re
from collections.abc import Iterable, Sequence
from typing import Any

from lowlands.state import State


def distinct_names(players: Sequence[str]) -> list[str]:
    """The names, with the seat added to those that several seats share."""
    return [
        f"{name} (seat {seat})" if players.count(name) > 1 else name
        for seat, name in enumerate(players)
    ]


def with_names(text: str, players: Sequence[str]) -> str:
    """The core's words, which say "seat 0" and so on, with the players' names."""
    names = {f"seat {seat}": name for seat, name in enumerate(distinct_names(players))}
    return re.sub(r"\b[Ss]eat \d\b", lambda seat: names.get(seat[0].lower(), seat[0]), text)


def condensed(lines: Iterable[str]) -> list[str]:
    """A line that comes several times running is given once."""
    runs = ((line, len(list(run))) for line, run in itertools.groupby(lines))
    return [line if count == 1 else f"{line} ({count} times)" for line, count in runs]


def verdict(state: State[Any], players: Sequence[str]) -> str:
    """Who has won, or who is to move."""
    names = distinct_names(players)
    if not state.is_terminal:
        mover = names[state.current_player] if state.current_player >= 0 else "chance"
        return f"Unfinished: {mover} is to move."
    winners = [name for name, share in zip(names, state.returns(), strict=True) if share > 0]
    if state.game.is_cooperative or state.game.players == 1:
        return "The game is won." if winners else "The game is lost."
    if len(winners) == 1:
        return f"The winner is {winners[0]}."
    return f"The win is shared by {', '.join(winners[:-1])} and {winners[-1]}."


def scorepad(state: State[Any]) -> list[list[str]]:
    """A row for each category and one for the total: its name, then each seat's points."""
    sheet = state.score_sheet()
    rows = [(name.replace("_", " "), [own[name] for own in sheet]) for name in sheet[0]]
    rows.append(("total", state.scores()))
    return [[name, *(f"{points:g}" for points in row)] for name, row in rows]
