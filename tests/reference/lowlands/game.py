"""What stays fixed through a game: components, options and the source of chance."""

import random
from dataclasses import replace

from .grid import SPACES

TERRAIN_LETTERS = {"bushes": "B", "tree": "T", "lake": "L"}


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
        self.tokens = {token["name"]: token for token in components["progress_tokens"]}
        self.farmyards = {
            yard["name"]: dict(zip(SPACES, " ".join(yard["rows"]).split(), strict=True))
            for yard in components["farmyards"]
        }
        count = {2: "two_players", 3: "three_players", 4: "four_players"}[players]
        self.segment_cost = components["construction_yard"][count]
        self.market_rows = components["sheep_market"][count]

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
        return terrain == "any" or TERRAIN_LETTERS[terrain] in self.farmyards[farm.farmyard][space]

    def buildings(self, farm):
        """The spaces that hold a building."""
        return {space for space, name in farm.tiles if self.tiles[name]["stack"] != "feature"}

    def value(self, position, of):
        """What a "sheep" or a "dike" point is worth now."""
        return self.components["value_track"][of][position.value_marker]
