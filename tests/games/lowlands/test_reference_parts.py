"""Tiles that are put together from parts, in whole games against the independent reference."""

import copy
from functools import cache

import pytest

from games.lowlands import parts, played
from games.lowlands.sets import standard, tile
from reference import lowlands as reference


@cache
def rare_parts():
    """Half a game with what random play seldom brings about, such as tiles in a pasture."""
    either_side = [
        {"kind": "gain_coins", "amount": amount, "when": "upkeep", "where": where}
        for amount, where in [(1, "inside"), (2, "outside")]
    ]
    effects = {
        "bench": [*either_side, {"kind": "hand_limit", "amount": 20}],
        "orchard": [*either_side, {"kind": "farmer_token", "when": "high_tide"}],
        "inn": [{"kind": "house_sheep", "amount": 20}],
        "shearer": [
            {"kind": "take_action", "action": "market", "amount": 1, "when": when}
            for when in ("upkeep", "high_tide", "surge")
        ],
        "pet_shop": [
            {"kind": "draw_cards", "amount": 3, "when": "high_tide"},
            {"kind": "gain_vp", "amount": 1, "for_each": "breaches"},
            {"kind": "gain_vp", "amount": 1, "for_each": "farmer_tokens"},
        ],
    }
    components = standard()
    components["player"]["hand_limit"] = 2
    for name in effects:
        tile(components, name)["effects"] = effects[name]
    tiles = dict(zip(["c2", "b4", "a1", "a2", "a3"], effects, strict=True))
    farm = {"tiles": tiles, "sheep": 3, "breaches": 2}
    lockstep, node, position = played.entered(farm, components=components, round=4)
    return lockstep.play_out(node, position)


@cache
def last_turns():
    """The end of a game, with breaches, and a flock too large to be sold before it breeds."""
    components = standard()
    tile(components, "inn")["effects"] = [
        {"kind": "house_sheep", "amount": 20},
        {"kind": "extra_lambs", "amount": 1},
        {"kind": "discard_breaches", "amount": 20},
    ]
    late = {"placed_farmers": {"draw": [3, 4]}}
    farm = {**late, "tiles": {"a1": "inn"}, "sheep": 9, "breaches": 2}
    lockstep, node, position = played.entered(farm, late, components=components, round=6)
    return lockstep.play_out(node, position)


def locksteps():
    return [last_turns(), rare_parts(), *map(played.parts_lockstep, played.PARTS_SEEDS)]


def gains(locksteps):
    """(tile, effect, whether it came to anything) for each gain of a compared outcome."""
    return [
        (lockstep.rules.tiles[name], dict(effect), is_something)
        for lockstep in locksteps
        for name, effect, is_something in lockstep.gains
    ]


def combinations_among(gains):
    return {
        (effect["kind"], key, effect[key])
        for _, effect, is_something in gains
        for key in ("when", "for_each", "action")
        if is_something and key in effect
    }


def test_every_part_of_a_gain_occurs():
    occurred = combinations_among(gains(locksteps()))
    assert {kind for kind, *_ in occurred} == {kind for kind, *_ in parts.COMBINATIONS}
    assert {entry[1:] for entry in occurred} == {entry[1:] for entry in parts.COMBINATIONS}


def test_inside_and_outside_both_hold_and_fail_for_features_and_buildings():
    occurred = {
        (tile["stack"] == "feature", effect["where"], is_something)
        for tile, effect, is_something in gains(locksteps())
        if "where" in effect and "for_each" not in effect
    }
    assert len(occurred) == 8, occurred


def test_decisions_occur_in_every_occasion():
    turns = [node.table["turn"] for lockstep in locksteps() for node, _ in lockstep.history]
    occasions = {
        turn.get("occasion") for turn in turns if turn["step"] == "reward" and turn["tile"]
    }
    assert occasions == {None, "upkeep", "high_tide", "storm_surge"}


def without_kind(kind):
    return lambda tile: {
        "effects": [{"kind": "note"} if e["kind"] == kind else e for e in tile["effects"]]
    }


def without_key(key, kinds):
    def plain(effect):
        return {k: v for k, v in effect.items() if k != key or effect["kind"] not in kinds}

    return lambda tile: {"effects": list(map(plain, tile["effects"]))}


def first_terrain(tile):
    return {} if isinstance(tile["terrain"], str) else {"terrain": tile["terrain"][0]}


