"""A position of Rising Tide as text."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from lowlands._words import paragraphs
from lowlands.rising_tide.parts import Space
from lowlands.rising_tide.table import Table
from lowlands.rising_tide.words import ENDINGS

_WIDTH = 100
_TIE = "\N{NO-BREAK SPACE}"


def _counted(counts: Mapping[str, int]) -> str:
    return ", ".join(name if n == 1 else f"{name} x{n}" for name, n in counts.items()) or "none"


def _listed(names: Iterable[str]) -> str:
    return _counted(Counter(names))


def _wrapped(line: str, indent: int = 4) -> str:
    return textwrap.fill(line, _WIDTH, subsequent_indent=" " * indent, break_on_hyphens=False)


def _status(table: Table) -> Iterator[str]:
    if table.ending is not None:
        yield f"Rising Tide, {'won' if table.ending == 'won' else 'lost'}: {ENDINGS[table.ending]}"
    else:
        step = table.step.replace("_", " ")
        left = f" ({table.actions_left} left)" if table.step == "actions" else ""
        yield f"Rising Tide, seat {table.active_seat}'s turn: {step}{left}"
        if table.question is None:
            yield f"Chance draws: {table.prompt.replace('_', ' ')}"
        else:
            yield f"Seat {table.current_player} must {table.question}"
    supply = table.supply
    yield (
        f"Sea level {table.sea_level}. Supply: water cubes {supply.water_cubes}, dikes "
        f"{supply.dikes}, ports {supply.ports}, pumping stations {supply.pumping_stations}"
    )
    goals = (f"[{'x' if goal.is_met else ' '}] {goal.name}" for goal in table.objectives)
    yield f"Objectives: {', '.join(goals)}"
    if table.structures:
        yield f"Built: {_listed(table.structures)}"
    if table.population_lost:
        yield f"Population lost: {table.population_lost}"
    if table.sandbags:
        yield "No dikes fail this turn"
    if table.shielded:
        yield f"No water flows this turn into {_listed(table.shielded)}"


def _pieces(space: Space) -> str:
    pieces = [f"@{seat}" for seat in space.pawns]
    pieces += ["port"] * space.has_port + ["pump"] * space.has_pumping_station
    return " ".join(pieces)


def _borders(space: Space) -> str:
    """Every neighbour, by what lies between."""
    groups = {
        "open": {other: 1 for other, n in space.dikes.items() if not n},
        "dikes": {other: n for other, n in space.dikes.items() if n},
        "no flow": {other: 1 for other in space.neighbours if other not in space.dikes},
    }
    return "; ".join(f"{kind}: {_counted(group)}" for kind, group in groups.items() if group)


def _map(spaces: Iterable[Space]) -> Iterator[str]:
    rows = [("space", "colour", "cubes", "pieces", "borders")]
    for space in spaces:
        cubes = "~" * space.water + "o" * space.population
        colour = space.colour or space.elevation
        rows.append((space.name, colour, cubes, _pieces(space), _borders(space)))
    widths = [max(len(row[column]) for row in rows) for column in range(4)]
    for *cells, borders in rows:
        lead = "".join(cell.ljust(width + 1) for cell, width in zip(cells, widths, strict=True))
        # A line may break only after a comma or a semicolon.
        tied = re.sub(r"(?<![,;]) ", _TIE, borders)
        yield _wrapped(lead + tied, min(len(lead), _WIDTH - 20)).replace(_TIE, " ")
    yield "(~ water, o population, @ a seat's pawn; water crosses only open borders, a pawn any)"


def _cards(table: Table) -> Iterator[str]:
    spaces = table.spaces
    for index, seat in enumerate(table.seats):
        hand = [f"{card} ({spaces[card].colour})" for card in seat.region_cards] + [*seat.events]
        yield f"Seat {index}, {seat.role or 'no role yet'}, in {seat.pawn}: {_listed(hand)}"
    deck = table.player_deck
    piles = " ".join(f"{pile.cards}{'*' * pile.storm}" for pile in deck.piles) or "none"
    yield f"Player deck: {deck.size} cards; piles from the top (* has its Storm): {piles}"
    if deck.revealed:
        yield f"Revealed on top of them: {', '.join(deck.revealed)}"
    yield f"Player discards: {_listed(table.player_discards)}"
    layers = table.dike_failure_deck
    yield f"Dike Failure deck, layers from the top: {' '.join(str(len(x)) for x in layers)}"
    if len(layers) > 1:
        yield f"Its top layer: {_listed(layers[0])}"
    yield f"Dike Failure discards: {_listed(table.dike_failure_discards)}"


def draw(table: Table) -> str:
    """The turn, the map and the cards."""
    return _drawn(table, table.spaces.values())


def draw_around_pawn(table: Table) -> str:
    """With only the mover's region and its neighbours on the map."""
    spaces = table.spaces
    here = spaces[table.seats[table.current_player].pawn]
    return _drawn(table, [here, *(spaces[name] for name in here.neighbours)])


def _drawn(table: Table, spaces: Iterable[Space]) -> str:
    return paragraphs(map(_wrapped, _status(table)), _map(spaces), map(_wrapped, _cards(table)))
