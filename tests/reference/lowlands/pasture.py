"""Enclosure, which tile effects work, and room for sheep."""

from dataclasses import replace

from .grid import BORDERS, SPACES, neighbours


def pastures(game, farm):
    """The set of pastures, each a frozenset of spaces."""
    buildings = game.buildings(farm)
    unseen = set(SPACES) - buildings
    found = set()
    while unseen:
        group = [unseen.pop()]
        closed = True
        for space in group:
            for between, other in BORDERS[space]:
                if between in farm.fences:
                    continue
                if other is None:
                    closed = False
                elif other in unseen:
                    unseen.remove(other)
                    group.append(other)
        if closed:
            found.add(frozenset(group))
    return found


def enclosed(game, farm):
    """The spaces that lie in a pasture."""
    return set().union(*pastures(game, farm))


def is_inside(game, farm, space):
    """Whether the tile on the space is in a pasture. A building is if a feature there would be."""
    others = frozenset(tile for tile in farm.tiles if tile[0] != space)
    return space in enclosed(game, replace(farm, tiles=others))


def works(effect, inside):
    return effect.get("where") in (None, "inside" if inside else "outside")


def printed(game, farm, kind):
    """(space, effect) for each of the farm's effects of that kind, working or not."""
    return [
        (space, effect)
        for space, name in farm.tiles
        for effect in game.effects[name]
        if effect["kind"] == kind
    ]


def working(game, farm, kind):
    """(space, effect) for each of the farm's effects of that kind that works where it lies."""
    return [
        (space, effect)
        for space, effect in printed(game, farm, kind)
        if "where" not in effect or works(effect, is_inside(game, farm, space))
    ]


def total(game, farm, kind):
    return sum(effect["amount"] for _, effect in working(game, farm, kind))


def room(game, farm, space, inside):
    """How many sheep the space houses if it is, or is not, inside a pasture."""
    if space in dict(farm.tiles):
        stables = printed(game, farm, "house_sheep")
        return sum(e["amount"] for at, e in stables if at == space and works(e, inside))
    if not inside:
        return 0
    feed = printed(game, farm, "neighbours_house")
    from_neighbours = sum(effect["amount"] for at, effect in feed if at in neighbours(space))
    return 1 + from_neighbours + total(game, farm, "pastures_house")


def rooms(game, farm):
    """The room on each space as the fences stand."""
    inside = enclosed(game, farm)
    return {space: room(game, farm, space, space in inside) for space in SPACES}


def capacity(game, farm):
    return sum(rooms(game, farm).values())


def free_room(game, farm):
    return capacity(game, farm) - farm.sheep


def gain_sheep(game, position, step):
    spare = free_room(game, position.farms[step.seat])
    return position.gain(step.seat, sheep=min(step.amount, spare))
