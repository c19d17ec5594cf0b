"""The replay page. It fetches nothing, and a record's words reach it only as data."""

from __future__ import annotations

import base64
import hashlib
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING, Any, SupportsIndex

from lowlands._catalog import guide_to
from lowlands._words import condensed, distinct_names, scorepad, short_names, verdict
from lowlands.pictures.icons import SEAT_COLOURS

if TYPE_CHECKING:
    from lowlands.record import Record
    from lowlands.state import State

_HERE = Path(__file__).parent


def _turns(
    record: Record[Any], seat: SupportsIndex | None
) -> Iterator[tuple[int, State[Any], list[str]]]:
    """For the setup and each turn: the number of its last move, the state then, and its log."""
    told = defaultdict(list)
    for event in record.events(seat):
        told[event.number].append(event.text)
    lines: list[str] = []
    turn, whose_turn = None, guide_to(record.game).whose_turn
    for number, state in enumerate(record.states()):
        lines += told[number]
        if number in (0, len(record)) or (lines and whose_turn(state) != turn):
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


def _data(record: Record[Any], seat: SupportsIndex | None) -> dict[str, Any]:
    pieces, names = _Pieces(), short_names(record.names)
    turns = [
        {
            "move": number,
            "log": condensed(lines),
            "scores": state.scores(),
            "pad": scorepad(state),
            "picture": pieces.runs(
                record.game._package.svg(state if seat is None else state.view(seat), names, "art")
            ),
        }
        for number, state, lines in _turns(record, seat)
    ]
    players = distinct_names(record.names)
    return {
        "title": record.game.title,
        "names": players,
        "colours": SEAT_COLOURS,
        "viewer": None if seat is None else players[seat],
        "shared": record.game.is_cooperative,
        "verdict": verdict(record.state, record.names),
        "turns": turns,
        "pieces": list(pieces.index),
    }


def page(record: Record[Any], seat: SupportsIndex | None) -> str:
    data = json.dumps(_data(record, seat), separators=(",", ":")).encode()
    template, style, script = (
        (_HERE / f"page.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
    )
    return Template(template).substitute(
        title=escape(f"{record.game.title}: {', '.join(record.names)}"),
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=base64.b64encode(zlib.compress(data, 9)).decode(),
    )
