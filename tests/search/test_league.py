import itertools
import json
import math
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest

import lowlands
from lowlands import League, Sprt
from lowlands.tournaments.fixtures import tables_of
from search.sample_bots import Dice, First, FirstOfMany, Flaky

DUEL = lowlands.load("tipperary", 2)
BOTS = ["random", "greedy", First]


@pytest.fixture(scope="module")
def played():
    return lowlands.league(DUEL, BOTS, 36)


@pytest.mark.parametrize(("bots", "seats"), [(2, 2), (4, 2), (5, 3), (8, 4), (12, 5)])
def test_every_table_comes_once_and_no_bot_falls_far_behind(bots, seats):
    tables = tables_of(bots, seats)
    assert sorted(tables) == list(itertools.combinations(range(bots), seats))
    games = np.cumsum([np.bincount(table, minlength=bots) for table in tables], axis=0)
    assert np.ptp(games, axis=1).max() <= seats


@pytest.mark.parametrize(("bots", "seats", "games"), [(4, 3, 24), (2, 3, 12), (2, 4, 8)])
def test_each_deal_gives_each_of_its_bots_every_seat(bots, seats, games):
    table = lowlands.league(lowlands.load("tipperary", seats), ["random"] * bots, games)
    assert table.deals.tolist() == np.repeat(range(games // seats), seats).tolist()
    for deal in range(games // seats):
        rows = table.deals == deal
        assert len(np.unique(table.tables[rows], axis=0)) == 1
        assert (range(seats) == np.sort(table.seats[rows], axis=0).T).all()
    counts = Counter(zip(table.tables.flat, table.seats.flat, strict=True))
    assert list(counts.values()) == [games // bots] * (bots * seats)


def test_a_league_of_one_table_is_a_tournament():
    job = DUEL, [Dice, "random"], 8
    table, results = lowlands.league(*job), lowlands.tournament(*job)
    assert np.array_equal(table.scores, results.scores)
    assert {own.bot: own.wins for own in table.standings()} == {
        own.bot: own.wins for own in results.standings()
    }


def test_the_standings_and_the_cross_table_tell_of_the_games(played):
    best, *rest = played.standings()
    assert (best.bot, best.games, best.wins.mean) == ("greedy", 24, 1)
    assert best.rating.low > 0
    assert sum(placing.rating.mean for placing in [best, *rest]) == pytest.approx(0, abs=1e-6)
    rows = (played.tables == [0, 2]).all(axis=1)
    cross_table = played.cross_table()
    assert cross_table["random"]["First"].mean == played.returns[rows, 0].mean()
    assert cross_table["First"]["random"].mean == played.returns[rows, 1].mean()
    assert list(cross_table["greedy"]) == ["random", "First"]
    assert json.loads(json.dumps(played.to_dict(), allow_nan=False))["deals"] == 18
    assert str(played).startswith("greedy  rating +")
    assert pickle.loads(pickle.dumps(played)) == played


def test_every_game_has_leagues_and_batched_bots_play_in_them(game):
    bots = {"a": First, "b": "random", "c": Dice, "d": "random", "e": "random"}
    single, batched = (lowlands.league(game, bots | own, 10) for own in ({}, {"a": FirstOfMany}))
    assert np.array_equal(single.scores, batched.scores)
    assert all(math.isfinite(placing.rating.low) for placing in single.standings())


def test_where_no_seats_compete_each_bot_plays_the_same_deals():
    solo = lowlands.load("arle", 1)
    table = lowlands.league(solo, ["random", "greedy", First], 8)
    assert table.deals.tolist() == [0, 0, 0, 1, 1, 1, 2, 2]
    assert table.scores[2::3].tolist() == lowlands.tournament(solo, [First], 2).scores.tolist()
    assert table.standings()[0].bot == "greedy"
    assert table.cross_table()["greedy"]["First"].mean == 1


def test_by_default_each_bot_has_200_games():
    table = lowlands.league(DUEL, ["random"] * 3)
    assert [placing.games for placing in table.standings()] == [200] * 3


def test_a_bot_that_has_yet_to_play_has_no_wins():
    table = lowlands.league(DUEL, ["random"] * 3, 1)
    assert [placing.wins is None for placing in table.standings()].count(True) == 1
    assert json.dumps(table.to_dict(), allow_nan=False)
    assert table.plot()


def test_it_resumes_and_keeps_records(played, tmp_path):
    out, records, counts = tmp_path / "league.parquet", tmp_path / "games", []
    lowlands.league(DUEL, BOTS, 30, out=out, records=records)
    assert (
        lowlands.league(DUEL, BOTS, 36, out=out, records=records, progress=counts.append) == played
    )
    assert (counts[0], sum(counts)) == (30, 36)
    assert League.load(out) == played
    names = [played.bots[bot] for bot in played.tables[35, np.argsort(played.seats[35])]]
    assert list(lowlands.Record.load(records / "game-000035.json").names) == names
    with pytest.raises(lowlands.LowlandsError, match="cannot resume"):
        lowlands.league(DUEL, [*BOTS, Dice], 36, out=out)
    with pytest.raises(lowlands.LowlandsError, match="of a league, not of a tournament"):
        lowlands.tournament(DUEL, BOTS[:2], 36, out=out)


def test_a_tournament_is_no_league_and_a_damaged_table_is_refused(played, tmp_path):
    lowlands.tournament(DUEL, BOTS[:2], 2).save(path := tmp_path / "saved.parquet")
    with pytest.raises(lowlands.LowlandsError, match="of a tournament, not of a league"):
        League.load(path)
    League(played.settings, played._columns | {"table": played.tables + 1}).save(path)
    with pytest.raises(lowlands.LowlandsError, match="not in the league"):
        League.load(path)


def test_dask_plays_the_same_league(played):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with distributed.LocalCluster(n_workers=1, processes=False, **local) as cluster:
        assert lowlands.league(DUEL, BOTS, 36, scheduler=cluster.scheduler_address) == played


def test_a_failure_names_the_bot_and_keeps_the_league():
    with pytest.raises(lowlands.BotError, match="Flaky in seat") as caught:
        lowlands.league(DUEL, ["random", "random", Flaky], 200)
    assert isinstance(caught.value.results, League)


@pytest.mark.parametrize(("bots", "accepted"), [(["greedy", "random"], "H1"), ([First] * 2, "H0")])
def test_a_sequential_test_stops_at_the_same_verdict_anywhere(bots, accepted, tmp_path):
    table = lowlands.league(DUEL, bots, sprt=True, out=(out := tmp_path / "out.parquet"))
    verdict = table.verdict()
    assert verdict.accepted == accepted
    assert 2 * verdict.deals <= len(table) <= 4 * verdict.deals
    with ThreadPoolExecutor(2) as pool:
        assert lowlands.league(DUEL, bots, sprt=Sprt(), executor=pool).verdict() == verdict
    assert lowlands.league(DUEL, bots, sprt=True, out=out) == table
    assert lowlands.league(DUEL, bots, 2 * verdict.deals - 1, sprt=True).verdict().accepted is None


def test_the_plot_keeps_names_as_text():
    table = lowlands.league(DUEL, {"<b>$x_$": "random", "&": "random"}, 4)
    texts = set(ElementTree.fromstring(table.plot()).itertext())
    assert {name.partition(" ")[2] for name in texts} >= set(table.bots)
    assert table.plot() == table.plot()
    assert table.plot("png").startswith(b"\x89PNG")


def test_the_command_reports_and_draws(cli, played, tmp_path):
    bots, plot = ["random", "greedy", "search.sample_bots:First"], tmp_path / "league.svg"
    command = "league", *bots, "--game", "tipperary", "--players", 2, "--games", 36
    assert "1. greedy" in cli(*command, "--plot", plot).out
    assert b"greedy" in plot.read_bytes()
    ratings = [
        own["rating"]["mean"] for own in json.loads(cli(*command, "--json").out)["standings"]
    ]
    assert ratings == [placing.rating.mean for placing in played.standings()]


def test_the_command_stops_its_workers_at_a_verdict(cli):
    command = "league", "random", "greedy", "--game", "tipperary", "--sprt", "--elo1", 200
    report = json.loads(cli(*command, "--workers", 2, "--json").out)
    assert (report["sprt"]["accepted"], report["sprt"]["elo1"]) == ("H0", 200)
    assert report["games"] < 100
    assert "SPRT: H0 accepted" in cli(*command).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["random"], "from 2 to 32 bots"),
        (["random"] * 33, "from 2 to 32 bots"),
        (["random"] * 3 + ["--sprt"], "compares two bots"),
        (["random"] * 2 + ["--elo1", "9"], "--elo1 needs --sprt"),
        (["random"] * 2 + ["--plot", "league.gif"], "svg, png or pdf"),
        (["random"] * 2 + ["--plot", "absent/league.svg"], "a directory that exists"),
        (["random"] * 2 + ["--batch-size", "0"], "batch_size must be"),
    ],
)
def test_the_command_refuses(cli, arguments, cause):
    assert cause in cli("league", *arguments).refusal()
