"""Features that are read by their labels say what the position says in the same words."""

from collections import Counter

import numpy as np

import lowlands
import lowlands.tipperary
from games.arle.steering import Curious, rich_table
from games.tipperary.sets import eventful
from support import walk

PLACES = ["own", "+1", "+2", "+3", "+4"]


def read(features, section):
    """The values that are not 0, unscaled, by their labels joined with `|`."""
    values, found = section.of(features), {}
    for index in map(tuple, np.argwhere(values)):
        labels = [axis[at] for axis, at in zip(section.labels, index, strict=True)]
        is_number = section.kind == "count" or labels[-1:] in (
            [name] for name in ("y", "x", "symbol", "singles_taken", "doubles_taken")
        )
        found["|".join(labels)] = round(float(values[index]) * (section.scale if is_number else 1))
    return found


def tally(items):
    """Of a table of counts, a list of names, one name or nothing."""
    if not isinstance(items, dict):
        items = Counter([items] if isinstance(items, str | int) else items or ())
    return {str(name): int(count) for name, count in items.items() if count}


def under(labels, parts):
    """One table of several, each under a label of the outer axis."""
    pairs = zip(labels, parts, strict=False)
    return {f"{label}|{name}": n for label, part in pairs for name, n in tally(part).items()}


def by_place(numbers):
    return dict(zip(PLACES, numbers, strict=False))


def seats_of(view):
    return np.roll(range(view.game.players), -view.seat).tolist()


def place_of(view, seat):
    return None if seat is None else PLACES[seats_of(view).index(seat)]


def check(states, expected_of, rare=()):
    """Every section that is expected must be seen with something in it, but for the rare."""
    names, used = set(), set(rare)
    for number, state in enumerate(states):
        view = state.view(number % state.game.players)
        features, layout = view.features(), view.game.feature_layout
        for name, expected in expected_of(view, view.to_dict()["position"]).items():
            assert read(features, layout[name]) == tally(expected), name
            names.add(name)
            used |= {name} if tally(expected) else set()
    assert names - used == set()


def every(step, game, seeds):
    return [state for seed in seeds for state, _ in walk(game, seed)][::step]


def of_lowlands(view, table):
    farms, turn = [table["farms"][seat] for seat in seats_of(view)], table["turn"]
    typed = [view.farms[seat] for seat in seats_of(view)]
    built = {name: at for farm in farms for at, name in farm["tiles"].items()}
    owners = {name: PLACES[i] for i, farm in enumerate(farms) for name in farm["tiles"].values()}
    owners |= dict.fromkeys(table["face_up_tiles"], "face up")

    def uses(farm):
        grazed = {space for pasture in farm.pastures for space in pasture}
        kinds = dict.fromkeys(grazed, "pasture")
        for at, tile in farm.tiles.items():
            feature = "feature in a pasture" if at in grazed else "feature"
            kinds[at] = feature if tile.stack == "feature" else "building"
        return under(kinds, kinds.values())

    def laborers(farm):
        actions = ["draw", "market", "fences", "dike", "build"]
        return under("01", sorted(farm["laborers"], key=actions.index))

    placed = [under(farm["placed_farmers"], farm["placed_farmers"].values()) for farm in farms]
    numbers = ("sheep", "coins", "farmer_tokens", "dike_steps", "breaches")
    return {
        **{key: by_place(max(farm[key], 0) for farm in farms) for key in numbers},
        **{key: under(PLACES, [farm[key] for farm in farms]) for key in ("fences", "known_cards")},
        "placed_fences": turn["placed_fences"],
        "spaces": under(PLACES, map(uses, typed)),
        "tile_owners": under(owners, owners.values()),
        "tile_spaces": under(built, built.values()),
        "placed_farmers": under(PLACES, placed),
        "free_farmers": under(PLACES, [farm.free_farmers for farm in typed]),
        "laborers": under(PLACES, map(laborers, farms)),
        "farmyards": under(PLACES, [farm["farmyard"] for farm in farms]),
        "hand": farms[0]["hand"],
        "display": table["display"],
        "discard": table["discard"],
        "cost": turn["cost"],
        "market": dict(enumerate(table["market"], 1)),
        "sea": under("01", table["flood"]["sea"][:2])
        | under("2", table["flood"]["sea"][2:] or [table["flood"]["top"]]),
        "progress_tokens": under("01234", table["dike"]["progress_tokens"]),
        "round": table["round"],
        "first_player": place_of(view, table["first_player"]),
        "turn": place_of(view, turn["seat"]),
        "actor": place_of(view, turn["actor"]),
        "helper": place_of(view, turn["helper"]),
        "step": turn["step"],
        "tile": turn["tile"],
    }


def test_lowlands():
    check(every(1, lowlands.load("lowlands", 3), [3]), of_lowlands, ["farmer_tokens", "helper"])


