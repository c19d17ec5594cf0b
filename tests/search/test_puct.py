import itertools

import numpy as np
import pytest

import lowlands
from support import decisions, finished, mover, walk

DUEL = lowlands.load("tipperary", 2)


def flat(game):
    return lambda observations, masks: (masks, np.full((len(masks), game.players), 0.5))


def quirky(game, seen=None):
    """An evaluator whose answer for a row depends on all of that row and on nothing else."""
    weights = np.arange(game.observation_size) % 251 + 1

    def evaluate(observations, masks):
        if seen is not None:
            seen.append((observations, masks))
        digest = (observations @ weights)[:, None]
        priors = (digest + np.arange(game.num_moves)) % 7 + 1
        return priors, (digest + 3 * np.arange(game.players)) % 11 / 10

    return evaluate


def test_a_search_accounts_for_every_iteration_and_move(variant):
    views = [mover(state) for state in decisions(variant, 8)]
    results = lowlands.Puct(quirky(variant), 20).search_many(views)
    for view, result in zip(views, results, strict=True):
        visits = [entry.visits for entry in result.moves]
        assert sum(visits) == result.iterations == 20
        assert visits == sorted(visits, reverse=True)
        assert sorted(entry.move for entry in result.moves) == view.legal_moves()
        mean = sum(entry.visits * entry.value for entry in result.moves) / 20
        assert mean == pytest.approx(result.values[view.seat], abs=1e-5)


def test_no_result_depends_on_the_other_views_or_the_threads(game):
    views, seen = [mover(state) for state in decisions(game, 40)], []
    together = lowlands.Puct(quirky(game, seen), 8, noise=0.3, threads=2).search_many(views)
    alone = lowlands.Puct(quirky(game), 8, noise=0.3)
    assert together[::5] == [alone.search(view) for view in views[::5]]
    assert [result.best for result in together[::5]] == [alone.choose(v) for v in views[::5]]
    assert together != lowlands.Puct(quirky(game), 8, seed=1, noise=0.3).search_many(views)
    assert len(seen) <= 9, "one call for the roots and one for each iteration"
    assert seen[0][0].tolist() == [view.observation().tolist() for view in views]
    assert seen[0][1].tolist() == [view.legal_mask().tolist() for view in views]


def test_the_evaluator_sees_the_same_on_twins(game):
    def shown(states):
        seen = []
        lowlands.Puct(quirky(game, seen), 15).search_many(map(mover, states))
        return [observations.tobytes() + masks.tobytes() for observations, masks in seen]

    states = decisions(game, 8)
    assert shown(states) == shown([mover(state).sample(seed=1) for state in states])


def test_visits_follow_the_priors_when_values_are_equal():
    view = mover(max(decisions(DUEL, 20), key=lambda state: len(state.legal_moves())))
    first, second = view.legal_moves()[1:3]

    def evaluate(observations, masks):
        priors = np.where(masks, 1e-6, np.nan)
        priors[:, [first, second]] = 30, 10
        return priors, np.full((len(masks), 2), 0.5)

    best, next_best, *_ = lowlands.Puct(evaluate, 80).search(view).moves
    assert (best.move, next_best.move) == (first, second)
    assert (best.visits, next_best.visits) == pytest.approx((60, 20), abs=2)
    noisy = lowlands.Puct(evaluate, 80, noise=0.5).search(view).moves
    assert sum(entry.visits > 0 for entry in noisy) > 2


def test_values_are_counted_from_the_mover():
    game = lowlands.load("tipperary", 3)
    checked = set()
    for state, _ in walk(game, 0):
        if len(state.legal_moves()) < 2:
            continue
        seat, after = state.current_player, state.child(state.legal_moves()[0])
        if after.current_player == seat and len(after.legal_moves()) > 1:
            search = lowlands.Puct(lambda _, masks: (masks, [[0.5, 0.25, 0.125]]), 1)
            result = search.search(mover(state))
            assert [result.values[(seat + i) % 3] for i in range(3)] == [0.5, 0.25, 0.125]
            assert result.moves[0].value == 0.5
            checked.add(seat)
    assert checked == {0, 1, 2}


