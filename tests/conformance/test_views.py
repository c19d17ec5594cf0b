"""A seat learns nothing that it could not see. Twins are states that it cannot tell apart."""

import pickle
from collections import defaultdict

import numpy as np
import pytest

import lowlands
from lowlands._catalog import PACKAGES
from support import decisions, finish, positions, walk


def twins(game, count, chance="explicit"):
    """A seat's view of a state, and its view of another that it cannot tell from it."""
    for number, state in enumerate(positions(game, count, chance)):
        seat = state.current_player if number % 2 else number // 2 % game.players
        view = state.view(max(seat, 0))
        yield view, view.sample(number, chance=chance).view(view.seat)


def test_twins_look_alike_in_every_form(variant):
    for view, twin in twins(variant, 40):
        assert view == twin
        assert view.key() == twin.key()
        assert view.to_dict() == twin.to_dict()
        assert np.array_equal(view.observation(), twin.observation())
        assert view.legal_moves() == twin.legal_moves()
        assert str(view) == str(twin)
        assert pickle.dumps(view) == pickle.dumps(twin)


def test_twins_give_the_mover_the_same_moves_labels_and_refusals(variant):
    for number, state in enumerate(decisions(variant, 15)):
        view = state.view(state.current_player)
        twin = view.sample(number)
        assert state.legal_moves() == view.legal_moves() == twin.legal_moves()
        for move in range(variant.num_moves):
            assert state.why_illegal(move) == view.why_illegal(move) == twin.why_illegal(move)
        for move in state.legal_moves():
            assert state.label(move) == view.label(move) == twin.label(move)


def test_who_is_asked_next_gives_no_hand_away(variant):
    for number, state in enumerate(decisions(variant, 150)):
        twin = state.view(state.current_player).sample(number, chance="explicit")
        explicit = state.copy(chance="explicit")
        for move in state.legal_moves():
            assert explicit.child(move).current_player == twin.child(move).current_player, (
                f"what follows {variant.move_name(move)!r} depends on a hand that the mover "
                f"cannot see: let its holder answer with a move\n{state}"
            )


def test_a_seat_that_is_not_to_move_is_shown_no_moves(game):
    for state in decisions(game, 10):
        for seat in set(range(game.players)) - {state.current_player}:
            view = state.view(seat)
            assert view.current_player == state.current_player
            assert view.legal_moves() == []
            assert not view.legal_mask().any()


def test_draws_that_look_alike_are_told_alike(variant):
    if not variant.has_hidden_hands:
        pytest.skip("every seat sees every draw")
    for state, _ in walk(variant, 4, "explicit"):
        if state.current_player != lowlands.CHANCE:
            continue
        seat = state.key() % variant.players
        stories = defaultdict(set)
        for outcome, _ in state.chance_outcomes():
            stories[state.child(outcome).view(seat)].add(state.narrate(outcome, seat))
        assert all(len(told) == 1 for told in stories.values())


def test_a_view_holds_no_generator(game):
    state = decisions(game, 3)[1]
    assert state.view(0) == state.copy(seed=99).view(0)
    assert state.to_dict()["generator"]["key"] not in str(state.view(0).to_dict())


def test_a_sample_is_valid_and_plays_on(variant):
    for view, twin in twins(variant, 25):
        sample = view.sample(5)
        assert sample == twin.sample(5)
        sample.validate()
        assert sample.is_terminal or sample.legal_moves()
        finish(sample).validate()


def test_samples_differ_in_what_is_hidden(game):
    views = [state.view(0) for state in decisions(game, 20)]
    hands = [len({view.sample(seed).key() for seed in range(20)}) for view in views]
    if game.has_hidden_hands:
        # A game of three cards leaves only two that the other seat may hold.
        assert np.median(hands) > (2 if game.name in PACKAGES else 1), (
            "a view gives the other hands away: does it keep the deck's counts?"
        )
    futures = {views[0].sample(seed).to_dict()["generator"]["key"] for seed in range(20)}
    assert len(futures) == 20


@pytest.mark.parametrize("spec", ["random", "greedy", "ismcts:iterations=30"])
def test_a_bot_plays_one_move_on_twins(game, spec):
    bot = lowlands.bot(spec, seed=3)
    for number, state in enumerate(decisions(game, 8)):
        view = state.view(state.current_player)
        move = bot.choose(view)
        assert state.is_legal(move)
        assert bot.choose(view.sample(number).view(view.seat)) == move


def test_observations_keep_to_their_layout(variant):
    sections = list(variant.observation_layout.values())
    assert [s.slice.start for s in sections] == [0] + [s.slice.stop for s in sections[:-1]]
    assert sections[-1].slice.stop == variant.observation_size
    highs = np.concatenate([np.full(s.slice.stop - s.slice.start, s.high) for s in sections])
    batch = lowlands.Batch(variant, 64, chance="explicit")
    while not batch.is_terminal.all():
        for seats in (None, variant.players - 1):
            # Two fills show that every byte is written.
            ones = np.full((64, variant.observation_size), 255, np.uint8)
            batch.observe(ones, seats=seats)
            assert np.array_equal(ones, batch.observe(np.zeros_like(ones), seats=seats))
            assert (ones <= highs).all()
        batch.apply(batch.random_moves())


def test_the_observation_tells_apart_decisions_with_other_moves(variant):
    moves_by_observation = {}
    for seed in range(10):
        for state, move in walk(variant, seed):
            if move is not None:
                seen = state.view(state.current_player).observation().tobytes()
                moves = state.legal_moves()
                assert moves_by_observation.setdefault(seen, moves) == moves


@pytest.mark.parametrize("seat", [-1, 8, 2**32, 2**64])
def test_there_is_no_view_from_a_missing_seat(game, seat):
    with pytest.raises(lowlands.LowlandsError, match="seat"):
        game.new_state().view(seat)
