"""Applying moves, auto-reset, and independence from threads and size."""

import numpy as np
import pytest

import lowlands


def test_apply_steps_each_row(batch, states):
    moves = batch.random_moves()
    assert moves[-1] == lowlands.NO_MOVE
    batch.apply(moves)
    assert list(batch) == [
        state if state.is_terminal else state.child(move)
        for state, move in zip(states, moves, strict=True)
    ]


def test_where_steps_only_the_chosen_rows(batch, states):
    chosen = np.arange(len(batch)) == 3
    moves = np.where(chosen, batch.random_moves(), 10**6)
    batch.apply(moves, where=chosen)
    states[3].apply(moves[3])
    assert list(batch) == states


@pytest.mark.parametrize("offset", [2**16, 2**32, -(2**32), 2**64])
def test_one_bad_move_steps_no_row_and_names_its_row(batch, states, offset):
    moves = batch.random_moves().tolist()
    moves[-2] += offset
    with pytest.raises(lowlands.IllegalMoveError, match=f"row {len(states) - 2}: "):
        batch.apply(moves)
    assert list(batch) == states


def test_no_move_is_for_finished_rows_only(batch):
    with pytest.raises(lowlands.IllegalMoveError, match="row 0: NO_MOVE"):
        batch.apply(np.full(len(batch), lowlands.NO_MOVE))
    moves = batch.random_moves().astype(np.uint64)
    with pytest.raises(lowlands.IllegalMoveError, match=f"row {batch.is_terminal.argmax()}: "):
        batch.apply(moves)


def test_moves_of_the_wrong_form_are_refused(batch):
    moves = batch.random_moves()
    for wrong in (moves.astype(float), moves.astype(bool), moves.astype(str)):
        with pytest.raises(TypeError, match="integers"):
            batch.apply(wrong)
    for wrong in (moves[1:], moves[None], 0):
        with pytest.raises(lowlands.LowlandsError, match="shape"):
            batch.apply(wrong)


def test_rows_are_the_games_of_the_seed_or_of_a_seed_each(game):
    assert list(lowlands.Batch(game, 3, 7)) == [game.new_state(7, index) for index in range(3)]
    seeds = [5, 2**64 - 1, 0]
    assert list(lowlands.Batch(game, 3, seeds)) == [game.new_state(seed) for seed in seeds]


def test_autoreset_keeps_each_finished_games_result(game):
    batch = lowlands.Batch(game, 4, seed=3, autoreset=True)
    states, ended = list(batch), 0
    while ended < 8:
        moves = batch.random_moves()
        batch.apply(moves)
        just_ended = batch.just_ended
        for row, state in enumerate(states):
            state.apply(moves[row])
            assert just_ended[row] == state.is_terminal
            if state.is_terminal:
                assert batch.final_scores[row].tolist() == state.scores()
                assert batch.final_returns[row].tolist() == state.returns()
                states[row] = game.new_state(*batch.origins[row])
                ended += 1
    assert list(batch) == states


def test_results_are_kept_only_with_autoreset(batch):
    with pytest.raises(lowlands.LowlandsError, match="autoreset"):
        _ = batch.final_scores


def test_reset_starts_only_the_chosen_rows(game):
    batch = lowlands.Batch(game, 3)
    batch.apply(batch.random_moves())
    expected = list(batch)
    batch.reset(9, where=[False, True, False])
    expected[1] = game.new_state(9, 1)
    assert list(batch) == expected


def everything(game, size, threads):
    """Of the first rows, after some play."""
    batch = lowlands.Batch(game, size, seed=1, threads=threads, autoreset=True)
    for _ in range(60):
        batch.apply(batch.random_moves())
    children, parents, _ = batch.expand()
    rows = [
        batch.keys(),
        batch.legal_mask(),
        batch.observe(),
        batch.sample(2).keys(),
        batch.playouts(1, 3).scores,
    ]
    return [*(part[:1100] for part in rows), children.keys()[parents < 1100]]


def test_no_result_depends_on_threads_or_size(game):
    for one, other in zip(everything(game, 1100, 1), everything(game, 1700, 3), strict=True):
        assert np.array_equal(one, other)
