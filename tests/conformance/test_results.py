"""Scores, returns and bulk play mean the same in every game."""

import numpy as np
import pytest

import lowlands
from lowlands._catalog import PACKAGES
from support import decisions, finished, positions


def test_the_score_sheet_sums_to_the_scores(variant):
    for state in positions(variant, 30, "explicit"):
        sheet = state.score_sheet()
        assert [sum(seat.values()) for seat in sheet] == pytest.approx(state.scores())
        assert all(list(seat) == list(sheet[0]) for seat in sheet)


def test_returns_are_zero_until_the_end(variant):
    for state in decisions(variant, 10):
        assert state.returns() == [0] * variant.players


def test_returns_go_to_the_winners(variant):
    run = variant.playouts(1000)
    if variant.is_cooperative or variant.players == 1:
        assert np.isin(run.returns, (0, 1)).all()
        assert (run.returns == run.returns[:, :1]).all()
        return
    assert run.returns.sum(axis=1) == pytest.approx(1)
    winners = run.returns > 0
    assert (run.scores == run.scores.max(axis=1, keepdims=True))[winners].all()
    assert run.returns == pytest.approx(winners / winners.sum(axis=1, keepdims=True))
    assert winners.any(axis=0).all()


def test_measures_are_numbers_for_the_game_and_each_seat(variant):
    measures = finished(variant, 0).measures()
    assert len(measures["seats"]) == variant.players
    numbers = [n for table in (measures["game"], *measures["seats"]) for n in table.values()]
    assert numbers or variant.name not in PACKAGES
    assert np.isfinite(numbers).all()


def test_measures_are_named_in_plain_words(variant):
    """A component's name may follow, as the set spells it."""
    measures = finished(variant, 0).measures()
    names = [name for table in (measures["game"], *measures["seats"]) for name in table]
    assert not [name for name in names if not name.split()[0].isalpha()]


def test_a_score_sheet_holds_floats(game):
    sheet = finished(game, 0).score_sheet()
    assert {type(points) for seat in sheet for points in seat.values()} == {float}


def test_playouts_depend_on_neither_threads_nor_their_number(game):
    whole = game.playouts(300, seed=5)
    for other, part in [
        (game.playouts(300, seed=5, threads=3), slice(None)),
        (game.playouts(70, seed=5), slice(70)),
        (game.playouts(100, seed=5, first=200), slice(200, None)),
    ]:
        for name in ("scores", "returns", "moves"):
            assert np.array_equal(getattr(other, name), getattr(whole, name)[part])


def test_playouts_are_the_games_that_the_checked_api_plays(variant):
    run = variant.playouts(12, seed=9)
    batch = lowlands.Batch(variant, 12, seed=9)
    states = [variant.new_state(9, index) for index in range(12)]
    lengths = np.zeros(12, int)
    while not batch.is_terminal.all():
        moves = batch.random_moves()
        batch.apply(moves)
        for row in np.flatnonzero(moves != lowlands.NO_MOVE):
            states[row].apply(moves[row])
            lengths[row] += 1
    assert list(batch) == states
    assert run.moves.tolist() == lengths.tolist()
    assert run.scores.tolist() == [state.scores() for state in states]
    # An array holds a third of a win in single precision.
    assert run.returns.tolist() == np.float32([state.returns() for state in states]).tolist()


def test_every_position_prints(variant):
    for state in positions(variant, 25, "explicit"):
        assert len(str(state).splitlines()) > (3 if variant.name in PACKAGES else 1)
        assert variant.name in repr(state)


def test_an_unknown_option_is_named(game):
    with pytest.raises(lowlands.LowlandsError, match="colour"):
        lowlands.load(game.name, colour="red")


def test_only_the_boxs_numbers_of_players_load(game):
    counts = game.player_counts
    for players in (counts[0] - 1, counts[-1] + 1, -1, 2**32 + counts[0]):
        with pytest.raises(lowlands.LowlandsError, match="players"):
            lowlands.load(game.name, players)
