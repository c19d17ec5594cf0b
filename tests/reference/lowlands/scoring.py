"""The storm surge, the scorepad and the tie-breaks."""

from collections import Counter

from .dike import dike_holds, dike_points, move_marker
from .gains import is_scored, size
from .pasture import total


def scored(game, position, seat):
    """The sum of the seat's gains of each kind in the surge's scoring."""
    sums = Counter()
    for _, name in position.farms[seat].tiles:
        for effect in filter(is_scored, game.effects[name]):
            sums[effect["kind"]] += size(game, position, seat, name, effect)
    return sums


def storm_surge(game, position, step):
    """The scoring of the tiles and the last check of the dike."""
    before = position
    for seat in before.turn_order:
        farm, sums = before.farms[seat], scored(game, before, seat)
        position = position.gain(
            seat, surge_vp=sums["gain_vp"], coins=sums["gain_coins"], sheep=sums["gain_sheep"]
        )
        position = move_marker(position, seat, sums["dike_steps"])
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
