"""`expand_turn` equals a plain search over `child`, in every game."""

import itertools

import numpy as np
import pytest

import lowlands
from support import decisions, played, positions, walk

SMALL = 300


def is_result(state, mover):
    return state.current_player != mover or state.at_turn_start


def plain_search(root, allowed=None):
    """The keys of the results. A position with other draws to come is searched again."""
    results, seen, waiting = set(), set(), [root]
    while waiting:
        state = waiting.pop()
        for move in state.legal_moves():
            if allowed is not None and not allowed[move]:
                continue
            child = state.child(move)
            if is_result(child, root.current_player):
                results.add(child.key())
            elif child._row() not in seen:
                seen.add(child._row())
                waiting.append(child)
    return results


def small_turns(game, count, **settings):
    """Decisions, in mid-turn too, whose results are few enough for Python to search."""
    found = ((state, state.expand_turn(limit=SMALL, **settings)) for state in decisions(game, 60))
    small = [(state, turns) for state, turns in found if turns.complete[0]]
    assert len(small) >= 5
    return sorted(small, key=lambda pair: -len(pair[1]))[:count]


def assert_lines_lead_to_results(root, found):
    for number, result in enumerate(found.states):
        state = root
        for step, move in enumerate(found.line(number)):
            assert step == 0 or not is_result(state, root.current_player)
            state = state.child(move)
        assert is_result(state, root.current_player)
        assert state == result


@pytest.mark.parametrize("chance", ["explicit", "sampled"])
def test_the_results_are_those_of_a_plain_search(variant, chance):
    for state, found in small_turns(variant, 8, chance=chance):
        root = state.copy(chance=chance)
        assert sorted(found.states.keys().tolist()) == sorted(plain_search(root))
        assert_lines_lead_to_results(root, found)


def test_a_mask_leaves_the_results_of_its_moves(game):
    allowed = np.random.default_rng(0).random(game.num_moves) < 0.7
    allowed[0] = False
    for state, _ in small_turns(game, 20):
        found = state.expand_turn(moves=allowed)
        assert set(found.states.keys().tolist()) == plain_search(
            state.copy(chance="explicit"), allowed
        )
        assert allowed[found.moves].all()


@pytest.mark.parametrize("chance", ["explicit", "sampled"])
def test_candidates_are_some_of_the_results(variant, chance):
    for state, whole in small_turns(variant, 25, chance=chance):
        found = state.expand_turn(candidates=True, chance=chance)
        keys = found.states.keys().tolist()
        assert len(set(keys)) == len(keys) > 0
        assert set(keys) <= set(whole.states.keys().tolist())
        assert_lines_lead_to_results(state.copy(chance=chance), found)


def test_every_decision_has_a_short_list_of_legal_candidates(variant):
    sizes = []
    for state in decisions(variant, 40):
        found = state.expand_turn(candidates=True, limit=20_000)
        assert found.complete[0]
        root, last = state.copy(chance="explicit"), len(found) - 1
        for number in {0, last // 2, last}:
            assert played(root, *found.line(number)) == found.states[number]
        sizes.append(len(found))
    assert np.median(sizes) < 500


@pytest.mark.parametrize("candidates", [False, True])
def test_the_lines_reveal_nothing(game, candidates):
    for number, state in enumerate(decisions(game, 30)):
        seat = state.current_player
        twin = state.view(seat).sample(number)
        found, other = (
            each.expand_turn(candidates=candidates, limit=SMALL) for each in (state, twin)
        )
        leak = f"a move depends on a hand that seat {seat} cannot see: let its holder answer"
        assert np.array_equal(found.offsets, other.offsets), leak
        assert np.array_equal(found.moves, other.moves), leak
        assert found.states[-1].view(seat) == other.states[-1].view(seat), leak


def test_the_limit_cuts_only_a_longer_list(game):
    state, whole = small_turns(game, 1)[0]
    assert state.expand_turn(limit=len(whole)).complete.tolist() == [True]
    cut = state.expand_turn(limit=len(whole) - 1)
    assert cut.complete.tolist() == [False]
    assert np.array_equal(cut.states.keys(), whole.states.keys()[:-1])


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_gives_each_rows_results_in_order(game, threads):
    roots = positions(game, 40, "explicit")
    found = lowlands.Batch.from_states(roots, threads=threads).expand_turn(limit=SMALL)
    alone = [root.expand_turn(limit=SMALL) for root in roots]
    assert found.parents.tolist() == [row for row, own in enumerate(alone) for _ in range(len(own))]
    assert found.complete.tolist() == [own.complete[0] for own in alone]
    assert list(found.states) == [state for own in alone for state in own.states]
    assert np.array_equal(found.moves, np.concatenate([own.moves for own in alone]))
    assert [len(own) > 0 for own in alone] == [root.current_player >= 0 for root in roots]


def test_every_door_agrees_where_turns_start(variant):
    states = [state for state, _ in walk(variant, 1, "explicit")]
    flags = [state.at_turn_start for state in states]
    assert lowlands.Batch.from_states(states).at_turn_start.tolist() == flags
    for state, seat in itertools.product(states, range(variant.players)):
        assert state.view(seat).at_turn_start == state.at_turn_start
        assert state.current_player >= 0 or not state.at_turn_start
    assert any(flags)


def turn_paths(state, depth):
    if depth == 0:
        return 1
    children = [state.child(outcome) for outcome, _ in state.chance_outcomes()]
    return sum(turn_paths(child, depth - 1) for child in children or state.expand_turn().states)


def test_perft_by_turns_counts_results_and_outcomes(game):
    checked = 0
    for state, found in small_turns(game, 60):
        root = state.copy(chance="explicit")
        assert lowlands.perft(state, 1, turns=True) == len(plain_search(root))
        if len(found) < 10 and found.states.expand_turn(limit=SMALL).complete.all():
            assert lowlands.perft(state, 2, turns=True, threads=2) == turn_paths(root, 2)
            checked += 1
    assert checked