OMISSIONS = {
    **{kind: without_kind(kind) for kind in parts.LASTING},
    "where on a lasting effect": without_key("where", parts.LASTING),
    "per": without_key("per", parts.COUNTED),
    "a third effect": lambda tile: {"effects": tile["effects"][:2]},
    "a cost in coins": lambda tile: {
        "cost": {k: n for k, n in tile["cost"].items() if k != "coins"}
    },
    "a second terrain": first_terrain,
    "negative VP": lambda tile: {"vp": max(0, tile["vp"])},
}


# To save time, a part is looked for only at these decisions. The default is placing a farmer.
SHOWS_AT = {
    **dict.fromkeys(["workshop", "dike_after_building"], ("build", "dike", "help")),
    **dict.fromkeys(["sale_bonus", "buy_discount"], ("market", "upkeep_buy_sheep")),
    **dict.fromkeys(["a cost in coins", "a second terrain"], ("build",)),
    **dict.fromkeys(
        [
            "upkeep_sell_sheep",
            "upkeep_buy_sheep",
            "extra_lambs",
            "hand_limit",
            "discard_breaches",
            "per",
        ],
        ("the last of a phase",),
    ),
    "fence_discount": ("fences",),
}


def notices(lockstep, omit, shows_at):
    """Whether the game goes wrong once the reference's tiles have lost a part."""
    real = lockstep.rules
    tiles = [{**tile, **omit(tile)} for tile in real.components["tiles"]]
    changed = {tile["name"] for tile in tiles if tile != real.tiles[tile["name"]]}
    blind = copy.copy(lockstep)
    blind.rules = reference.Game(
        {**real.components, "tiles": tiles},
        real.players,
        real.first_game,
        real.draw,
        lockstep.game.rules_version,
    )
    following = [position for _, position in lockstep.history[1:]] + [lockstep.last]
    for number, (node, position) in enumerate(lockstep.history):
        is_last = following[number].phase != position.phase
        is_due = position.pending[0].kind in shows_at or (
            is_last and "the last of a phase" in shows_at
        )
        if is_due and any(
            name in changed for farm in following[number].farms for _, name in farm.tiles
        ):
            try:
                blind.compare_derived(node, position)
                blind.compare(node, position, number)
            except AssertionError:
                return True
    return False


@pytest.mark.parametrize("part", OMISSIONS)
def test_every_other_part_makes_a_difference(part):
    shows_at = SHOWS_AT.get(part, ["place_farmer"])
    assert any(notices(lockstep, OMISSIONS[part], shows_at) for lockstep in locksteps())


def test_a_reference_that_has_lost_nothing_notices_nothing():
    def remark(tile):
        return {"note": "Every tile counts as changed."}

    assert not notices(played.parts_lockstep(0), remark, ["place_farmer", "the last of a phase"])


def test_expand_turn_agrees_where_gains_wait():
    compared = set()
    for lockstep in locksteps():
        for node, position in lockstep.history:
            occasion = node.table["turn"].get("occasion")
            if (position.waiting or occasion) and played.is_small(node, limit=20):
                lockstep.compare_turn(node, position)
                compared.add(occasion)
    assert compared == {None, "upkeep", "high_tide", "storm_surge"}


def test_a_farmyard_with_its_own_pasture_is_dealt():
    games = map(played.parts_lockstep, played.PARTS_SEEDS)
    starts = {farm.fences for lockstep in games for farm in lockstep.history[0][1].farms}
    assert len(starts) > 1


def test_counts_stop_at_their_ceilings():
    components = standard()
    tile(components, "inn")["effects"] = [
        {"kind": "gain_coins", "amount": 20, "when": "any_action"},
        {"kind": "farmer_token", "when": "any_action"},
        {"kind": "dike_steps", "amount": 2, "when": "any_action"},
    ]
    tile(components, "bench")["effects"] = [
        {"kind": kind, "amount": 20, "for_each": "coins", "when": "surge"}
        for kind in ("gain_vp", "gain_sheep", "dike_steps")
    ]
    rich = {"coins": 29_990, "farmer_tokens": 255, "dike_steps": 252}
    lockstep, node, position = played.entered(
        {**rich, "tiles": {"a1": "inn", "a2": "bench"}},
        {"breaches": 250},
        components=components,
        round=6,
    )
    farm = lockstep.play_out(node, position).last.farms[0]
    assert (farm.surge_vp, farm.sheep, farm.dike_steps) == (30_000, 255, 255)


@pytest.mark.soak
def test_every_combination_occurs_and_agrees():
    """Each set is made of the combinations that have yet to occur, while there are any."""
    missing = parts.COMBINATIONS
    for seed in range(100, 180):
        lockstep = played.lockstep_with(seed, missing or parts.COMBINATIONS)
        occurred = combinations_among(gains([lockstep]))
        missing = [combination for combination in missing if combination not in occurred]
    assert missing == []
