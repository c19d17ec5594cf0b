"""The picture of Rising Tide: the map, and beside it the objectives, hands and decks."""

from collections import Counter
from collections.abc import Mapping, Sequence

from lowlands._second_person import possessive
from lowlands._words import counted
from lowlands.pictures import Box, Icon, Pattern, Point, Sheet, icons
from lowlands.pictures.lettering import measure, words
from lowlands.pictures.palette import MUTED, WELL
from lowlands.pictures.sheet import GAP, MARGIN, TOP, Item
from lowlands.rising_tide.parts import Objective
from lowlands.rising_tide.picture import art
from lowlands.rising_tide.picture.country import draw_country, naming_seat
from lowlands.rising_tide.picture.outlines import HEIGHT, WIDTH
from lowlands.rising_tide.table import Table
from lowlands.rising_tide.words import ENDINGS

_SIDE = 320
_CARD = 21


def draw(sheet: Sheet, table: Table) -> Point:
    width = 2 * MARGIN + WIDTH + GAP + _SIDE
    colours = table._components["map"]["colours"]
    suits = dict(zip(colours, art.SUITS, strict=False))
    spaces = table.spaces.values()
    cards = {space.name: suits[space.colour] for space in spaces if space.colour}
    sheet.heading(width, _status(table, sheet.names), _task(table))
    with sheet.group("map", MARGIN, TOP):
        draw_country(sheet, table, suits)
    x, seats = MARGIN + WIDTH + GAP, table.game.players
    _objectives(sheet, table, suits, Box(x, TOP, _SIDE, 106))
    hand = min(134, 540 / seats)
    for seat in range(seats):
        _seat(sheet, table, seat, cards, Box(x, TOP + 116 + seat * hand, _SIDE, hand - 8))
    top = TOP + 118 + seats * hand
    _player_deck(sheet, table, Box(x, top, _SIDE, 100))
    _dike_failures(sheet, table, cards, Box(x, top + 110, _SIDE, TOP + HEIGHT - top - 110))
    _key(sheet, table, Box(MARGIN, TOP + HEIGHT + 12, width - 2 * MARGIN, 18))
    return width, TOP + HEIGHT + 42


def _status(table: Table, names: Sequence[str]) -> str:
    if table.step in ("setup", "over"):
        return words(table.step) if table.step == "setup" else "Game over"
    parts = [f"{possessive(names[table.active_seat])} turn", words(table.step)]
    if table.step == "actions":
        parts[1] = f"{counted(table.actions_left, 'action')} left"
    if table.storms_pending:
        parts.append(f"{counted(table.storms_pending, 'Storm')} to come")
    if table.sandbags:
        parts.append("no dikes fail")
    return " · ".join(parts)


def _task(table: Table) -> str:
    if table.ending:
        return words(ENDINGS[table.ending])
    return words(table.question or f"next {table.prompt}")


