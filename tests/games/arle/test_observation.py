"""Each section of the observation holds what its name says."""

from games.arle.steering import Curious, rich_table
from games.arle.tables import COMPONENTS, play, table


def names(key):
    return [entry["name"] for entry in COMPONENTS[key]]


TRACK = ["food", "grain", "hide", "flax", "wool"]
TEXTILES = ["linen", "woolen", "leather", "summer_wear", "winter_wear", "leather_wear"]
ANIMALS = ["sheep", "cattle", "horse"]
GOODS = ["wood", "clay", "timber", "brick", "peat", *TEXTILES, *ANIMALS]
CARGO = ["timber", "brick", *TEXTILES[3:], "peat"]
VEHICLES = ["handcart", "wagon", "cart", "horse_cart", "carriage", "droshky"]
TILES = ["grain_field", "flax_field", "forest", "park", "stall", "depot", "stable", "double_stall"]
PHASES = [
    "setup",
    "placement",
    "action",
    "end_of_work",
    "starter_houses",
    "vehicles_emptied",
    "breeding",
    "sustenance",
    "sustenance_due",
    "before_scoring",
    "over",
]
PROMPTS = [
    "none",
    "payment",
    "vehicle",
    "sale",
    "cut",
    "repeat",
    "newborn",
    "crowded",
    "worker",
    "choice",
    "house",
    "close",
]


def flags(present, among):
    return [int(each in present) for each in among]


def counts(table, among):
    return [table.get(each, 0) for each in among]


def farm_sections(farm, derived):
    parked = [vehicle["name"] for vehicle in farm["vehicles"]]
    vehicles = [
        number
        for v in farm["vehicles"]
        for number in (VEHICLES.index(v["name"]) + 1, v["singles_taken"], v["doubles_taken"])
    ]
    dehydrated = map(farm["dehydrated_moors"].count, (1, 2, 3, 4))
    return {
        "goods_track": counts(farm["goods"], TRACK),
        "goods": counts(farm["goods"], GOODS),
        "tiles": counts(farm["tiles"], TILES),
        "equipment": [farm["peat_boats"], farm["plows"], *map(parked.count, VEHICLES)],
        "tools": counts(farm["tools"], names("tools")),
        "empty_land": [derived["empty_land"]],
        "dikes": [farm["dikes"]],
        "moors": [farm["moors"], *dehydrated, farm["boardwalk_peat"]],
        "vehicles": vehicles + [0] * (24 - len(vehicles)),
        "cargo": counts(farm["cargo"], CARGO),
        "underway": flags(farm["underway"], names("destinations")),
        "visited": flags(farm["visited"], names("destinations")),
        "buildings": flags(farm["buildings"], names("buildings")),
        "workers": flags(farm["workers"], names("spaces")),
        "bottlenecks": [farm["bottlenecks"]],
    }


def sections(state, seat):
    at = state.to_dict()["position"]
    derived = at["derived"]
    action, trip, late, debt = (at.get(key, {}) for key in ("action", "trip", "late", "debt"))
    moves = [state.game.move_name(move) for move in state.legal_moves()]
    expected = {
        "half_year": [at["half_year"]],
        "is_summer": [derived["season"] == "summer"],
        "turns": [at["turns"]],
        "is_starting_player": [at["starting_player"] == seat],
        "is_to_move": [state.current_player == seat],
        "phase": flags([at["phase"]], PHASES),
        "prompt": flags([derived["prompt"]], PROMPTS),
        "supply": list(derived["supply"].values()),
        "buildings": flags(at["buildings"], names("buildings")),
        "houses": flags(at.get("houses", ()), names("buildings")[:4]),
        "action": flags([action.get("space")], names("spaces"))
        + flags([action.get("building")], names("buildings")),
        "parts": flags(action.get("parts", ()), range(6)),
        "part_under_way": flags([action.get("under_way")], range(6)),
        "uses_left": [action.get("left", 0)],
        "tools_moved": flags(action.get("tools_moved", ()), names("tools")),
        "loading": [at.get("loading", 0)],
        "flipping": flags([at.get("flipping")], VEHICLES),
        "trip": flags([trip.get("destination")], names("destinations")),
        "sales_made": flags(trip.get("sales_made", ()), range(8)),
        "cuts": [at.get("cuts", 0)],
        "newborn": counts(at.get("newborn", {}), ANIMALS),
        "late_stables": [late.get("stables", 0)],
        "late_animals": counts(late.get("animals", {}), ANIMALS),
        "debt_goods": flags(moves, [f"pay {good}".replace("_", " ") for good in TRACK + GOODS]),
        "debt": counts(debt, ["wood", "clay", "different_materials", "animals"]),
    }
    for other, farm in enumerate(at["farms"]):
        whose = "own_" if other == seat else "rival_"
        own = farm_sections(farm, derived["farms"][other])
        expected |= {whose + name: values for name, values in own.items()}
    return expected


def rare_states():
    carts = [{"name": "cart", "singles_taken": 1}, "cart"]
    farm = {"vehicles": carts, "cargo": {"timber": 1}, "goods": {"wood": 1}, "bottlenecks": 2}
    yield play(table(farm), "place warden, flip cart")
    yield play(table(farm), "load wood")
    houses = ["Carpenter's Workshop", "Litter Storage", "Weaving Parlor"]
    farm = {"goods": dict(food=4, brick=1, flax=6, horse=2), "buildings": houses, "dikes": 3}
    late = table(farm, half_year=2, phase="vehicles_emptied")
    yield play(late, "use carpenters workshop, use litter storage, use weaving parlor")
    farm = {"goods": dict(sheep=2, horse=2), "tiles": {"stall": 2}}
    yield table(farm, half_year=2, phase="breeding", newborn={"sheep": 1})
    yield table({"buildings": ["Workshop"]}, phase="starter_houses", houses=["Workshop"])


def played_states():
    for seed in range(8):
        state, player = rich_table(seed), Curious(seed)
        for _ in range(40):
            if not state.is_terminal:
                state.apply(player.choose(state))
                yield state


def test_every_section_holds_what_its_name_says():
    used = set()
    for states in (rare_states(), played_states()):
        for state in states:
            seat = state.key() % state.game.players
            observation, layout = state.view(seat).observation(), state.game.observation_layout
            found = {name: observation[section.slice].tolist() for name, section in layout.items()}
            assert found == sections(state, seat)
            used |= {name.replace("rival_", "own_") for name in found if any(found[name])}
    assert used == set(table().game.observation_layout)
