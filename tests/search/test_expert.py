"""The expert and its evaluation, in every game."""

import copy
import pickle
import time

import numpy as np
import pytest

import lowlands
from support import decisions, finished, is_interrupted, mover, played, positions

QUICK = "expert:level=1"


def choices(game, count):
    return [state for state in decisions(game, 3 * count) if len(state.legal_moves()) > 1][:count]


def test_it_beats_random_play(variant):
    seats = [QUICK] + [QUICK if variant.is_cooperative else "random"] * (variant.players - 1)
    end = play(variant, seats)
    if variant.is_cooperative or variant.players == 1:
        assert end.scores()[0] >= finished(variant, 0).scores()[0]
    else:
        assert end.returns()[0] == 1


def play(game, specs):
    state, bots = game.new_state(0), [lowlands.bot(spec) for spec in specs]
    while not state.is_terminal:
        state.apply(bots[state.current_player].choose(mover(state)))
    return state


def test_a_search_reports_whole_turns_and_every_move(game):
    for state in choices(game, 8):
        view, bot = mover(state), lowlands.bot(QUICK, 3)
        result = bot.search(view)
        assert result.best == result.turns[0].line[0] == bot.choose(view)
        assert sorted(move for move, _, _ in result.moves) == list(view.legal_moves())
        assert result.values[view.seat] == result.moves[0].value == result.turns[0].win_chance
        assert result.iterations == sum(move.visits for move in result.moves)
        ends = [played(state.copy(chance="explicit"), *turn.line) for turn in result.turns]
        assert len({end.key() for end in ends}) == len(ends)
        assert all(end.current_player != view.seat or end.at_turn_start for end in ends)
        assert all(0 <= turn.win_chance <= 1 and turn.visits > 0 for turn in result.turns)


def test_a_level_does_not_depend_on_the_threads(game):
    views = map(mover, reversed(choices(game, 8)))
    view = next(view for view in views if len(lowlands.bot(QUICK).search(view).turns) > 1)
    alone, shared = (lowlands.bot(f"expert:level=2,threads={n}").search(view) for n in (1, 3))
    assert alone == shared
    assert alone.iterations > lowlands.bot(QUICK).search(view).iterations
    assert lowlands.bot("expert:level=2").choose(view) == alone.best


def test_a_higher_level_plays_on_through_more_deals(game):
    views = (mover(state) for state in choices(game, 12) if state.at_turn_start)
    view = max(views, key=lambda view: len(lowlands.bot(QUICK).search(view).turns))
    results = [lowlands.bot(f"expert:level={level}").search(view) for level in (1, 2, 3)]
    visits = [result.turns[0].visits for result in results]
    assert visits[0] < visits[1] < visits[2]


def test_rivals_chances_sum_to_one_and_a_team_shares_one(game):
    for state in choices(game, 3):
        values = lowlands.bot("expert:level=2").search(mover(state)).values
        assert len(set(values)) == 1 if game.is_cooperative else np.isclose(sum(values), 1)


@pytest.mark.soak
@pytest.mark.parametrize("name", ["lowlands", "tipperary", "arle"])
def test_a_favourite_wins_as_often_as_it_says(name):
    game, bot, errors = lowlands.load(name, 2), lowlands.bot("expert:level=2"), []
    for index in range(120):
        state, said = game.new_state(11, index), []
        while not state.is_terminal:
            result = bot.search(mover(state))
            if state.at_turn_start and result.turns[0].win_chance > 0.6:
                said.append((state.current_player, result.turns[0].win_chance))
            state.apply(result.best)
        errors += [state.returns()[seat] - chance for seat, chance in said]
    assert abs(np.mean(errors)) < 0.05


def test_hidden_cards_and_true_draws_do_not_reach_it(game):
    states = choices(game, 4)
    twins = [mover(state).sample(5) for state in states]
    own, other = (lowlands.Batch.from_states(each).search(QUICK) for each in (states, twins))
    assert own == other


def test_a_batch_searches_each_row_as_the_bot_does(game):
    states = [*positions(game, 6, "explicit"), finished(game, 0).copy(chance="explicit")]
    found = lowlands.Batch.from_states(states, threads=2).search(QUICK, 9)
    bot = lowlands.bot(QUICK, 9)
    assert found == [bot.search(mover(s)) if s.current_player >= 0 else None for s in states]
    with pytest.raises(lowlands.LowlandsError, match="greedy does not search"):
        lowlands.Batch.from_states(states).search("greedy")


def test_a_row_is_judged_alike_whatever_came_before_it(game):
    states = positions(game, 20, "explicit")
    together = lowlands.Batch.from_states(states).evaluate(deals=2)
    for row, state in enumerate(states):
        returns, scores = state.copy(seed=1).evaluate(deals=2)
        assert np.array_equal(returns, together.returns[row])
        assert np.array_equal(scores, together.scores[row])
    assert ((together.returns >= 0) & (together.returns <= 1)).all()
    assert game.is_cooperative or game.players == 1 or np.allclose(together.returns.sum(1), 1)


def test_a_finished_game_is_judged_by_its_result(variant):
    end = finished(variant, 2)
    returns, scores = end.evaluate()
    assert np.allclose(returns, end.returns())
    assert np.array_equal(scores, end.scores())


def test_a_limit_in_time_ends_a_search_of_hours(game):
    view, began = mover(choices(game, 1)[0]), time.monotonic()
    assert lowlands.bot("expert:seconds=0.05").search(view).best in view.legal_moves()
    assert time.monotonic() - began < 30


def test_ctrl_c_stops_it():
    view = mover(lowlands.load("lowlands").new_state(0))
    assert is_interrupted(lambda: lowlands.bot("expert:seconds=3600,threads=2").search(view))


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("expert:level=0", "level must be a whole number from 1 to 3"),
        ("expert:level=4", "level must be a whole number from 1 to 3"),
        ("expert:seconds=0", "more than 0"),
        ("expert:iterations=5", "expert has no setting"),
        ("expert:weights=", "must be the path of a file"),
        ("expert:weights=no such file", "no such file.*cannot read the weights"),
        ("ismcts:level=1", "ismcts has no setting"),
    ],
)
def test_a_bad_setting_is_refused(spec, cause):
    with pytest.raises(lowlands.LowlandsError, match=cause):
        lowlands.bot(spec)


def test_it_is_copied_as_any_bot_is(game):
    view, bot = mover(choices(game, 1)[0]), lowlands.bot(QUICK, 4)
    for twin in (pickle.loads(pickle.dumps(bot)), copy.deepcopy(bot)):
        assert twin.search(view) == bot.search(view)
