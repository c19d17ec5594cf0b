"""Component sets that steer play towards rules that the standard set seldom meets."""

import random

import lowlands

RESOURCES = ["wood", "clay", "stone"]
ACTIONS = ["build", "dike", "fences", "market", "draw"]
AT_ONCE = ["gain_coins", "draw_cards", "gain_sheep", "free_fences", "laborer", "farmer_token"]
ANYWHERE = ["dike_steps", "workshop", "fence_discount", "neighbours_house", "pastures_house"]
PLACED = [
    "extra_point", "fee_discount", "dike_after_building", "sale_bonus", "income", "house_sheep",
    "vp_per_coins", "vp_per_pasture", "vp_per_feature", "steps_per_dike_points", "sheep_per_sheep",
    "discard_breaches",
]  # fmt: skip
SINGLE = ["upkeep_sell_sheep", "upkeep_buy_sheep", "vp_per_empty_neighbour"]


def standard():
    return lowlands.load("lowlands").components


def tile(components, name):
    return next(entry for entry in components["tiles"] if entry["name"] == name)


def random_effect(rng, kind, is_feature=False):
    parameters = {
        "laborer": {},
        "farmer_token": {},
        "extra_point": {"action": rng.choice(ACTIONS)},
        "workshop": {"resource": rng.choice(RESOURCES)},
        "income": {"icon": rng.choice(["card", "coin", "card_or_coin"])},
        # More would make too many outcomes to list.
        "free_fences": {"amount": 1},
        "pastures_house": {"amount": 1},
    }.get(kind, {"amount": rng.randint(1, 3)})
    if kind in ("vp_per_coins", "steps_per_dike_points", "sheep_per_sheep"):
        parameters["per"] = rng.randint(3, 5)
    if is_feature and kind in PLACED + SINGLE and rng.random() < 0.5:
        parameters["where"] = (
            "inside" if kind == "house_sheep" else rng.choice(["inside", "outside"])
        )
    return {"kind": kind, **parameters}


def random_tiles(rng):
    kinds = AT_ONCE + ANYWHERE + PLACED + ["workshop", "house_sheep"]
    tiles = []
    for index in range(rng.randint(16, 30)):
        stack = rng.choice(["feature", "feature", "sheep", "action", "storm"])
        is_feature = stack == "feature"
        chosen = rng.choices(kinds + ([] if is_feature else ["build_feature"] * 3), k=2)
        chosen[0] = SINGLE[index] if index < len(SINGLE) else chosen[0]
        tiles.append(
            {
                "name": f"t{index}",
                "stack": stack,
                "level": rng.randint(0, 4),
                "cost": {name: rng.choice([0, 0, 0, 1, 1, 2, 3]) for name in RESOURCES},
                "terrain": rng.choice(["any", "bushes", "tree", "lake"]),
                "vp": rng.randint(0, 3),
                "effects": [random_effect(rng, kind, is_feature) for kind in chosen],
            }
        )
    return tiles


def scrambled(seed):
    """Random tiles and tokens, few cards, a short dike and a short track."""
    rng = random.Random(seed)
    components = standard()
    components["tiles"] = random_tiles(rng)
    components["tile_display"].update(face_up=rng.randint(1, 2), extra_storm_tiles=0)
    for token in components["progress_tokens"]:
        token["effects"] = [random_effect(rng, k) for k in rng.sample(AT_ONCE, rng.randint(1, 2))]
    components["player"].update(coins=rng.choice([0, 4]), hand_limit=rng.randint(2, 8))
    components["resource_cards"].update({name: rng.randint(3, 14) for name in RESOURCES})
    components["dike"]["segments"] = [rng.randint(2, 6) for _ in range(rng.randint(5, 16))]
    for count in ("two_players", "three_players", "four_players"):
        components["construction_yard"][count] = rng.randint(1, 4)
    components["dike_track"].update(
        last_step=rng.randint(8, 12), token_steps=sorted(rng.sample(range(1, 9), 5))
    )
    components["value_track"].update(dike=[2, 1, 0], sheep=[0, 1, 3], start=1)
    components["income"].update(
        base=rng.choice([["card"], ["card", "card_or_coin"]]),
        fences=4,
        fence_sections=[
            {"fences": fences, "icon": icon}
            for fences, icon in [(1, "laborer"), (2, "laborer"), (3, "card_or_coin")]
        ],
    )
    return components


def scrambled_game(seed, players, **options):
    """The first such set of this seed that keeps within the engine's limits."""
    for attempt in range(100):
        try:
            return lowlands.load("lowlands", players, scrambled(f"{seed} {attempt}"), **options)
        except lowlands.ComponentError:
            continue
    raise AssertionError("no scrambled set loads")