def test_the_search_finds_a_last_move_that_wins():
    decisive = 0
    for seed in range(150):
        state = [state for state, _ in walk(DUEL, seed) if len(state.legal_moves()) > 1][-1]
        seat, ends = state.current_player, {}
        for move in state.legal_moves():
            ends[move] = state.copy(chance="explicit").child(move)
            while len(ends[move].legal_moves()) == 1:
                ends[move].apply(ends[move].legal_moves()[0])
        wins = {move: end.returns()[seat] for move, end in ends.items()}
        if all(end.is_terminal for end in ends.values()) and len(set(wins.values())) > 1:
            best = lowlands.Puct(flat(DUEL), 300).search(mover(state)).moves[0]
            assert wins[best.move] == best.value == max(wins.values())
            decisive += 1
            if decisive == 3:
                return
    pytest.fail("too few games turned on their last move")


@pytest.mark.parametrize(
    ("answer", "error", "cause"),
    [
        (lambda p, v: None, TypeError, r"\(priors, values\)"),
        (lambda p, v: (p, v, v), TypeError, r"\(priors, values\)"),
        (lambda p, v: (v, p), ValueError, rf"priors must have shape \(1, {DUEL.num_moves}\)"),
        (lambda p, v: (p, v[:, 0]), ValueError, r"values must have shape \(1, 2\), not \(1,\)"),
        (lambda p, v: (p, [["a", "b"]]), TypeError, "real numbers"),
        (lambda p, v: (p, [[1], [1, 2]]), TypeError, "not an array"),
        (lambda p, v: (p * 0, v), ValueError, "0 for every legal move"),
        (lambda p, v: (-p, v), ValueError, "negative.*logits"),
        (lambda p, v: (p * np.nan, v), ValueError, "not finite"),
        (lambda p, v: (p + np.inf, v), ValueError, "not finite"),
        (lambda p, v: (p, v * np.nan), ValueError, r"values is not within \[0, 1\]"),
        (lambda p, v: (p, -v), ValueError, r"values is not within \[0, 1\]"),
        (lambda p, v: (p, v * 3), ValueError, r"values is not within \[0, 1\]"),
        (lambda p, v: 1 / 0, ZeroDivisionError, "division"),
    ],
)
def test_a_bad_answer_is_refused(answer, error, cause):
    search = lowlands.Puct(lambda _, masks: answer(masks * 1.0, np.full((len(masks), 2), 0.5)))
    with pytest.raises(error, match=cause):
        search.search(mover(DUEL.new_state()))


def test_the_evaluator_may_spoil_its_arguments():
    def vandal(observations, masks):
        priors, values = quirky(DUEL)(observations, masks)
        observations[:], masks[:] = 0, True
        return np.asfortranarray(priors), values.tolist()

    views = [mover(state) for state in decisions(DUEL, 4)]
    results = lowlands.Puct(quirky(DUEL), 10).search_many(views)
    assert lowlands.Puct(vandal, 10).search_many(views) == results


def test_an_answer_that_is_absorbed_in_parts_gives_the_same(monkeypatch):
    views = [mover(state) for state in decisions(DUEL, 7)]
    search = lowlands.Puct(quirky(DUEL), 10)
    results = search.search_many(views)
    monkeypatch.setattr(lowlands.puct, "_PRIORS_BETWEEN_SIGNALS", 3 * DUEL.num_moves)
    assert search.search_many(views) == results

    def spoil_last(observations, masks):
        priors, values = quirky(DUEL)(observations, masks)
        priors[-1] = 0
        return priors, values

    with pytest.raises(ValueError, match=f"row {len(views) - 1} of the evaluator's priors"):
        lowlands.Puct(spoil_last).search_many(views)


