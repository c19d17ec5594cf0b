import itertools
import json
import pickle
from collections import Counter

import numpy as np
import pytest

import lowlands
from search import sample_bots
from search.sample_bots import Dice, First, Flaky

DUEL = lowlands.load("tipperary", 2)


def test_results_are_those_of_the_recorded_games(variant, tmp_path):
    bots = ["search.sample_bots:Dice", *["random"] * (variant.players - 1)]
    games = variant.players + 1
    results = lowlands.tournament(variant, bots, games, seed=3, records=tmp_path, measures=True)
    assert results.scores.shape == results.returns.shape == (games, variant.players)
    paired = [0] * variant.players + [1]
    assert results.deals.tolist() == (list(range(games)) if variant.is_cooperative else paired)
    assert len(list(tmp_path.iterdir())) == games
    for number, seats in enumerate(results.seats):
        record = lowlands.Record.load(tmp_path / f"game-{number:06}.json")
        end = record.state
        assert end.is_terminal
        assert record.state_at(0).key() == variant.new_state(3, results.deals[number]).key()
        assert tuple(record.names[seat] for seat in seats) == results.bots
        assert len(record) == results.moves[number]
        assert results.scores[number].tolist() == [end.scores()[seat] for seat in seats]
        assert results.returns[number].tolist() == [end.returns()[seat] for seat in seats]
    assert sum(results.score_sheets.values()) == pytest.approx(results.scores)
    is_rated = variant.players > 1 and not variant.is_cooperative
    assert all((standing.rating is not None) == is_rated for standing in results.standings())


def test_a_bot_is_asked_only_for_the_seat_that_it_is_said_to_have(game):
    asked = []

    def spy(seed):
        asked.append(seats := set())

        class Spy(Dice):
            def choose(self, view):
                assert isinstance(view, lowlands.View)
                seats.add(view.seat)
                return super().choose(view)

        return Spy(seed)

    results = lowlands.tournament(game, [*["random"] * (game.players - 1), spy], 2 * game.players)
    # Rising Tide can be lost before the last seat's first turn.
    assert any(asked)
    assert all(seats <= {own} for seats, own in zip(asked, results.seats[:, -1], strict=True))


def test_built_in_bots_play_alike_in_the_core_and_through_python(game):
    class Wrapped:
        def __init__(self, seed):
            self.choose = lowlands.bot("greedy", seed).choose

        def choose(self, view): ...

    rest = ["random"] * (game.players - 1)
    native, wrapped = (lowlands.tournament(game, [bot, *rest], 3) for bot in ("greedy", Wrapped))
    assert native.moves.tolist() == wrapped.moves.tolist()
    assert native.scores.tolist() == wrapped.scores.tolist()


def test_each_deal_has_every_bot_in_every_seat_and_all_orders_come_up():
    results = lowlands.tournament(lowlands.load("tipperary", 4), ["random"] * 4, 24)
    assert (np.sort(results.seats.reshape(6, 4, 4), axis=1) == np.arange(4)[:, None]).all()
    assert Counter(map(tuple, results.seats.tolist())) == Counter(itertools.permutations(range(4)))


def test_the_same_bot_in_both_seats_splits_each_deal():
    results = lowlands.tournament(DUEL, [First, First()], 8)
    assert results.bots == ("First #1", "First #2")
    assert results.scores[0::2].tolist() == results.scores[1::2, ::-1].tolist()
    assert [standing.wins.mean for standing in results.standings()] == [0.5, 0.5]


def test_a_game_follows_from_its_seed_and_number():
    short, long, other = (
        lowlands.tournament(DUEL, [Dice, "random"], games, seed)
        for games, seed in ((5, 0), (12, 0), (12, 1))
    )
    assert short.scores.tolist() == long.scores[:5].tolist()
    assert long == lowlands.tournament(DUEL, [Dice, "random"], 12) != other
    assert len(set(map(tuple, np.sort([*long.scores, *other.scores]).tolist()))) > 15


def test_the_stronger_bot_stands_higher():
    results = lowlands.tournament(DUEL, {"weak": "random", "strong": "greedy"}, 20)
    weak, strong = results.standings()
    assert (weak.bot, strong.bot) == ("weak", "strong")
    assert weak.wins.high < 0.5 < strong.wins.low
    assert weak.score.high < strong.score.low
    assert weak.rating.mu < 25 < strong.rating.mu
    assert strong.score.mean == pytest.approx(results.scores[:, 1].mean())
    assert str(strong.wins) in str(results)
    assert pickle.loads(pickle.dumps(results)) == results


def test_solo_bots_are_compared_over_the_same_deals():
    solo = lowlands.load("arle", 1)
    better, worse = (lowlands.tournament(solo, [b], n) for b, n in (("greedy", 8), ("random", 10)))
    (difference,) = better.compare(worse)
    assert difference.score.mean == pytest.approx((better.scores - worse.scores[:8]).mean())
    assert difference.score.low > 0
    with pytest.raises(lowlands.LowlandsError, match="seed 1, not 0"):
        better.compare(lowlands.tournament(solo, ["random"], 4, seed=1))


