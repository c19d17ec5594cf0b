"""The mask, the list and the rules agree, and every game ends."""

import numpy as np
import pytest

import lowlands
from support import decisions, finished, positions, walk

OUT_OF_RANGE = [-1, -2, -(2**31), 2**31, 2**63, 2**64, -(10**30), 10**30]


def test_mask_list_is_legal_and_apply_agree_on_every_id(variant):
    for state in positions(variant, 12):
        moves = state.legal_moves()
        assert moves == sorted(set(moves))
        assert np.flatnonzero(state.legal_mask()).tolist() == moves
        before = state.copy()
        for move in range(variant.num_moves):
            assert state.is_legal(move) == (move in moves) == (state.why_illegal(move) is None)
            if move in moves:
                state.child(move).validate()
            else:
                with pytest.raises(lowlands.IllegalMoveError):
                    state.apply(move)
        assert state == before


def test_a_move_out_of_range_changes_nothing(game):
    for state in positions(game, 6, "explicit"):
        before = state.to_bytes()
        end = game.num_moves + game.num_outcomes
        # Each of these would be a legal move if it were narrowed.
        wrapped = [move + 2**bits for move in state.legal_moves()[:1] for bits in (16, 32, 64)]
        for move in [*OUT_OF_RANGE, end, *wrapped, "no such move", ""]:
            assert not state.is_legal(move)
            assert state.why_illegal(move)
            with pytest.raises(lowlands.IllegalMoveError):
                state.apply(move)
        assert state.to_bytes() == before


@pytest.mark.parametrize("move", [None, 1.0, True, b"pass", [0]])
def test_a_move_of_the_wrong_type_is_a_type_error(game, move):
    with pytest.raises(TypeError):
        game.new_state().apply(move)


def test_nothing_is_offered_after_the_end(variant):
    state = finished(variant, 1)
    assert state.current_player == lowlands.TERMINAL
    assert state.legal_moves() == state.chance_outcomes() == []
    assert not state.legal_mask().any()
    with pytest.raises(lowlands.IllegalMoveError, match="over"):
        state.apply(0)


def test_names_are_distinct_and_parse_back_however_they_are_typed(variant):
    for move in range(variant.num_moves + variant.num_outcomes):
        name = variant.move_name(move)
        assert name == " ".join(name.split())
        assert variant.parse_move(name) == move
        assert variant.parse_move(f"  {name.upper().replace(' ', '  ')}\t") == move


def test_an_id_has_one_name_for_every_number_of_players(variant):
    usual = lowlands.load(variant.name)
    assert (variant.num_moves, variant.num_outcomes) == (usual.num_moves, usual.num_outcomes)
    for move in range(usual.num_moves + usual.num_outcomes):
        assert variant.move_name(move) == usual.move_name(move)


def test_the_moves_of_a_decision_have_distinct_labels(variant):
    for state in decisions(variant, 60):
        labels = [state.label(move) for move in state.legal_moves()]
        assert all(labels)
        assert len(set(labels)) == len(labels), labels


def hoarder(moves, rng):
    """Keeps to the same few moves, so that supplies and decks run out."""
    return min(moves, key=lambda move: (move * 7919) % 101)


POLICIES = {
    "first": lambda moves, rng: moves[0],
    "last": lambda moves, rng: moves[-1],
    "mostly first": lambda moves, rng: moves[0] if rng.random() < 0.8 else rng.choice(moves),
    "mostly last": lambda moves, rng: moves[-1] if rng.random() < 0.8 else rng.choice(moves),
    "hoarder": hoarder,
}


@pytest.mark.parametrize("policy", POLICIES)
def test_stubborn_play_ends_in_time_and_repeats_no_state(variant, policy):
    for seed in range(3):
        keys = set()
        for moves, (state, _) in enumerate(walk(variant, seed, policy=POLICIES[policy])):
            assert moves <= variant.max_length
            assert state.key() not in keys
            keys.add(state.key())
            state.validate()


def test_random_games_keep_every_invariant(variant):

    variant.soak(30, seed=1)
    assert variant.playouts(300).moves.max() <= variant.max_length


@pytest.mark.soak
def test_a_million_random_games_keep_every_invariant(game):
    game.soak(1_000_000, seed=2, threads=2)


def count_paths(state, depth):
    if depth == 0:
        return 1
    branches = state.legal_moves() or [outcome for outcome, _ in state.chance_outcomes()]
    return sum(count_paths(state.child(branch), depth - 1) for branch in branches)


def test_perft_counts_what_the_one_state_api_reaches(game):
    for state in positions(game, 5, "explicit"):
        for depth in range(4):
            expected = count_paths(state, depth)
            assert lowlands.perft(state, depth) == expected
            assert lowlands.perft(state, depth, threads=3) == expected
            if expected > 1000:
                break
