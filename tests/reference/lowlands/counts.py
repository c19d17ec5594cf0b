"""What `for_each` can count."""

from itertools import combinations

from .dike import dike_points
from .grid import SPACES, neighbours
from .pasture import enclosed, free_room, pastures, rooms


def most_empty_neighbours(game, farm, space):
    room = rooms(game, farm)
    spare = free_room(game, farm)
    bare = neighbours(space) - set(dict(farm.tiles))
    return max(
        size
        for size in range(len(bare) + 1)
        for left_empty in combinations(bare, size)
        if sum(room[other] for other in left_empty) <= spare
    )


def counts(game, position, seat, space):
    """Each count by its name, for the seat's tile on that space."""
    farm = position.farms[seat]
    stacks = [game.tiles[name]["stack"] for _, name in farm.tiles]
    bare = set(SPACES) - set(dict(farm.tiles))
    sizes = [len(pasture) for pasture in pastures(game, farm)]

    def showing(terrain):
        return sum(game.has_terrain(farm, other, terrain) for other in bare)

    return {
        "coins": farm.coins,
        "sheep": farm.sheep,
        "dike_points": dike_points(farm),
        "breaches": farm.breaches,
        "farmer_tokens": farm.farmer_tokens,
        "cards": sum(farm.hand),
        **farm.hand._asdict(),
        "laborers": len(farm.laborers),
        "fences": len(farm.fences),
        "pastures": len(sizes),
        "pasture_spaces": sum(sizes),
        "largest_pasture": max(sizes, default=0),
        "spare_room": free_room(game, farm),
        "tiles": len(stacks),
        "features": stacks.count("feature"),
        "buildings": len(stacks) - stacks.count("feature"),
        "sheep_buildings": stacks.count("sheep"),
        "action_buildings": stacks.count("action"),
        "unused_spaces": len(bare - enclosed(game, farm)),
        "bushes": showing("bushes"),
        "trees": showing("tree"),
        "lakes": showing("lake"),
        "neighbouring_tiles": len(neighbours(space) - bare),
        "empty_neighbours": most_empty_neighbours(game, farm, space),
        "segments": position.segments,
        "tides_held": len(position.held),
    }