def test_progress_counts_every_game_once():
    counts = []
    lowlands.tournament(DUEL, ["random"] * 2, 50, progress=counts.append)
    assert sum(counts) == 50


def test_a_bot_that_raises_is_reported_and_finished_games_are_kept(tmp_path, monkeypatch):
    out, records = tmp_path / "results.parquet", tmp_path / "records"
    with pytest.raises(lowlands.BotError, match=r"seed 4.*Flaky.*KeyError.*sample_bots") as caught:
        lowlands.tournament(DUEL, ["random", Flaky], 60, seed=4, out=out, records=records)
    error, kept = caught.value, len(caught.value.results)
    assert isinstance(error.__cause__, KeyError)
    assert kept > 0
    assert (error.bot, error.seed, error.index) == ("Flaky", 4, kept // 2)
    assert lowlands.Results.load(out) == error.results
    state = DUEL.new_state(error.seed, error.index)
    for move in error.moves:
        state.apply(move)
    assert state.current_player == error.seat
    assert lowlands.Record.load(records / f"failed-{kept:06}.json").state.key() == state.key()

    monkeypatch.setenv("FLAKY_IS_MENDED", "")
    resumed = lowlands.tournament(DUEL, ["random", Flaky], 60, seed=4, out=out, records=records)
    assert {path.name for path in records.iterdir()} == {f"game-{n:06}.json" for n in range(60)}
    assert resumed == lowlands.tournament(DUEL, ["random", Flaky], 60, seed=4)


@pytest.mark.parametrize("move", [None, -1, 2**70, 1.0, True, "nonsense", DUEL.num_moves])
def test_an_illegal_move_is_reported(move):
    class Cheat:
        def choose(self, view):
            return move

    with pytest.raises(lowlands.BotError, match=r"seed 9.*Cheat in seat 1 played an illegal move"):
        lowlands.tournament(DUEL, ["random", Cheat()], 4, seed=9)


@pytest.mark.parametrize(
    ("bot", "fault"),
    [
        (sample_bots.Exits, "SystemExit"),
        (sample_bots.Cancelled, "CancelledError"),
        (sample_bots.Unmakeable, "no weights"),
    ],
)
def test_a_bot_that_exits_or_cannot_start_is_reported(bot, fault):
    with pytest.raises(lowlands.BotError, match=fault):
        lowlands.tournament(DUEL, ["random", bot], 4)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"game": "tipperary"}, TypeError, "Game"),
        ({"bots": "greedy"}, TypeError, "list"),
        ({"bots": ["greedy"] * 3}, ValueError, "has 2, not 3"),
        ({"bots": ["greedy", 5]}, TypeError, "choose"),
        ({"bots": ["greedy", "gredy"]}, ValueError, "greedy"),
        ({"games": 0}, ValueError, "games"),
        ({"games": 10**12}, ValueError, "10,000,000"),
        ({"games": 2.0}, TypeError, "integer"),
        ({"seed": -1}, ValueError, "seed"),
        ({"workers": 0}, ValueError, "workers"),
        ({"workers": 2, "scheduler": ""}, ValueError, "only one"),
        ({"scheduler": " "}, ValueError, "empty"),
        ({"executor": 4}, TypeError, "Executor"),
    ],
)
def test_bad_arguments_are_refused_before_anything_is_written(arguments, error, cause, tmp_path):
    good = {"game": DUEL, "bots": ["random"] * 2, "out": tmp_path / "a", "records": tmp_path / "b"}
    with pytest.raises(error, match=cause):
        lowlands.tournament(**good | arguments)
    assert not list(tmp_path.iterdir())


def test_the_command_reports_what_the_function_finds(cli, game):
    bots = ["search.sample_bots:Dice", *["random"] * (game.players - 1)]
    command = "tournament", *bots, "--game", game.name, "--games", 5, "--seed", 2
    results = lowlands.tournament(game, bots, 5, seed=2)
    assert json.loads(cli(*command, "--json").out) == results.to_dict()
    text = cli(*command).out
    assert f"{results.returns[:, 0].mean():.1%}" in text
    assert ("rating" in text) != game.is_cooperative
    assert text.count("the team") == game.is_cooperative


def test_the_command_fills_the_seats_and_compares_with_a_saved_run(cli, tmp_path):
    command = "tournament", "--game", "tipperary", "--players", 3, "--games", 3
    saved = tmp_path / "random.parquet"
    assert cli(*command, "random", "--out", saved).status == 0
    report = json.loads(cli(*command, "greedy", "--compare", saved, "--json").out)
    assert report["bots"] == ["greedy #1", "greedy #2", "greedy #3"]
    assert all(difference["score"]["mean"] > 0 for difference in report["differences"])
    assert "minus" in cli(*command, "random", "--compare", saved).out
    assert "seed 0, not 1" in cli(*command, "greedy", "--compare", saved, "--seed", 1).refusal()


def test_the_command_shows_the_finished_games_and_the_fault(cli):
    finished = cli(
        "tournament", "random", "search.sample_bots:Flaky", "--game", "tipperary", "--seed", 4
    )
    assert "seed 4, index" in finished.refusal()
    assert "mean score" in finished.out
