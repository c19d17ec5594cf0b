"""Scrambled sets whose tiles are put together from every part of docs/games/lowlands-tiles.md."""

import random
from itertools import product

import lowlands
from games.lowlands.sets import ACTIONS, RESOURCES, scrambled

COUNTED = ["gain_coins", "draw_cards", "gain_resource", "gain_sheep", "dike_steps", "free_fences"]
TIMINGS = [
    "at_once", "feature_built", "building_built", "tile_built", "any_action", "upkeep",
    "dike_holds", "dike_breaks", "high_tide", "surge", *(f"{action}_action" for action in ACTIONS),
]  # fmt: skip
COUNTS = [
    "coins", "sheep", "dike_points", "breaches", "farmer_tokens", "cards", *RESOURCES, "laborers",
    "fences", "pastures", "pasture_spaces", "largest_pasture", "spare_room", "tiles", "features",
    "buildings", "sheep_buildings", "action_buildings", "unused_spaces", "bushes", "trees", "lakes",
    "neighbouring_tiles", "empty_neighbours", "segments", "tides_held",
]  # fmt: skip
SHORT_FORMS = [
    "vp_per_coins", "vp_per_pasture", "vp_per_feature", "vp_per_empty_neighbour",
    "steps_per_dike_points", "sheep_per_sheep",
]  # fmt: skip
WITHOUT_WHERE = ["workshop", "fence_discount", "neighbours_house", "pastures_house", "note"]
LASTING = [
    "extra_point", "fee_discount", "dike_after_building", "sale_bonus", "buy_discount",
    "upkeep_sell_sheep", "upkeep_buy_sheep", "extra_lambs", "income", "hand_limit", "house_sheep",
    "discard_breaches", *WITHOUT_WHERE[:-1],
]  # fmt: skip
TOKEN_GAINS = [*(kind for kind in COUNTED if kind != "dike_steps"), "laborer", "farmer_token"]
# Each kind of gain with each timing, count and action that it may have.
COMBINATIONS = [
    *product([*COUNTED, "laborer", "farmer_token", "take_action"], ["when"], TIMINGS),
    *product([*COUNTED, "gain_vp"], ["for_each"], COUNTS),
    *product(["take_action"], ["action"], ACTIONS),
    ("gain_vp", "when", "surge"),
    ("build_feature", "when", "at_once"),
]
LARGE_COUNTS = {"coins", "fences", "unused_spaces", "cards"}
PASTURES = [["a1", "b1"], ["e3", "e4"], ["b2", "b3"], ["c4", "d4"]]


def random_effect(rng, kind, **parts):
    effect = {"kind": kind}
    if kind not in ("laborer", "farmer_token", "extra_point", "workshop", "income", "note"):
        effect["amount"] = rng.choice([1, 1, 2] if kind != "discard_breaches" else [1, 3, 9])
    if kind in ("upkeep_sell_sheep", "upkeep_buy_sheep", "take_action", "build_feature"):
        effect["amount"] = rng.randint(0 if kind.startswith("upkeep") else 1, 3)
    if kind == "gain_vp":
        effect["amount"] *= rng.choice([1, -1])
    choices = {
        "action": (["take_action", "extra_point"], ACTIONS),
        "resource": (["gain_resource", "workshop"], RESOURCES),
        "icon": (["income"], ["card", "coin", "card_or_coin"]),
        "text": (["note"], ["Something that no part can say."]),
        "per": (["vp_per_coins", "steps_per_dike_points", "sheep_per_sheep"], [2, 3]),
    }
    effect |= {key: rng.choice(values) for key, (kinds, values) in choices.items() if kind in kinds}
    if "for_each" in parts and (parts["for_each"] in LARGE_COUNTS or rng.random() < 0.15):
        effect["per"] = rng.randint(2, 5)
    return effect | parts


def combined(rng, kind, key, value):
    """A gain with that part, and whichever others chance adds."""
    parts = {}
    if kind not in ("gain_vp", "build_feature"):
        parts["when"] = rng.choice(TIMINGS)
    if kind in COUNTED and rng.random() < 0.2:
        parts["for_each"] = rng.choice(COUNTS)
    return random_effect(rng, kind, **parts | {key: value})


def random_tile(rng, name, effects):
    has_builder = any(effect["kind"] == "build_feature" for effect in effects)
    stack = rng.choice(["sheep", "action", "storm"] + ["feature"] * (0 if has_builder else 4))
    for effect in effects:
        if effect["kind"] == "house_sheep":
            effect |= {"where": "inside"} if stack == "feature" and rng.random() < 0.5 else {}
        elif effect["kind"] not in WITHOUT_WHERE and rng.random() < 0.3:
            effect["where"] = rng.choice(["inside", "outside"])
    cost = {key: rng.randint(1, 2) for key in [*RESOURCES, "coins"] if rng.random() < 0.2}
    terrains = ["bushes", "tree", "lake"]
    return {
        "name": name,
        "stack": stack,
        "level": rng.randint(0, 2),
        "cost": cost,
        "terrain": rng.choice(["any", rng.choice(terrains), rng.sample(terrains, 2)]),
        "vp": rng.randint(-3, 3),
        "effects": effects,
    }


def effects_of(seed, rng, wanted):
    """Seeds in a row take their turns at the combinations, so that all come round evenly."""
    order = random.Random(0).sample(wanted, len(wanted))
    share = [order[(48 * seed + index) % len(order)] for index in range(48)]
    effects = [combined(rng, *combination) for combination in share]
    others = [*LASTING, *rng.sample(SHORT_FORMS, 2), "build_feature", "house_sheep", "note"]
    effects += [random_effect(rng, kind) for kind in others]
    effects += [combined(rng, "take_action", "action", rng.choice(ACTIONS)) for _ in range(2)]
    # A set may count these only once.
    repeats = [effect for effect in effects if "empty_neighbour" in str(effect)][1:]
    effects = [effect for effect in effects if not any(effect is other for other in repeats)]
    return rng.sample(effects, len(effects))


def parts_game(seed, players, wanted=COMBINATIONS, **options):
    rng = random.Random(seed)
    components = scrambled(seed)
    components["tile_display"]["extra_storm_tiles"] = 1
    # With room to spare, tiles can be laid in the first pasture.
    components["player"]["sheep"] = rng.choice([1, 1, 2])
    for token in components["progress_tokens"]:
        kinds = rng.sample(TOKEN_GAINS, rng.randint(1, 2))
        token["effects"] = [random_effect(rng, kind) for kind in kinds]
    for farmyard in rng.sample(components["farmyards"], 2):
        farmyard["pasture"] = rng.choice(PASTURES)
    effects = effects_of(seed, rng, wanted)
    components["tiles"] = [
        random_tile(rng, f"t{first // 3}", effects[first : first + 3])
        for first in range(0, len(effects), 3)
    ]
    game = lowlands.load("lowlands", players, components, **options)
    # The reference reads the set from the game, so the core must not have rewritten it.
    assert game.components == components
    return game
