"""Positions for tests, typed as a person would, with farms as diagrams.

A diagram is a farm as `print(state)` draws it, without the letters and numbers round it. A letter
in a space stands for a tile.
"""

import textwrap

import lowlands
from games.lowlands.sets import standard

COLUMNS, ROWS = "abcde", "1234"
# Flood cards that add up to little, for each round.
CALM = [[1], [1, 1], [1, 1, 2, 2], [1, 1, 2, 2, 3], [1, 1, 2, 2, 3, 3, 4], [1, 1, 2, 2, 3, 3, 4, 4]]


def fences(diagram):
    lines = [line.ljust(21) for line in textwrap.dedent(diagram).strip("\n").splitlines()]
    assert len(lines) == 9
    marks = {"north": (0, 2), "south": (2, 2), "west": (1, 0), "east": (1, 4)}
    return {
        f"{column}{row} {side}"
        for x, column in enumerate(COLUMNS)
        for y, row in enumerate(ROWS)
        for side, (down, right) in marks.items()
        if lines[2 * y + down][4 * x + right] in "-|"
        and (
            side in ("north", "west")
            or (side, row) == ("south", "4")
            or (side, column) == ("east", "e")
        )
    }


def farm(diagram, **legend):
    lines = [line.ljust(21) for line in textwrap.dedent(diagram).strip("\n").splitlines()]
    tiles = {
        column + row: legend[letter]
        for x, column in enumerate(COLUMNS)
        for y, row in enumerate(ROWS)
        if (letter := lines[2 * y + 1][4 * x + 2]).isalpha()
    }
    return {"fences": sorted(fences(diagram)), "tiles": tiles}


def tile_display(game, components, farms, wanted):
    """The tiles wanted, and as many others as fill the display."""
    built = {name for farm in farms for name in farm.get("tiles", {}).values()}
    face_up = []
    for stack in ("feature", "sheep", "action", "storm"):
        names = [tile["name"] for tile in components["tiles"] if tile["stack"] == stack]
        size = game.players + 1 - len(built.intersection(names)) if stack == "storm" else 3
        left = [name for name in names if name not in built]
        face_up += sorted(left, key=lambda name: name not in wanted)[:size]
    return face_up


def typed(game, *farms, face_up=(), dike=(), **table):
    """A position in which seat 0 is to place a farmer. Farms and keys left out are plain."""
    components = game.components
    farms = [
        {"farmyard": farmyard["name"], "hand": {}, **given}
        for farmyard, given in zip(components["farmyards"], [*farms, {}, {}, {}, {}], strict=False)
    ][: game.players]
    number = table.get("round", 1)
    tokens = [token["name"] for token in components["progress_tokens"]]
    return {
        "position": {
            "farms": farms,
            "dike": {"progress_tokens": tokens, **dict(dike)},
            "flood": {"revealed": CALM[number - 1], "sea": ["high"] * (1 + number % 2)},
            "face_up_tiles": tile_display(game, components, farms, face_up),
            "display": {"wood": 2, "clay": 1, "stone": 1},
            **table,
        }
    }


def position(*farms, players=3, components=None, rules_version=2, **table):
    components = components or rulebook_set()
    game = lowlands.load("lowlands", players, components, rules_version=rules_version)
    return game.state_from_dict(typed(game, *farms, **table)).copy(chance="explicit")


def rulebook_set():
    """The standard set, with the estimates that tests count on pinned."""
    components = standard()
    components["construction_yard"].update(two_players=4, three_players=6, four_players=8)
    components["value_track"].update(dike=[3, 2, 2, 1, 1, 1, 0], sheep=[1, 2, 2, 3, 3, 4, 5])
    components["dike_track"]["token_steps"] = [4, 10, 16, 22, 28]
    return components


def last_turn(*farms, players=3, **table):
    """A position in which the last seat is to place the last farmer of the round, a 2."""
    used = {"build": [3], "fences": [4]}
    farms = [*farms, {}, {}, {}, {}][:players]
    farms = [{"placed_farmers": {**used, "market": [2]}, **given} for given in farms[:-1]] + [
        {"placed_farmers": used, **farms[-1]}
    ]
    return position(*farms, players=players, turn={"seat": players - 1}, **table)


def play(state, *moves):
    """Plays the moves, and whatever chance comes between them and is not named."""
    for move in moves:
        while state.current_player == lowlands.CHANCE and state.why_illegal(move):
            state.apply(state.drawn_outcome())
        state.apply(move)
    return state


def deal(state):
    while state.current_player == lowlands.CHANCE:
        state.apply(state.drawn_outcome())
    return state


def end_round(state, flood_card):
    """From `last_turn`: the last seat draws one card, and the upkeep ends with this flood card."""
    return play(state, "farmer 2 draw", "draw 1", f"flood {flood_card}")


def names(state, prefix=""):
    legal = map(state.game.move_name, state.legal_moves())
    return {name for name in legal if name.startswith(prefix)}
