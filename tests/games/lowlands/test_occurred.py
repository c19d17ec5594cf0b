"""Every kind of move, step, tile and token of Lowlands really occurs in play."""

import re

import numpy as np
import pytest

import lowlands

pytestmark = pytest.mark.skipif("lowlands" not in lowlands.games(), reason="not built")


def kind(name):
    """A move's name without its space, gap, row or count."""
    if name.startswith(("contribute", "draw", "buy", "sell")):
        return re.sub(r" (row )?\d+", "", name)
    return re.sub(r" [a-e][1-4]\b.*", "", name)


def changed(**player):
    components = lowlands.load("lowlands").components
    components["player"].update(player)
    return components


def moves_played(game, rows):
    batch = lowlands.Batch(game, rows, chance="explicit")
    played = np.zeros(game.num_moves + game.num_outcomes, bool)
    while not batch.is_terminal.all():
        moves = batch.random_moves()
        played[moves[moves != lowlands.NO_MOVE]] = True
        batch.apply(moves)
    return {kind(game.move_name(move)) for move in np.flatnonzero(played)}


def test_every_move_tile_token_and_card_occurs():
    two, four = lowlands.load("lowlands", 2), lowlands.load("lowlands", 4)
    played = moves_played(two, 300) | moves_played(four, 1000)
    # A player with nothing to start from must sometimes pass.
    played |= moves_played(lowlands.load("lowlands", 4, changed(coins=0, cards=0, sheep=0)), 100)
    named = {kind(four.move_name(move)) for move in range(four.num_moves + four.num_outcomes)}
    # The id space has room for more pieces and higher flood cards than the box holds.
    spare = {name for name in named if re.search("unused|flood [7-9]", name)}
    assert played == named - spare


def immediate_effects(before, after, seat):
    old, new = before.farms[seat], after.farms[seat]
    return {
        "gain_coins": new.coins > old.coins,
        "gain_sheep": new.sheep > old.sheep,
        "farmer_token": new.farmer_tokens > old.farmer_tokens,
        "dike_steps": new.dike_steps > old.dike_steps,
        "draw_cards": after.turn.step == "gained_card",
        "free_fences": after.turn.step == "free_fence",
        "build_feature": after.turn.step == "feature",
        "laborer": after.turn.step == "laborer",
    }


@pytest.mark.parametrize(
    "token", lowlands.load("lowlands").components["progress_tokens"], ids=lambda t: t["name"]
)
def test_every_progress_token_takes_effect(token):
    game = lowlands.load("lowlands", 2)
    saved = game.new_state(0).to_dict()
    order = saved["position"]["dike"]["progress_tokens"]
    order.sort(key=lambda name: name != token["name"])
    steps = game.components["dike_track"]["token_steps"][0] - 1
    saved["position"]["farms"][0].update(hand={"wood": 1}, sheep=1, dike_steps=steps)
    before = game.state_from_dict(saved).copy(chance="explicit").child("farmer 2 dike")
    reached = before.child("contribute 1 wood")
    for number, effect in enumerate(token["effects"], 1):
        after = reached.child(f"reward {number}") if len(token["effects"]) > 1 else reached
        assert immediate_effects(before, after, 0)[effect["kind"]]


def test_every_tile_changes_some_game():
    """With its effects struck out, a tile's games go otherwise from the same deals and choices."""
    # Random play builds little pasture, so half of each farm begins as one.
    wide = changed(pasture=[column + row for column in "bcd" for row in "123"], sheep=6)
    expected = lowlands.load("lowlands", 2, wide).playouts(5000).scores
    for tile in wide["tiles"]:
        effects = tile["effects"]
        for struck in effects:
            tile["effects"] = [effect for effect in effects if effect is not struck]
            game = lowlands.load("lowlands", 2, wide)
            assert any(
                not np.array_equal(game.playouts(games).scores, expected[:games])
                for games in (200, 5000)
            ), (tile["name"], struck)
        tile["effects"] = effects
