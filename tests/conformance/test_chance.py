"""Chance is one set of rules with two drivers, and its streams are apart."""

import math
from collections import Counter

import numpy as np
import pytest

import lowlands
from support import decisions, finish, positions, walk


def chance_nodes(game, seed):
    return [s for s, _ in walk(game, seed, "explicit") if s.current_player == lowlands.CHANCE]


def test_sampled_and_explicit_chance_play_the_same_game(variant):
    for seed in range(8):
        sampled = [state.key() for state, _ in walk(variant, seed)]
        explicit = [
            state.key()
            for state, _ in walk(variant, seed, "explicit")
            if state.current_player != lowlands.CHANCE
        ]
        assert sampled == explicit


def test_a_game_can_change_drivers_at_any_point(game):
    for state in positions(game, 10, "explicit"):
        assert finish(state.copy(chance="sampled")).key() == finish(state).key()


def test_a_chance_node_has_exact_odds_and_no_move(variant):
    for state in chance_nodes(variant, 0):
        outcomes, odds = zip(*state.chance_outcomes(), strict=True)
        assert list(outcomes) == sorted(set(outcomes))
        assert variant.num_moves <= outcomes[0]
        assert outcomes[-1] < variant.num_moves + variant.num_outcomes
        assert min(odds) > 0
        assert math.fsum(odds) == pytest.approx(1, abs=1e-12)
        assert state.legal_moves() == []
        assert not state.legal_mask().any()


def test_only_a_possible_outcome_is_accepted(game):
    for state in chance_nodes(game, 1)[::9]:
        possible = dict(state.chance_outcomes())
        for outcome in range(game.num_moves - 1, game.num_moves + game.num_outcomes):
            if outcome in possible:
                state.child(outcome).validate()
            else:
                with pytest.raises(lowlands.IllegalMoveError):
                    state.apply(outcome)


def test_a_seat_cannot_play_an_outcome(game):
    for state in decisions(game, 3):
        for outcome in range(game.num_moves, game.num_moves + game.num_outcomes):
            with pytest.raises(lowlands.IllegalMoveError):
                state.apply(outcome)


def test_draws_follow_the_odds(game):
    nodes, draws = chance_nodes(game, 2), 2000
    for state in nodes[:: 1 + len(nodes) // 4]:
        seen = Counter(state.copy(seed).drawn_outcome() for seed in range(draws))
        for outcome, probability in state.chance_outcomes():
            deviation = math.sqrt(draws * probability * (1 - probability))
            assert abs(seen[outcome] - draws * probability) <= 4.5 * deviation + 1e-9


def test_rows_resets_and_seeds_share_no_game(game):
    generators = set()
    for seed in range(3):
        batch = lowlands.Batch(game, 20, seed)
        for _ in range(3):
            generators |= {state.to_dict()["generator"]["key"] for state in batch}
            batch.reset()
    assert len(generators) == 3 * 20 * 3


def test_neighbouring_seeds_play_other_games(game):
    runs = (game.playouts(200, seed) for seed in (0, 1))
    first, second = (np.column_stack([run.moves, run.scores]) for run in runs)
    # Short games often end alike, so neighbours are measured against all pairs.
    alike = (first[:, None] == second).all(axis=2)
    for shift in (-1, 0, 1):
        assert alike.diagonal(shift).mean() < alike.mean() + 0.15


def test_thinking_changes_no_later_draw(game):
    bot = lowlands.bot("ismcts:iterations=20")
    for state in decisions(game, 4):
        undisturbed = state.copy()
        view = state.view(state.current_player)
        bot.choose(view)
        finish(view.sample(3))
        assert finish(state) == finish(undisturbed)