def _objectives(sheet: Sheet, table: Table, suits: Mapping[str, art.Suit], box: Box) -> None:
    objectives = table.objectives
    met = sum(objective.is_met for objective in objectives)
    with sheet.panel("Objectives", box, f"{met} of {len(objectives)} met") as inner:
        cells = inner.grid(2, max(2, -(-len(objectives) // 2)), 3)
        for cell, objective in zip(cells, objectives, strict=False):
            suit, y = suits[objective.colour], cell.centre[1]
            with sheet.group(tip=objective.name):
                _objective_area(sheet, table, objective.name, cell)
                _card(sheet, cell, suit.tint, suit.symbol, objective.name, 20)
                if not objective.is_met and (progress := _progress(table, objective)):
                    sheet.text(progress, cell.right - 3, y, 10.5, anchor="end", bold=True, room=20)
                else:
                    sheet.icon(icons.TICK if objective.is_met else art.OPEN, cell.right - 10, y, 14)


def _objective_area(sheet: Sheet, table: Table, name: str, cell: Box) -> None:
    """An objective that asks for a structure stands for the structure."""
    card = next(card for card in table._components["objectives"] if card["name"] == name)
    tip = sheet.about("objectives", name)
    if structure := card.get("structure"):
        tip += "\n" + sheet.about("structures", structure).removeprefix(f"{name}\n")
    sheet.area(cell, *[Pattern("construct", {"structure": structure})] * bool(structure), tip=tip)


def _progress(table: Table, objective: Objective) -> str:
    """Such as 4/9, for an objective that counts pieces."""
    cards = table._components["objectives"]
    card = next(card for card in cards if card["name"] == objective.name)
    if card["kind"] == "population":
        count = sum(table.population.get(region, 0) for region in card["regions"])
    elif card["kind"] in ("ports", "pumping_stations"):
        spaces = table.spaces
        places = table.ports if card["kind"] == "ports" else table.pumping_stations
        count = sum(spaces[place].colour == objective.colour for place in places)
    else:
        return ""
    return f"{count}/{card['count']}"


def _card(sheet: Sheet, box: Box, tint: str, symbol: Icon, name: str, spare: float = 0) -> None:
    size, y = min(11.5, box.height * 0.8), box.centre[1]
    sheet.rect(box, tint, radius=3)
    sheet.icon(symbol, box.x + 8, y, size - 1)
    label = Box(box.x + 16, box.y, box.width - 19 - spare, box.height)
    if measure(name, size) > 1.5 * label.width and box.height >= 18:
        # A very long name takes two lines.
        size = min(size, box.height / 2.4)
    sheet.paragraph(name, label, size, anchor="start")


def _cards(
    sheet: Sheet, names: Sequence[str], suits: Mapping[str, art.Suit], box: Box
) -> dict[str, Box]:
    """Cards in as few columns as hold them, with two alike as one. Returns their places."""
    counts = Counter(names)
    columns = 2 if len(counts) <= 2 * (box.height // 15) else 3
    rows = -(-len(counts) // columns)
    box = box._replace(height=min(box.height, rows * _CARD - 2))
    places = dict(zip(counts, box.grid(columns, rows, 2), strict=False))
    for name, cell in places.items():
        count = counts[name]
        tint, symbol = suits.get(name) or (WELL, art.STORM if name == "Storm" else art.EVENT)
        with sheet.group(tip=name):
            _card(sheet, cell, tint, symbol, name, 16 * (count > 1))
            if count > 1:
                sheet.text(
                    f"\u00d7{count}", cell.right - 3, cell.centre[1], 11, anchor="end", bold=True
                )
    return places


def _seat(sheet: Sheet, table: Table, index: int, suits: Mapping[str, art.Suit], box: Box) -> None:
    seat = table.seats[index]
    with sheet.seat_panel(index, box, [(None, seat.role or "")]) as inner:
        places = _cards(
            sheet, seat.hand, suits, Box(inner.x, inner.y - 4, inner.width, inner.height + 6)
        )
    sheet.area(box._replace(height=34), naming_seat(index), tip=sheet.about("roles", seat.role))
    for name, cell in places.items():
        sheet.area(
            cell.inset(-1),
            Pattern("play discard", {"card": name}, index),
            # An exchange has one seat choose from the hand of another.
            Pattern("card", {"card": name}),
            Pattern("gets", {"cards": name}, index),
            tip=sheet.about("events", name) if name in seat.events else name,
        )


def _player_deck(sheet: Sheet, table: Table, box: Box) -> None:
    deck = table.player_deck
    note = f"{counted(deck.size, 'card')} · {counted(deck.storms, 'Storm')}"
    with sheet.panel("Player deck", box, note) as inner:
        for cell, pile in zip(inner._replace(height=26).grid(8, gap=3), deck.piles, strict=False):
            sheet.rect(cell, WELL, radius=3)
            items = [(art.STORM if pile.storm else None, str(pile.cards))]
            sheet.tally(items, Box(cell.x + 1, cell.y + 6, cell.width - 3, 14), 12, anchor="middle")
        below = Box(inner.x, inner.y + 32, inner.width, 30)
        if deck.revealed:
            sheet.paragraph(f"On top: {', '.join(deck.revealed)}", below, anchor="start")
        elif deck.piles:
            sheet.paragraph("Its piles, from the top down", below, fill=MUTED, anchor="start")


def _dike_failures(sheet: Sheet, table: Table, suits: Mapping[str, art.Suit], box: Box) -> None:
    """The discards, and the restacked cards that come next."""
    layers = table.dike_failure_deck
    sizes = " + ".join(str(len(layer)) for layer in layers) or "0"
    lists = {"Discarded": table.dike_failure_discards}
    if len(layers) > 1:
        lists = {"On top, in any order": layers[0], **lists}
    with sheet.panel("Dike Failure deck", box, f"{sizes} cards") as inner:
        weights = [len(set(names)) + 3 for names in lists.values()]
        y = inner.y
        for (title, names), weight in zip(lists.items(), weights, strict=True):
            height = min(inner.height * weight / sum(weights), _CARD * (weight // 2) + 4)
            with sheet.group(title):
                sheet.text(title if names else f"{title}: none", inner.x, y + 6, 11, MUTED)
                _cards(sheet, names, suits, Box(inner.x, y + 15, inner.width, height - 17))
            y += height


def _key(sheet: Sheet, table: Table, box: Box) -> None:
    supply = table.supply
    items: list[Item] = [
        (art.WATER, f"Water ({supply.water_cubes} in supply)"),
        (art.DIKE, f"Dike ({supply.dikes})"),
        (art.NO_DIKE, "Empty dike location"),
        (art.PORT, f"Port ({supply.ports})"),
        (art.PUMP, f"Pumping station ({supply.pumping_stations})"),
        (art.HILLS, "High region"),
        (art.SITE, "Site of a structure"),
        (art.STRUCTURE, "Built"),
    ]
    if table.population or table.population_lost:
        limit = table._components["rules"]["population_loss_limit"]
        lost = f"lost {table.population_lost} of {limit}"
        items.append((art.POPULATION, f"Population ({supply.population_cubes}; {lost})"))
    if table.shielded:
        items.append((art.SHIELDED, "No water flows in"))
    with sheet.group("key"):
        places = dict(zip((icon for icon, _ in items), sheet.tally(items, box), strict=True))
    for icon, building in ((art.PORT, "port"), (art.PUMP, "pumping station")):
        sheet.area(places[icon].inset(-4), Pattern("build", {"building": building}))
    if art.POPULATION in places:
        sheet.area(places[art.POPULATION].inset(-4), Pattern("populate"))
