"""The rule for hit areas in docs/pictures.md, as a front end would write it."""

import json
from typing import NamedTuple
from xml.etree import ElementTree

from pictures.reading import SVG, Part


def agrees(wanted, given):
    if wanted == given:
        return True
    if isinstance(given, list):
        return any(agrees(wanted, item) for item in given)
    if isinstance(wanted, dict) and isinstance(given, dict):
        return all(key in given and agrees(value, given[key]) for key, value in wanted.items())
    return False


class Area(NamedTuple):
    patterns: list
    at: list
    cell: list | None
    tip: str

    def matches(self, kind, arguments, seat):
        return any(
            kind in pattern["kinds"]
            and pattern.get("seat", seat) == seat
            and agrees(pattern["arguments"], arguments)
            for pattern in self.patterns
        )


class Board:
    def __init__(self, position, **options):
        self.position = position
        self.root = ElementTree.fromstring(position.to_svg(hit_areas=True, **options))
        self.areas = [
            Area(
                *(json.loads(element.get(f"data-{key}", "null")) for key in ("hit", "at", "cell")),
                element.findtext(f"{SVG}title", ""),
            )
            for element in self.root.iterfind(".//*[@data-hit]")
        ]
        self.pieces = [
            json.loads(element.get("data-piece"))
            for element in self.root.iterfind(".//*[@data-piece]")
        ]
        seats = range(position.game.players)
        self.panels = [Part(self.root.find(f"*[@aria-label='seat {seat}']")) for seat in seats]
        self.legal = {move: position.game.move_info(move) for move in position.legal_moves()}

    def selected(self, area):
        seat = self.position.current_player
        return {move for move, info in self.legal.items() if area.matches(*info, seat)}

    def matching(self, kind, arguments, seat):
        return [area for area in self.areas if area.matches(kind, arguments, seat)]
