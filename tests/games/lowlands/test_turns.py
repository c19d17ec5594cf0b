"""Where turns start, and what the short list of them keeps and leaves out."""

import numpy as np

import lowlands
from games.lowlands.tables import play, position
from support import decisions


def lines(state, **settings):
    found = state.expand_turn(candidates=True, **settings)
    return [[state.game.move_name(move) for move in found.line(i)] for i in range(len(found))]


def test_a_turn_starts_at_the_farmer_and_an_answer_for_help_is_another():
    state = position({"hand": {"wood": 2}}, {"hand": {"wood": 2}})
    starts = []
    for move in ("farmer 2 dike", "contribute 2 wood", "ask opponent 1", "contribute 1 wood"):
        starts.append((state.current_player, state.at_turn_start))
        state = play(state, move)
    assert starts == [(0, True), (0, False), (0, False), (1, True)]


def test_the_short_list_has_every_action_and_pays_no_pair_that_it_need_not():
    found = lines(position({"hand": {"wood": 4, "clay": 4, "stone": 4}, "coins": 9}))
    assert {"build", "dike", "fences", "market", "draw"} <= {line[0].split()[-1] for line in found}
    paid = [move for line in found if "dike" not in line[0] for move in line]
    assert not [move for move in paid if move.startswith("pay 2")]


def test_the_short_list_has_every_first_move():
    state = position({"hand": {"wood": 4}})
    assert {line[0] for line in lines(state)} == set(map(state.game.move_name, state.legal_moves()))


def test_the_short_list_of_fences_encloses_more_room():
    state = play(position({"hand": {"wood": 4}}), "farmer 4 fences")
    results = state.expand_turn(candidates=True).states
    assert max(result.farms[0].capacity for result in results) >= state.farms[0].capacity + 2


def test_a_mask_leaves_the_list_to_the_other_actions():
    state = position({"hand": {"wood": 4, "clay": 4}})
    names = [state.game.move_name(move) for move in range(state.game.num_moves)]
    allowed = np.array([not name.endswith(("fences", "build", "dike")) for name in names])
    assert {line[0].split()[-1] for line in lines(state, moves=allowed)} == {"market", "draw"}


def test_no_list_is_long():
    states = lowlands.Batch.from_states(decisions(lowlands.load("lowlands", 4), 60))
    assert np.bincount(states.expand_turn(candidates=True).parents).max() < 1000
