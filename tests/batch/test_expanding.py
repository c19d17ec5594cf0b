"""`expand` for some rows and moves, `concat`, and what `expand_turn` refuses."""

import numpy as np
import pytest

import lowlands
from lowlands import _checks
from support import is_interrupted


def test_expand_takes_the_chosen_rows_and_moves_with_their_odds(batch, states):
    where, allowed = np.arange(len(batch)) % 3 > 0, np.arange(batch.game.num_moves) % 2 == 0
    expected = [
        (state.child(move), row, move, odds)
        for row, state in enumerate(states)
        for move, odds in state.chance_outcomes() or [(m, 1) for m in state.legal_moves()]
        if where[row] and (move >= len(allowed) or allowed[move])
    ]
    assert list(zip(*batch.expand(where=where, moves=allowed, odds=True), strict=True)) == expected


def test_the_odds_go_into_out(batch):
    expected, room = batch.expand(odds=True)[3], np.zeros(100_000)
    odds = batch.expand((batch[:0], None, None, room), odds=True)[3]
    assert np.shares_memory(odds, room)
    assert np.array_equal(odds, expected)


def test_concat_joins_rows_origins_and_endings(game):
    whole = lowlands.Batch(game, 9, seed=3, autoreset=True)
    while not whole.just_ended.any():
        whole.apply(whole.random_moves())
    joined = lowlands.Batch.concat(whole[part] for part in (slice(4), slice(0), slice(4, None)))
    assert list(joined) == list(whole)
    for name in ("origins", "just_ended", "final_scores"):
        assert np.array_equal(getattr(joined, name), getattr(whole, name))
    assert list(lowlands.Batch.concat([whole, whole])) == 2 * list(whole)


GAME = lowlands.load("lowlands", 4)
PLAIN = lowlands.Batch(GAME, 1)


@pytest.mark.parametrize(
    ("others", "error", "cause"),
    [
        ([lowlands.Batch(lowlands.load("arle"), 1)], lowlands.LowlandsError, "item 1 is of"),
        ([lowlands.Batch(GAME, 1, chance="explicit")], lowlands.LowlandsError, "explicit chance"),
        ([lowlands.Batch(GAME, 1, autoreset=True)], lowlands.LowlandsError, "autoreset"),
        ([GAME.new_state()], TypeError, "expected a Batch"),
    ],
)
def test_concat_refuses_what_does_not_fit(others, error, cause):
    with pytest.raises(error, match=cause):
        lowlands.Batch.concat([PLAIN, *others])


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"limit": 0}, lowlands.LowlandsError),
        ({"limit": 1.5}, TypeError),
        ({"chance": "fair"}, lowlands.LowlandsError),
        ({"candidates": "yes"}, TypeError),
        ({"moves": [True]}, lowlands.LowlandsError),
        ({"moves": np.arange(GAME.num_moves)}, TypeError),
    ],
)
def test_a_bad_argument_of_expand_turn_is_named(arguments, error):
    with pytest.raises(error, match=next(iter(arguments))):
        GAME.new_state().expand_turn(**arguments)


def test_turns_that_would_not_fit_in_memory_are_refused(monkeypatch):
    monkeypatch.setattr(_checks, "_memory", lambda: 4_000_000)
    assert len(PLAIN.expand_turn(limit=1000)) == 1000
    with pytest.raises(lowlands.LowlandsError, match="3 MB of memory"):
        PLAIN[[0] * 100].expand_turn(limit=1000)


def test_ctrl_c_stops_a_search_of_turns():
    assert is_interrupted(lowlands.Batch(GAME, 2000, threads=2).expand_turn)
    assert is_interrupted(lambda: lowlands.perft(GAME.new_state(), 9, turns=True))


def test_child_takes_its_move_by_position_or_by_name():
    state = GAME.new_state()
    move, expected = state.legal_moves()[0], state.copy()
    expected.apply(move)
    for child in (state.child(move), state.child(move=GAME.move_name(move))):
        assert (type(child), child.game, child) == (type(state), GAME, expected)
    for call in (state.child, lambda: state.child(move, move), lambda: state.child(moves=move)):
        with pytest.raises(TypeError, match="one argument"):
            call()
