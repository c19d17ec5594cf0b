"""What a batch reports of each row is what that row's State reports."""

import numpy as np
import pytest

import lowlands


def observer(state):
    return max(state.current_player, 0)


def test_players_keys_and_results(batch, states):
    assert list(batch) == states
    assert batch.current_player.tolist() == [state.current_player for state in states]
    assert batch.is_terminal.tolist() == [state.is_terminal for state in states]
    assert batch.keys().tolist() == [state.key() for state in states]
    assert batch.scores().tolist() == [state.scores() for state in states]
    assert batch.returns().tolist() == [state.returns() for state in states]


def test_the_three_forms_of_enumeration(batch, states, game):
    offsets, moves = batch.legal_moves()
    assert [part.tolist() for part in np.split(moves, offsets[1:-1])] == [
        state.legal_moves() for state in states
    ]
    masks = np.array([state.legal_mask() for state in states])
    assert np.array_equal(batch.legal_mask(), masks)
    bits = np.unpackbits(batch.legal_mask(packed=True).view(np.uint8), axis=1, bitorder="little")
    assert np.array_equal(bits[:, : game.num_moves], masks)
    assert not bits[:, game.num_moves :].any()


def test_chance_outcomes(batch, states):
    offsets, outcomes, odds = batch.chance_outcomes()
    pairs = list(zip(outcomes.tolist(), odds.tolist(), strict=True))
    for row, state in enumerate(states):
        assert pairs[offsets[row] : offsets[row + 1]] == state.chance_outcomes()


def test_observations_by_mover_by_seat_and_as_floats(batch, states, game):
    expected = np.array([state.view(observer(state)).observation() for state in states])
    assert np.array_equal(batch.observe(), expected)
    floats = batch.observe(dtype=np.float32)
    assert floats.dtype == np.float32
    assert np.array_equal(floats, expected)
    seats = np.arange(len(states)) % game.players
    for state, seat, seen in zip(states, seats, batch.observe(seats=seats), strict=True):
        assert np.array_equal(seen, state.view(seat).observation())


def test_a_missing_seat_is_named_with_its_row(batch, game):
    seats = np.zeros(len(batch), int)
    seats[7] = game.players
    for call in (batch.observe, batch.sample):
        with pytest.raises(lowlands.LowlandsError, match="row 7: there is no seat"):
            call(seats=seats)


def test_expand_gives_every_child(batch, states):
    children, parents, moves = batch.expand()
    expected = [
        (row, move)
        for row, state in enumerate(states)
        for move in state.legal_moves() or dict(state.chance_outcomes())
    ]
    assert list(zip(parents.tolist(), moves.tolist(), strict=True)) == expected
    assert list(children) == [states[row].child(move) for row, move in expected]
    assert len(children.expand()[0]) == sum(lowlands.perft(state, 2) for state in states)


def test_equal_keys_mean_equal_positions(game):
    frontier = lowlands.Batch.from_states([game.new_state(chance="explicit")])
    while len(frontier) < 500:
        frontier = frontier.expand()[0]
    assert len(np.unique(frontier.keys())) == len({row.tobytes() for row in frontier.states})


def test_samples_agree_with_each_rows_view(batch, states):
    samples = batch.sample(seed=4)
    for state, sample in zip(states, samples, strict=True):
        sample.validate()
        assert sample.view(observer(state)) == state.view(observer(state))
    assert list(samples.sample(seed=5)) == list(batch.sample(seed=5))
    assert list(samples) != list(batch.sample(seed=5))


def test_playouts_start_from_each_row_and_leave_it(batch, states, game):
    run = batch.playouts(6, seed=1)
    assert run.scores.shape == run.returns.shape == (len(states), 6, game.players)
    assert run.scores[-1].tolist() == [states[-1].scores()] * 6
    assert run.moves[-1].tolist() == [0] * 6
    assert len(set(run.moves[0])) > 1
    assert list(batch) == states


def test_bot_moves_are_the_bots(batch, states):
    bot = lowlands.bot("greedy", seed=2)
    assert batch.bot_moves("greedy", 2).tolist() == [
        bot.choose(state.view(state.current_player)) if state.legal_moves() else lowlands.NO_MOVE
        for state in states
    ]


def test_the_structured_view_is_live_and_read_only(game):
    batch = lowlands.Batch(game, 3)
    live = batch.states
    assert live.shape == (3,)
    assert len(live.dtype.names) > 3
    before = live.tobytes()
    batch.apply(batch.random_moves())
    assert live.tobytes() != before
    with pytest.raises(ValueError, match="read-only"):
        live[0] = live[1]
    with pytest.raises(ValueError, match="WRITEABLE"):
        live.flags.writeable = True


def test_an_empty_batch_answers_with_empty_arrays(game):
    batch = lowlands.Batch(game, 0)
    batch.apply([])
    assert batch.legal_mask().shape == (0, game.num_moves)
    assert batch.observe().shape == (0, game.observation_size)
    assert batch.legal_moves()[0].tolist() == [0]
    assert len(batch.expand()[0]) == len(batch.sample()) == len(batch.keys()) == 0
