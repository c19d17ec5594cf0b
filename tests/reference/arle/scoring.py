"""The Scoring Pad and the winner."""

from itertools import product

from .animals import herd_of
from .barn import large_vehicles
from .components import TRACK_GOODS, named, reached
from .position import Phase
from .tools import tool_step


def _goods_track(c, farm):
    track = c["goods_track"]

    def points(indicators):
        return sum(reached(track["point_spaces"], space) for space in indicators)

    splits = product(range(track["length"] + 1), repeat=track["food_indicators"])
    food = max(points(split) for split in splits if sum(split) == farm.goods["food"])
    others = points(farm.goods[good] for good in TRACK_GOODS if good != "food")
    return (food + others) * (track["depot_factor"] if "depot" in farm.tiles else 1)


def _equipment(c, farm):
    points = sum(named(c["equipment"], piece.kind)["points"] for piece in farm.barn)
    return points + (0 if large_vehicles(c, farm) else c["scoring"]["no_large_vehicle"])


def _home_board(c, farm):
    return (
        sum(named(c["buildings"], name)["points"] for name in farm.buildings)
        + sum(named(c["tiles"], kind)["points"] * n for kind, n in farm.tiles.items())
        + sum(named(c["moors"], moor.kind)["points"] for moor in farm.moors)
        + c["dikes"]["points"][farm.dikes]
    )


def score_sheet(c, farm):
    scoring = c["scoring"]
    herds = zip(sorted(herd_of(farm)), scoring["animals"], strict=True)
    return {
        "goods": sum(c["goods_points"].get(good, 0) * n for good, n in farm.goods.items()),
        "equipment": _equipment(c, farm),
        "travel": scoring["travel"][farm.travel],
        "tools": sum(tool["points"][tool_step(farm, tool)] for tool in c["tools"]),
        "goods_track": _goods_track(c, farm),
        "home_board": _home_board(c, farm),
        "animals": sum(n * points for n, points in herds),
        "bottlenecks": scoring["bottleneck"] * farm.bottlenecks,
    }


def score(c, farm):
    return float(sum(score_sheet(c, farm).values()))


def returns(c, position):
    """1 for the winner, or for a solo player who reaches the target; 0 until the game is over."""
    seats = range(len(position.farms))
    if position.phase != Phase.OVER:
        return tuple(0.0 for _ in seats)
    scores = [score(c, farm) for farm in position.farms]
    if len(seats) == 1:
        return (float(scores[0] >= c["scoring"]["solo_target"]),)
    winner = max(seats, key=lambda seat: (scores[seat], seat == position.next_starting_player))
    return tuple(float(seat == winner) for seat in seats)
