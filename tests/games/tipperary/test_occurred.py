"""Every kind of move, effect and tile of Tipperary really occurs in play."""

import functools
import random
from collections import Counter

import pytest

import lowlands

pytestmark = pytest.mark.skipif("tipperary" not in lowlands.games(), reason="not built")

# The box's supplies and track seldom run out, so some games are played with less.
LEAN = {"supply.wooden_sheep": 3, "bonus_tiles": [{"name": "bog", "space": "B", "count": 1}]}
SHEEP_PHASES = [
    "marker held",
    "marker changes hands",
    "tie: marker stays in the supply",
    "tie: marker kept",
    "tie: marker returned",
]


@functools.cache
def last_space(game):
    return len(game.components["whiskey_track"]) - 1


def effects(before, after, seat):
    """What one placement did."""
    old, new = before.displays[seat], after.displays[seat]
    covered = len(new.spaces) == len(old.spaces)
    sheep = after.turn.sheep_owed - before.turn.sheep_owed
    sites = after.turn.bonus_tiles_owed - before.turn.bonus_tiles_owed
    whiskey, towers = new.barrel - old.barrel, new.towers - old.towers
    by_bonus_tile = before.phase == "bonus_tile"
    return {
        "flocks joined": len(new.flocks) < len(old.flocks),
        "wooden sheep placed": after.sheep_supply < before.sheep_supply,
        "sheep from a symbol": sheep > 0 and whiskey == 0,
        "sheep from whiskey": sheep > 0 and by_bonus_tile,
        "whiskey": whiskey == 1,
        "several whiskeys": whiskey > 1,
        "end of the track": whiskey > 0 and new.barrel == last_space(after.game),
        "tower earned": towers > 0,
        "protected site": sites > 0,
        "bonus tile on a meadow": by_bonus_tile and covered,
        "bonus tile beside": by_bonus_tile and not covered,
        "bonus tile earns a tower": by_bonus_tile and towers > 0,
        "bonus tile earns another": by_bonus_tile and sites > 0,
        "hometown enclosed": bool(old.unexplored) and not new.unexplored,
        "tower widens the area": towers < 0 and new.largest_rectangle != old.largest_rectangle,
        "supply of sheep emptied": before.sheep_supply > after.sheep_supply == 0,
        "pile emptied": by_bonus_tile and not any(after.bonus_pile.values()),
    }


def sheep_phase(holder, after):
    flocks = [display.largest_flock for display in after.displays]
    if flocks.count(max(flocks)) == 1:
        return (
            "marker changes hands" if holder not in (None, after.marker_holder) else "marker held"
        )
    if holder is None:
        return "tie: marker stays in the supply"
    return "tie: marker returned" if after.marker_holder is None else "tie: marker kept"


def count_game(game, seed, moves, events):
    state, rng = game.new_state(seed, chance="explicit"), random.Random(seed)
    bot = lowlands.bot("greedy", seed)
    while not state.is_terminal:
        seat = state.current_player
        if seat == lowlands.CHANCE:
            move = state.drawn_outcome()
        elif state.is_legal("stop") and rng.random() < 0.2:
            move = game.parse_move("stop")
        else:
            move = bot.choose(state.view(seat))
        name, after = game.move_name(move), state.child(move)
        moves[name.rstrip("0123456789 ") if name.startswith(("row", "column")) else name] += 1
        if name.startswith("column"):
            events.update({event: int(did) for event, did in effects(state, after, seat).items()})
            if state.wheel is not None and after.wheel is None:
                events[sheep_phase(state.marker_holder, after)] += 1
        state = after


def test_every_move_outcome_and_effect_occurs():
    game = lowlands.load("tipperary")
    names = {game.move_name(move) for move in range(game.num_moves + game.num_outcomes)}
    expected = {name for name in names if not name.startswith(("row", "column", "unused"))}
    expected |= {"row", "row north", "row south", "column", "column west", "column east"}

    moves, events = Counter(), Counter(dict.fromkeys(SHEEP_PHASES, 0))
    short_track = {"whiskey_track": game.components["whiskey_track"][:3]}
    lean = lowlands.components.changed(game.components, LEAN | short_track)
    for seed in range(100):
        components = lean if seed % 5 == 0 else None
        count_game(lowlands.load("tipperary", 2 + seed % 4, components), seed, moves, events)
        if set(moves) == expected and all(events.values()):
            break
    assert set(moves) == expected
    assert [event for event, count in events.items() if count == 0] == []