def of_rising_tide(view, table):
    seats, pending = [table["seats"][seat] for seat in seats_of(view)], table["pending"]
    plain = ["water", "population", "dikes", "ports", "pumping_stations", "structures", "step"]
    plain += ["objectives", "player_discards", "dike_failure_discards", "shielded", "operated"]
    others = ("seat", "other_seat")
    return {
        **{key: table[key] for key in (*plain, "prompt")},
        **{key + "s": under(PLACES, [s[key] for s in seats]) for key in ("pawn", "role", "hand")},
        **{f"task_{key}": pending.get(key) for key in ("region", "location", "targets", "card")},
        "task": pending.get("task", "none"),
        "task_seats": under(others, [place_of(view, pending.get(key)) for key in others]),
        "ending": table["ending"] or "none",
        "revealed": under(range(8), table["player_deck"]["revealed"]),
        "dike_failure_layers": under(range(9), table["dike_failure_deck"]),
        "seat": view.seat,
        "active_seat": place_of(view, table["active_seat"]),
        "actor": place_of(view, table["actor"]),
    }


def test_rising_tide():
    game = lowlands.load("rising-tide", 3, objectives=6)
    rare = ["structures", "shielded", "operated", "revealed"]
    rare += ["task_card", "task_location", "task_targets"]
    check(every(1, game, range(6)), of_rising_tide, rare)


def of_arle(view, table):
    action, late = table.get("action", {}), table.get("late", {})
    expected = {
        "half_year": table["half_year"],
        "phase": table["phase"],
        "prompt": table["derived"]["prompt"],
        "supply": table["derived"]["supply"],
        "buildings": table["buildings"],
        "houses": table.get("houses"),
        "action": action.get("space") or action.get("building"),
        "tools_moved": action.get("tools_moved"),
        "flipping": table.get("flipping"),
        "trip": table.get("trip", {}).get("destination"),
        "newborn": table.get("newborn"),
        "late_animals": late.get("animals"),
    }
    for whose, seat in zip(("own_", "rival_"), seats_of(view), strict=False):
        farm, track = table["farms"][seat], ("food", "grain", "hide", "flax", "wool")
        vehicles = [
            {one["name"]: 1, **{key: one[key] for key in ("singles_taken", "doubles_taken")}}
            for one in farm["vehicles"]
        ]
        plain = ("tiles", "tools", "cargo", "underway", "visited", "buildings", "workers")
        sections = {
            **{key: farm[key] for key in plain},
            "goods_track": {name: n for name, n in farm["goods"].items() if name in track},
            "goods": {name: n for name, n in farm["goods"].items() if name not in track},
            "equipment": tally([one["name"] for one in farm["vehicles"]])
            | {"peat_boat": farm["peat_boats"], "plow": farm["plows"]},
            "moors": tally([f"moor {peat}" for peat in farm["dehydrated_moors"]])
            | {"moor": farm["moors"], "boardwalk": farm["boardwalk_peat"]},
            "vehicles": under(range(8), vehicles),
        }
        expected |= {whose + name: values for name, values in sections.items()}
    return expected


def test_arle():
    def states():
        for seed in range(8):
            state, player = rich_table(seed), Curious(seed)
            for _ in range(40):
                if not state.is_terminal:
                    state.apply(player.choose(state))
                    yield state

    check(states(), of_arle, ["houses", "flipping", "newborn", "late_animals"])


def of_tipperary(view, _):
    displays, turn = [view.displays[seat] for seat in seats_of(view)], view.turn

    def kind(space):
        return ("S", space.points) if space.points else (space.code, 1)

    def planes(display):
        spaces = [(x, y, *kind(space)) for (x, y), space in display.spaces.items()]
        return {f"{k}|{y}|{x}": n for x, y, k, n in spaces if min(x, y) >= -10 and max(x, y) < 14}

    def parts(tile):
        order = lowlands.tipperary.SPACES.index
        spaces = sorted((order(space), y, x, space) for (x, y), space in tile.spaces.items())
        records = [
            dict([kind(space)], y=y, x=x, symbol=(x, y) in tile.symbols)
            for _, y, x, space in spaces
        ]
        return under(range(6), records)

    areas = [view.areas[index] for index in np.roll(range(5), -(displays[0].area or 0))]
    return {
        "displays": under(PLACES, map(planes, displays)),
        "areas": under(PLACES, [under(("first", "second"), map(parts, area)) for area in areas]),
        "hometowns": under(PLACES, [one.hometown for one in displays]),
        "barrels": by_place(one.barrel for one in displays),
        "largest_flocks": by_place(one.largest_flock for one in displays),
        "marker_holder": place_of(view, view.marker_holder),
        "bag_holder": place_of(view, view.bag_holder),
        "seat": place_of(view, turn.seat),
        "phase": view.phase,
        "round": view.round,
        "row": turn.row,
        "bonus_pile": dict(view.bonus_pile),
        "bag": [tile.name for tile in view.bag],
    }


def test_tipperary():
    check(every(2, eventful(1, 3), [1]), of_tipperary)
