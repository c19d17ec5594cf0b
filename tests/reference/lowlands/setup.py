"""Setting up the table."""

from dataclasses import replace

from .building import turn_up_tile
from .cards import draw_cards, fill_display
from .grid import rim
from .market import starting_market
from .position import RESOURCES, Cards, Farm, Position, Step, removing


def deal_distinct(game, position, deck, items, count):
    dealt = []
    for _ in range(count):
        position, item = game.deal(position, deck, {i: 1 for i in items if i not in dealt})
        dealt.append(item)
    return position, tuple(dealt)


def starting_farm(game, seat, farmyard):
    start = game.components["player"]
    yard = next(yard for yard in game.components["farmyards"] if yard["name"] == farmyard)
    return Farm(
        farmyard=farmyard,
        fences=rim(yard.get("pasture", start["pasture"])),
        fence_stock=game.components["income"]["fences"],
        sheep=start["sheep"],
        coins=start["coins"] + (start["later_seat_coins"] if seat else 0),
        farmers=tuple(sorted(start["farmers"])),
        laborers=(start["first_laborer"],),
    )


def flood_deck(game):
    flood = game.components["flood"]
    cards = tuple(sorted(flood["low_cards"] + flood["high_cards"]))
    return removing(cards, flood["first_game_omits"]) if game.first_game else cards


def lay_out_tiles(game, position):
    display = game.components["tile_display"]
    position = replace(position, face_down_tiles=frozenset(game.tiles))
    stacks = ["feature", "sheep", "action"] * display["face_up"]
    for stack in stacks + ["storm"] * (game.players + display["extra_storm_tiles"]):
        position = turn_up_tile(game, position, Step("turn_up_tile", name=stack))
    boxed = {name for name, tile in game.tiles.items() if tile["stack"] == "storm"}
    return replace(position, face_down_tiles=position.face_down_tiles - boxed)


def set_up(game):
    """The table as it stands before the first turn of the tide."""
    components, players = game.components, game.players
    token_count = len(components["dike_track"]["token_steps"])
    position = Position(farms=())
    position, below = deal_distinct(game, position, "markers", range(1, players), players - 1)
    position, tokens = deal_distinct(game, position, "progress_tokens", game.tokens, token_count)
    position, farmyards = deal_distinct(game, position, "farmyards", game.farmyards, players)
    position = replace(
        position,
        farms=tuple(starting_farm(game, seat, name) for seat, name in enumerate(farmyards)),
        dike_order=(0, *below),
        progress_tokens=tokens,
        deck=Cards(*(components["resource_cards"][resource] for resource in RESOURCES)),
        flood_cards=flood_deck(game),
        value_marker=components["value_track"]["start"],
        market=starting_market(game),
    )
    position = fill_display(game, lay_out_tiles(game, position))
    for seat in range(players):
        hand = Step("draw_cards", seat, components["player"]["cards"])
        position = draw_cards(game, position, hand)
    return position.then(Step("show_flood_deck"), Step("begin_phase"))
