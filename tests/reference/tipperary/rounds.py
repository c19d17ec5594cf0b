"""Setup, the order of turns, the end of a round and the end of the game."""

from collections.abc import Sequence
from dataclasses import replace

from .chance import Draw, take
from .components import Components, full_bag, full_bonus_pile, hometown_display, last_round
from .position import Phase, Player, Position
from .sheep import largest_flock, marker_holder

AREAS = 5


def new_game(
    components: Components,
    players: int,
    draw: Draw,
    hometowns: Sequence[str] = (),
    rules_version: int = 2,
) -> Position:
    if not 2 <= players <= 5:
        raise ValueError(f"Tipperary is for 2 to 5 players, not {players}")
    position = Position(
        players=[],
        areas=[[]] * AREAS,
        bag=full_bag(components),
        bonus_pile=full_bonus_pile(components),
        sheep_supply=components["supply"]["wooden_sheep"],
        tower_supply=components["supply"]["towers"],
        rules_version=rules_version,
    )
    position = refill(components, position, draw)
    names = [town["name"] for town in components["hometowns"]]
    seated: list[Player] = []
    for seat in range(players):
        if not position.hometowns_are_dealt:
            town = seat
        elif hometowns:
            town = names.index(hometowns[seat])
        else:
            taken = [names[player.hometown] for player in seated]
            town = names.index(draw("hometown", seat, {n: 1 for n in names if n not in taken}))
        side = draw("side", seat, {"front": 1, "back": 1})
        seated.append(Player(hometown_display(components, town, side), town, side))
    return spin(replace(position, players=seated), draw)


def refill(components: Components, position: Position, draw: Draw) -> Position:
    areas = [list(area) for area in position.areas]
    bag = position.bag
    for area in areas:
        while len(area) < 2:
            tile, bag = take(draw, "bag", full_bag(components), bag)
            area.append(tile)
    return replace(position, areas=areas, bag=bag)


def spin(position: Position, draw: Draw) -> Position:
    stop = draw("wheel", position.round - 1, dict.fromkeys(range(AREAS), 1))
    return replace(position, wheel=stop)


def own_area(components: Components, position: Position) -> int:
    """The area to which the deciding player's coat of arms points."""
    offset: int = components["hometowns"][position.player.hometown]["wheel_offset"]
    return (position.wheel + offset) % AREAS


def offered_tiles(components: Components, position: Position) -> Sequence[str]:
    return position.areas[own_area(components, position)]


def turn_order(position: Position) -> list[int]:
    seats = list(range(len(position.players)))
    return seats[position.bag_holder :] + seats[: position.bag_holder]


def later_seats(position: Position) -> list[int]:
    assert position.seat is not None
    order = turn_order(position)
    return order[order.index(position.seat) + 1 :]


def end_turn(components: Components, position: Position, draw: Draw) -> Position:
    if waiting := later_seats(position):
        return replace(position, phase=Phase.TILE, seat=waiting[0])
    position = sheep_phase(position)
    if position.round == last_round(components, len(position.players)):
        return offer_towers(position, turn_order(position))
    holder = turn_order(position)[1]
    position = replace(
        position, round=position.round + 1, bag_holder=holder, seat=holder, phase=Phase.TILE
    )
    return spin(refill(components, position, draw), draw)


def sheep_phase(position: Position) -> Position:
    sizes = [largest_flock(player.display) for player in position.players]
    return replace(position, marker_holder=marker_holder(sizes, position.marker_holder))


def offer_towers(position: Position, seats: Sequence[int]) -> Position:
    """Ask the first of `seats` that has a tower; if none has, the game is over."""
    for seat in seats:
        if position.players[seat].towers:
            return replace(position, phase=Phase.TOWER, seat=seat)
    return replace(position, phase=Phase.OVER, seat=None)
