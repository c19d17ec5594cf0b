"""A position of Lowlands as plain text."""

from itertools import zip_longest

from lowlands import _words
from lowlands.tiefland import words
from lowlands.tiefland.parts import COLUMNS, ROWS, Dike, Farm, Tile
from lowlands.tiefland.table import Table

LEGEND = "[X] building  (x) feature  ,,, pasture  B bushes  T tree  L lake"
_LEVEL = 12
_FARM_STEPS = ("site", "fence", "lift", "free_fence", "laborer")


def draw(table: Table) -> str:
    # The last lines do not scroll away, so a player's own farm and the shared state come there.
    farms = sorted(table.farms, key=lambda farm: farm.seat == table._viewer)
    return _words.paragraphs(
        [_heading(table)],
        *map(_farm, farms),
        [LEGEND],
        [_tile(tile) for tile in table.face_up_tiles],
        _dike(table.dike) + _supplies(table),
        [_words.result(table)] if table.is_terminal else [],
    )


def draw_for_mover(table: Table, *, mid_turn: bool) -> str:
    """The table with a line for each other farm or, in mid-turn, what the step depends on."""
    own, step = table.farms[table.current_player], table.turn.step
    owed = [f"{words.prompt(step)}: {words.fences_owed(table.turn.fences_owed)}"] * (step == "lift")
    if not mid_turn:
        return _words.paragraphs(
            [_heading(table)],
            [_farm_in_a_line(farm) for farm in table.farms if farm.seat != own.seat],
            [_tile(tile) for tile in table.face_up_tiles],
            [*_farm(own), LEGEND],
            _dike(table.dike) + _supplies(table) + owed,
        )
    if step in _FARM_STEPS:
        return _words.paragraphs([_heading(table), *_farm(own), *owed])
    values, market, display = _supplies(table)
    shared = {
        **dict.fromkeys(("contribute", "contribute_extra", "help", "ask"), _dike(table.dike)),
        **dict.fromkeys(("sell_sheep", "buy_sheep"), (values,)),
        "trade": (values, market),
        "draw": (display,),
    }
    farms = table.farms if step == "ask" else [own]
    return _words.paragraphs([_heading(table), *shared.get(step, ()), *map(_farm_in_a_line, farms)])


def _heading(table: Table) -> str:
    if table.is_terminal:
        return "Lowlands: the game is over"
    turn = table.turn
    who = "chance" if table.current_player < 0 else f"seat {turn.actor} to move"
    details = [turn.step]
    if turn.points and not turn.step.startswith("income"):
        details.append(f"action points {turn.points}")
    if turn.tile:
        details.append(turn.tile.name)
    if turn.cost.total:
        details.append(f"to pay {turn.cost}")
    heading = f"Lowlands, stage {table.stage}, round {table.round}, {table.phase}: {who}"
    return f"{heading} ({'; '.join(details)})".replace("_", " ")


def _levels(pieces: str) -> str:
    return " ".join(pieces[start : start + _LEVEL] for start in range(0, len(pieces), _LEVEL))


def _dike(dike: Dike) -> list[str]:
    wall = ("#" * dike.width).ljust(sum(dike.segment_widths), ".")
    if dike.segments == len(dike.segment_widths):
        yard = "the dike is finished"
    elif dike.yard:
        yard = f"{dike.yard} of {dike.yard_size} {dike.yard_resource} for the next segment"
    else:
        but = f" but {dike.yard_resource}" if dike.yard_resource else ""
        yard = f"0 of {dike.yard_size} for the next segment, any resource{but}"
    sea = ", ".join(dike.sea)
    top = f"; top of the deck: {dike.top}" if dike.top else ""
    markers = ", ".join(f"seat {marker.seat} at {marker.steps}" for marker in dike.markers)
    tokens = ", ".join(f"{token.step} {token.name}" for token in dike.progress_tokens)
    return [
        f"Flood {dike.flood:2}  {_levels('~' * dike.flood)}",
        f"Dike  {dike.width:2}  {_levels(wall)}  {'holds' if dike.holds else 'breaks'}",
        f"At sea    {f'face-down flood cards: {sea}' if sea else 'no cards'}{top}",
        f"Yard      {yard}",
        f"Track     {markers}",
        f"Tokens    {tokens.replace('_', ' ')}",
    ]