def test_bad_arguments_are_refused():
    search, view = lowlands.Puct(flat(DUEL)), mover(DUEL.new_state())
    assert search.search_many([]) == []
    for call, error, cause in [
        (lambda: lowlands.Puct(None), TypeError, "callable"),
        (lambda: lowlands.Puct(print, 0), ValueError, "iterations"),
        (lambda: lowlands.Puct(print, noise=float("nan")), ValueError, "noise"),
        (lambda: lowlands.Puct(print, exploration="1"), TypeError, "exploration"),
        (lambda: lowlands.Puct(print, 10**6).search_many([view] * 50_000), ValueError, "GB"),
        (lambda: search.search(DUEL.new_state()), TypeError, "View"),
        (lambda: search.choose(finished(DUEL, 0).view(0)), ValueError, "over"),
        (
            lambda: search.search_many([view, mover(lowlands.load("arle").new_state())]),
            ValueError,
            "another game",
        ),
        (lambda: lowlands.Puct(print).search_many(itertools.repeat(view)), ValueError, "65,536"),
        (lambda: lowlands.selfplay(DUEL, print, 1, batch_size=0), ValueError, "batch_size"),
        (lambda: lowlands.selfplay("tipperary", print, 1), TypeError, "Game"),
    ]:
        with pytest.raises(error, match=cause):
            call()


def test_an_episode_is_the_game_that_its_moves_replay(game):
    episodes = list(lowlands.selfplay(game, flat(game), 2, 7, iterations=3, sampled_moves=5))
    assert [episode.index for episode in episodes] == [0, 1]
    for episode in episodes:
        state, row = game.new_state(7, episode.index), 0
        for move in episode.moves:
            if len(state.legal_moves()) > 1:
                view, shares = mover(state), episode.visit_shares[row]
                assert episode.seats[row] == view.seat
                assert (episode.observations[row] == view.observation()).all()
                assert (episode.masks[row] == view.legal_mask()).all()
                assert shares[move] > 0 if row < 5 else shares[move] == shares.max()
                row += 1
            state.apply(move)
        assert state.is_terminal
        assert row == len(episode.observations)
        assert episode.scores.tolist() == state.scores()
        assert episode.visit_shares.sum(axis=1) == pytest.approx(1)
        assert not episode.visit_shares[~episode.masks].any()
        for seat, returns in zip(episode.seats, episode.returns.tolist(), strict=True):
            assert returns == state.returns()[seat:] + state.returns()[:seat]


def test_selfplay_does_not_depend_on_the_batch_size_and_its_games_differ():
    # Nothing is dealt in this game, so only the search's own luck tells two games apart.
    game = lowlands.load("arle", 1, components="printed")

    def games(**settings):
        episodes = lowlands.selfplay(game, flat(game), 4, iterations=2, **settings)
        return [episode.moves.tobytes() + episode.visit_shares.tobytes() for episode in episodes]

    assert games(batch_size=1) == games(batch_size=3) == games(threads=2)
    assert len({*games(), *games(seed=1)}) == 8


def test_a_search_gets_what_its_evaluator_values_in_every_seat():
    game = lowlands.load("tipperary", 3)
    barrels = game.observation_layout["barrels"]

    def thirsty(observations, masks):
        return masks, observations[:, barrels.slice] / barrels.high

    bots = [lowlands.Puct(thirsty, 40, exploration=0.05), "random", "random"]
    results = lowlands.tournament(game, bots, 6, measures=True)
    whiskey = results.score_sheets["whiskey"]
    for seat in range(3):
        own, *others = whiskey[results.seats[:, 0] == seat].sum(axis=0)
        assert own > max(others)


def test_an_evaluator_may_take_features():
    game, given = lowlands.load("arle", 1), {False: [], True: []}

    def play(features):
        def evaluate(seen, masks):
            given[features].append(seen)
            return flat(game)(seen, masks)

        return next(lowlands.selfplay(game, evaluate, 1, iterations=2, features=features))

    plain, episode = play(False), play(True)
    assert np.array_equal(episode.observations, game.features(plain.observations))
    assert np.array_equal(np.concatenate(given[True]), game.features(np.concatenate(given[False])))
