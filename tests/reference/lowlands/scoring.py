"""The storm surge, the scorepad and the tie-breaks."""

from itertools import combinations

from .dike import dike_holds, dike_points, move_marker
from .grid import neighbours
from .pasture import free_room, pastures, rooms, total, working


def per(game, farm, kind, count):
    """What the farm's "amount for every per" effects of that kind make of a count."""
    return sum(e["amount"] * (count // e["per"]) for _, e in working(game, farm, kind))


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


def surge_vp(game, farm):
    features = len(farm.tiles) - len(game.buildings(farm))
    return (
        per(game, farm, "vp_per_coins", farm.coins)
        + total(game, farm, "vp_per_pasture") * len(pastures(game, farm))
        + total(game, farm, "vp_per_feature") * features
        + sum(
            effect["amount"] * most_empty_neighbours(game, farm, space)
            for space, effect in working(game, farm, "vp_per_empty_neighbour")
        )
    )


def storm_surge(game, position):
    for seat in position.turn_order:
        farm = position.farms[seat]
        lambs = per(game, farm, "sheep_per_sheep", farm.sheep)
        position = position.gain(seat, surge_vp=surge_vp(game, farm), sheep=lambs)
        steps = per(game, farm, "steps_per_dike_points", dike_points(farm))
        position = move_marker(position, seat, steps)
        if farm.breaches <= total(game, farm, "discard_breaches"):
            position = position.with_farm(seat, breaches=0)
    for seat, farm in enumerate(position.farms):
        owed = 0 if dike_holds(game, position) else farm.breaches
        lost = min(owed, farm.sheep)
        fine = (owed - lost) * game.value(position, "sheep")
        position = position.gain(seat, sheep=-lost, coins=-fine, breaches=-farm.breaches)
    return position


def score_sheet(game, position, seat):
    """The scorepad's rows for one seat, as things stand."""
    farm = position.farms[seat]
    return {
        "surge_tiles": farm.surge_vp,
        "dike_points": dike_points(farm) * game.value(position, "dike"),
        "sheep": farm.sheep * game.value(position, "sheep"),
        "tiles": sum(game.tiles[name]["vp"] for _, name in farm.tiles),
        "coins": farm.coins,
        "cards": sum(farm.hand) // 2,
    }


def ranking(game, position):
    """The seats from the winner down. The sort is stable, so ties stay in dike order."""
    return sorted(
        position.dike_order, key=lambda seat: -sum(score_sheet(game, position, seat).values())
    )