def _supplies(table: Table) -> list[str]:
    rows = (
        f"{number}:{('o' * row.sheep).ljust(row.spaces, '.')}"
        for number, row in enumerate(table.market, 1)
    )
    return [
        f"Values    dike point {table.dike_value}, sheep {table.sheep_value}",
        f"Market    {'  '.join(rows)}  (by row: o a sheep, . room for one)",
        f"Display   {table.display} (deck {table.deck_size}; discard {table.discard})",
    ]


def _tile(tile: Tile) -> str:
    terrain = f" on {' or '.join(tile.terrains)}" if tile.terrain else ""
    effects = words.summary(tile.effects)
    facts = f"level {tile.level}, {tile.vp} VP, {words.price(tile.cost, tile.coins)}{terrain}"
    return f"{tile.stack:8}  {tile.name.replace('_', ' ')} ({facts}): {effects}"


def _cell(farm: Farm, space: str) -> str:
    if tile := farm.tiles.get(space):
        return f"[{tile.name[0].upper()}]" if tile.is_building else f"({tile.name[0].lower()})"
    marks = "".join(sorted(terrain[0].upper() for terrain in farm.terrain.get(space, ())))
    return marks.center(3, "," if any(space in pasture for pasture in farm.pastures) else " ")


def _board(farm: Farm) -> list[str]:
    fences = {str(fence) for fence in farm.fences}

    def across(row: str, side: str) -> str:
        gaps = ("---" if f"{column}{row} {side}" in fences else "   " for column in COLUMNS)
        return f"  +{'+'.join(gaps)}+"

    def wall(space: str, side: str) -> str:
        return "|" if f"{space} {side}" in fences else " "

    lines = ["    " + "   ".join(COLUMNS)]
    for row in ROWS:
        cells = "".join(
            wall(column + row, "west") + _cell(farm, column + row) for column in COLUMNS
        )
        lines += [across(row, "north"), f"{row} {cells}{wall(COLUMNS[-1] + row, 'east')}"]
    return [*lines, across(ROWS[-1], "south")]


def _hand(farm: Farm) -> str:
    size = _words.counted(farm.hand_size, "card")
    known = f" (seen: {farm.known_cards})" if farm.known_cards.total else ""
    return f"hand: {size if farm.hand is None else farm.hand}{known}"


def _farm_in_a_line(farm: Farm) -> str:
    return (
        f"Seat {farm.seat}: sheep {farm.sheep} of {farm.capacity}, coins {farm.coins}, "
        f"dike points {farm.dike_points}, breaches {farm.breaches}, {_hand(farm)}"
    )


def _facts(farm: Farm) -> list[str]:
    farmers = [str(value) for value in farm.free_farmers] + [
        f"{value} on {action}" for action, values in farm.placed_farmers.items() for value in values
    ]
    tokens = f"; +2 tokens {farm.farmer_tokens}" if farm.farmer_tokens else ""
    icons = (f"{n} {icon.replace('_', ' ')}" for icon, n in farm.income._asdict().items() if n)
    return [
        f"Seat {farm.seat}" + (f", {farm.farmyard}" if farm.farmyard else ""),
        f"sheep {farm.sheep} of {farm.capacity}, coins {farm.coins}, fences {farm.fence_stock}",
        f"dike points {farm.dike_points}, breaches {farm.breaches}",
        _hand(farm),
        f"farmers: {', '.join(farmers)}{tokens}",
        f"laborers: {', '.join(farm.laborers)}",
        f"income: {', '.join(icons) or 'none'}",
        *(f"{space} {tile.name.replace('_', ' ')}" for space, tile in farm.tiles.items()),
    ]


def _farm(farm: Farm) -> list[str]:
    lines = zip_longest(_board(farm), _facts(farm), fillvalue="")
    return [f"{board:26}{fact}" for board, fact in lines]
