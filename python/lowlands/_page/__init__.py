"""The replay page. It fetches nothing, and a record's words reach it only as data."""

import base64
import hashlib
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

from lowlands._catalog import guide_to
from lowlands._core import SPECTATOR
from lowlands._words import condensed, distinct_names, scorepad, short_names, verdict
from lowlands.pictures.icons import SEAT_COLOURS
from lowlands.state import State

_HERE = Path(__file__).parent


class Better(NamedTuple):
    """A turn that was not played: its log, and the state after it."""

    log: list[str]
    state: State[Any]


# A review's JSON form, and the better turns by the number of the move that they would replace.
_Review: TypeAlias = tuple[Mapping[str, Any], Mapping[int, Better]]


def _turns(
    states: Sequence[State[Any]], events: Iterable[tuple[int, str]]
) -> Iterator[tuple[int, State[Any], list[str]]]:
    """For the setup and each turn: the number of its last move, the state then, and its log."""
    told = defaultdict(list)
    for number, text in events:
        told[number].append(text)
    lines: list[str] = []
    turn, whose_turn = None, guide_to(states[0].game).whose_turn
    for number, state in enumerate(states):
        lines += told[number]
        if number in (0, len(states) - 1) or (lines and whose_turn(state) != turn):
            yield number, state, lines
            lines = []
        turn = whose_turn(state)


class _Pieces:
    """Pictures of one game share most of their elements, so each element is stored once."""

    def __init__(self) -> None:
        self.index: dict[str, int] = {}

    def runs(self, svg: str) -> list[list[int]]:
        """A picture as [start, stop) ranges of elements."""
        runs: list[list[int]] = []
        for piece in re.split(r"(?=<)", svg):
            at = self.index.setdefault(piece, len(self.index))
            if runs and runs[-1][1] == at:
                runs[-1][1] += 1
            else:
                runs.append([at, at + 1])
        return runs


def _review_data(review: _Review, picture: Callable[[State[Any]], object]) -> dict[str, Any]:
    report, better = review
    drawn = {
        number: {"log": log, "picture": picture(state)} for number, (log, state) in better.items()
    }
    return {key: report[key] for key in ("measure", "complete", "mean_losses", "outlooks")} | {
        "mistakes": [turn["number"] for turn in report["mistakes"]],
        "turns": [turn | {"better": drawn.get(turn["number"])} for turn in report["turns"]],
    }


def _data(
    states: Sequence[State[Any]],
    events: Iterable[tuple[int, str]],
    names: Sequence[str],
    seat: SupportsIndex | None,
    review: _Review | None,
) -> dict[str, Any]:
    game, pieces, short = states[0].game, _Pieces(), short_names(names)

    def picture(state: State[Any]) -> list[list[int]]:
        known = state if seat is None else state.view(seat)
        return pieces.runs(game._package.svg(known, short, "art"))

    turns = [
        {
            "move": number,
            "log": condensed(lines),
            "scores": state.scores(),
            "pad": scorepad(state),
            "picture": picture(state),
        }
        for number, state, lines in _turns(states, events)
    ]
    reviewed = {} if review is None else {"review": _review_data(review, picture)}
    players = distinct_names(names)
    return {
        "title": game.title,
        "names": players,
        "colours": SEAT_COLOURS,
        "viewer": None if seat is None else "a spectator" if seat == SPECTATOR else players[seat],
        "shared": game.is_cooperative,
        "verdict": verdict(states[-1], names),
        "turns": turns,
        "pieces": list(pieces.index),
        **reviewed,
    }


def page(
    states: Sequence[State[Any]],
    events: Iterable[tuple[int, str]],
    names: Sequence[str],
    seat: SupportsIndex | None,
    review: _Review | None = None,
) -> str:
    """The page of a record: its states, and its events with the numbers of their moves."""
    data = json.dumps(_data(states, events, names, seat, review), separators=(",", ":")).encode()
    template, style, script = (
        (_HERE / f"page.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
    )
    if review is not None:
        style += (_HERE / "review.css").read_text(encoding="utf-8")
        script += (_HERE / "review.js").read_text(encoding="utf-8")
    return Template(template).substitute(
        title=escape(f"{states[0].game.title}: {', '.join(names)}"),
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=base64.b64encode(zlib.compress(data, 9)).decode(),
    )
