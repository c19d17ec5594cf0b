"""What stays fixed through a game: components, options and the source of chance."""

import random
from dataclasses import replace

from .grid import SPACES

TERRAIN_LETTERS = {"bushes": "B", "tree": "T", "lake": "L"}
GAINS = {
    "gain_coins", "draw_cards", "gain_resource", "gain_sheep", "dike_steps", "free_fences",
    "laborer", "farmer_token", "take_action", "build_feature", "gain_vp",
}  # fmt: skip
SHORT_FORMS = {
    "vp_per_coins": ("gain_vp", "coins"),
    "vp_per_pasture": ("gain_vp", "pastures"),
    "vp_per_feature": ("gain_vp", "features"),
    "vp_per_empty_neighbour": ("gain_vp", "empty_neighbours"),
    "steps_per_dike_points": ("dike_steps", "dike_points"),
    "sheep_per_sheep": ("gain_sheep", "sheep"),
}


def spelled_out(effect):
    """The effect in its long form, in which every gain and nothing else has a `when`."""
    if effect["kind"] in SHORT_FORMS:
        kind, count = SHORT_FORMS[effect["kind"]]
        return {**effect, "kind": kind, "for_each": count, "when": "surge"}
    if effect["kind"] in GAINS:
        return {"when": "surge" if effect["kind"] == "gain_vp" else "at_once", **effect}
    return effect


def seeded_draw(seed):
    """A pure source of chance with the true odds."""

    def draw(deck, earlier_draws, counts):
        items = [item for item in sorted(counts) for _ in range(counts[item])]
        return random.Random(f"{seed} {deck} {earlier_draws}").choice(items)

    return draw


class Game:
    def __init__(self, components, players, first_game=False, draw=None, rules_version=2):
        self.components = components
        self.players = players
        self.first_game = first_game
        self.draw = draw or seeded_draw(0)
        # All that tells the versions of the rules apart.
        self.shows_top_of_flood_deck = rules_version >= 2
        self.pays_sure_income_first = rules_version >= 2
        self.tiles = {tile["name"]: tile for tile in components["tiles"]}
        self.effects = {
            name: [spelled_out(effect) for effect in tile["effects"]]
            for name, tile in self.tiles.items()
        }
        self.tokens = {token["name"]: token for token in components["progress_tokens"]}
        self.farmyards = {
            yard["name"]: dict(zip(SPACES, " ".join(yard["rows"]).split(), strict=True))
            for yard in components["farmyards"]
        }
        count = {2: "two_players", 3: "three_players", 4: "four_players"}[players]
        self.segment_cost = components["construction_yard"][count]
        self.market_rows = components["sheep_market"][count]

    def watch(self, name, effect, amount):
        """Hears what each gain of a tile came to, for a caller who wants to know what occurred."""

    def deal(self, position, deck, counts):
        """Draw one item: (the position with the draw counted, the item)."""
        counts = {item: count for item, count in counts.items() if count}
        draws = dict(position.draws)
        item = self.draw(deck, draws.get(deck, 0), counts)
        if item not in counts:
            raise ValueError(f"{item!r} is not in the {deck} deck: {counts}")
        draws[deck] = draws.get(deck, 0) + 1
        return replace(position, draws=frozenset(draws.items())), item

    def has_terrain(self, farm, space, terrain):
        """Whether the space shows the terrain, or one of a list of them."""
        if terrain == "any":
            return True
        wanted = [terrain] if isinstance(terrain, str) else terrain
        return any(TERRAIN_LETTERS[one] in self.farmyards[farm.farmyard][space] for one in wanted)

    def buildings(self, farm):
        """The spaces that hold a building."""
        return {space for space, name in farm.tiles if self.tiles[name]["stack"] != "feature"}

    def value(self, position, of):
        """What a "sheep" or a "dike" point is worth now."""
        return self.components["value_track"][of][position.value_marker]
