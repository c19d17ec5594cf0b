"""Bots with `choose_many`, and bots of one's own with settings."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lowlands
from lowlands.bots import instantiate
from search.sample_bots import Dice, DiceOfMany, First, FirstOfMany, dice_of_many
from support import mover

DUEL = lowlands.load("tipperary", 2)
BOTS = "search.sample_bots"


def same_games(one, other):
    columns = ("numbers", "seats", "scores", "moves")
    return all(np.array_equal(getattr(one, name), getattr(other, name)) for name in columns)


def test_it_plays_the_games_that_a_single_bot_would(game):
    others = [Dice, "random", "random"][: game.players - 1]
    single, batched = (lowlands.tournament(game, [bot, *others], 8) for bot in (First, FirstOfMany))
    assert same_games(single, batched)


def test_it_is_asked_for_many_games_at_once_up_to_the_batch_size():
    bot = FirstOfMany()
    results = lowlands.tournament(DUEL, [bot, "random"], 20, batch_size=8)
    sizes = [len(masks) for _, masks in bot.calls]
    assert sizes[0] == max(sizes) == 8
    assert len(sizes) < results.moves.sum() / 8


def test_one_call_serves_all_the_seats_that_one_bot_has():
    bot = FirstOfMany()
    study = lowlands.balance(DUEL, bot, 10)
    assert len(bot.calls) == study.results.moves.max()
    assert same_games(study.results, lowlands.balance(DUEL, First, 10).results)


def test_it_sees_what_the_mover_knows_and_no_more():
    game, bot, seen = lowlands.load("lowlands", 2), FirstOfMany(), []

    class Spy(First):
        def choose(self, view):
            seen.append((view.observation().tolist(), view.legal_mask().tolist()))
            return super().choose(view)

    for each in (bot, Spy):
        lowlands.tournament(game, [each, "random"], 2)
    rows = [(o.tolist(), m.tolist()) for call in bot.calls for o, m in zip(*call, strict=True)]
    assert sorted(rows) == sorted(seen)


def test_it_gets_features_if_it_asks_for_them():
    game, plain, bot = lowlands.load("arle", 2), FirstOfMany(), FirstOfMany()
    # This is how a network may name its first layers, and is no request.
    plain.features, bot.features = [len], True
    for each in (plain, bot):
        lowlands.tournament(game, [each, "random"], 2)
        instantiate(each, 0, "bot").choose(mover(game.new_state()))
    assert plain.calls
    for (observations, _), (features, _) in zip(plain.calls, bot.calls, strict=True):
        assert np.array_equal(features, game.features(observations))


@pytest.mark.parametrize("source", [DiceOfMany, dice_of_many, f"{BOTS}:DiceOfMany:bias=0"])
def test_a_seeded_one_plays_alike_wherever_it_runs(source):
    job = DUEL, [source, "random"], 12
    local = lowlands.tournament(*job, batch_size=4)
    with ThreadPoolExecutor(3) as pool:
        assert lowlands.tournament(*job, batch_size=4, executor=pool) == local
    assert same_games(local, lowlands.tournament(DUEL, [DiceOfMany, "random"], 12, batch_size=4))
    assert not same_games(local, lowlands.tournament(*job, batch_size=12))


def test_it_plays_a_single_game_too(game):
    view = mover(game.new_state(3))
    assert lowlands.bot(f"{BOTS}:FirstOfMany").choose(view) == view.legal_moves()[0]


class Spoilt(FirstOfMany):
    """Its answer goes wrong once some of six games are over."""

    def __init__(self, spoil):
        super().__init__()
        self.spoil = spoil

    def choose_many(self, observations, masks):
        moves = super().choose_many(observations, masks)
        return self.spoil(moves, masks) if len(masks) <= 3 else moves


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda moves, masks: {}[7], "raised KeyError: 7"),
        (lambda moves, masks: masks, r"a move id for each of its \d rows?, not the shape \(\d, "),
        (lambda moves, masks: moves[1:], "not the shape"),
        (lambda moves, masks: None, "not a NoneType"),
        (lambda moves, masks: moves + 0.5, "not values of type float64"),
        (lambda moves, masks: [[0], []], "gave no array"),
        (lambda moves, masks: [*moves[:-1], masks[-1].argmin()], "played an illegal move"),
        (lambda moves, masks: moves + 10**6, "played an illegal move"),
    ],
)
def test_a_fault_names_its_game_and_keeps_those_that_were_finished(spoil, fault, tmp_path):
    out, bots = tmp_path / "out.parquet", {"net": Spoilt(spoil), "dice": "random"}
    with pytest.raises(lowlands.BotError, match=fault) as caught:
        lowlands.tournament(DUEL, bots, 6, out=out)
    error, whole = caught.value, lowlands.tournament(DUEL, [First, "random"], 6)
    assert error.bot == "net"
    assert 3 <= len(error.results) < 6
    assert np.array_equal(error.results.scores, whole.scores[error.results.numbers])
    assert lowlands.Results.load(out) == error.results
    state = DUEL.new_state(error.seed, error.index)
    for move in error.moves:
        state.apply(move)
    assert state.current_player == error.seat
    assert state.view(error.seat).observation().tolist() in bots["net"].calls[-1][0].tolist()


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("", (1, (), None)),
        (":", (1, (), None)),
        (":depth=3", (3, (), None)),
        (": layers = [64, 32], depth=0.5", (0.5, [64, 32], None)),
        (":path=C:/nets/a,b.npz,depth=TRUE", (True, (), "C:/nets/a,b.npz")),
    ],
)
def test_a_spec_gives_a_class_its_settings(text, settings):
    assert lowlands.bot(f"{BOTS}:Settable{text}", 9).settings == (9, *settings)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("Settable:width=3", "unexpected keyword argument 'width'"),
        ("Settable:depth", "takes name=value"),
        ("Settable:depth=1,depth=2", "gives depth twice"),
        ("Settable:seed=1", "seed is no setting"),
        ("FIRST:depth=1", "only a class or a function"),
    ],
)
def test_bad_settings_are_refused(spec, cause):
    with pytest.raises(lowlands.LowlandsError, match=cause):
        lowlands.bot(f"{BOTS}:{spec}")


def test_a_resume_tells_settings_apart(cli, tmp_path):
    flags = "random", "--game", "tipperary", "--games", 2, "--out", tmp_path / "out.parquet"
    assert cli("tournament", f"{BOTS}:DiceOfMany:bias=1", *flags).status == 0
    assert "cannot resume" in cli("tournament", f"{BOTS}:DiceOfMany:bias=2", *flags).refusal()


@pytest.mark.parametrize(
    "flags",
    [
        ["--bots", "ismcts:iterations=2,trees=1, random"],
        ["--bots", "ismcts:iterations=2,trees=1", "--bots", "random", "--threads", 2],
    ],
)
def test_simulate_keeps_each_bot_in_its_seat(cli, flags):
    report = json.loads(cli("simulate", "--game", "tipperary", "--games", 3, *flags, "--json").out)
    results = lowlands.tournament(DUEL, ["ismcts:iterations=2", "random"], 3, rotate=False)
    assert report["bots"] == ["ismcts:iterations=2,trees=1", "random"]
    assert report["mean_scores"] == results.scores.mean(axis=0).tolist()


def test_simulate_gives_one_bot_every_seat_and_records_its_games(cli, tmp_path):
    command = "simulate", "--games", 2, "--bots", f"{BOTS}:FirstOfMany", "--records", tmp_path
    assert cli(*command).out.count("FirstOfMany") == 4
    assert len(list(tmp_path.glob("game-*.json"))) == 2
    assert "already holds records" in cli(*command).refusal()
    assert "raised SystemExit" in cli("simulate", "--bots", f"{BOTS}:Exits").refusal()


def test_puct_searches_the_movers_of_a_batch(game):
    def evaluate(observations, masks):
        return masks, np.full((len(masks), game.players), 0.5)

    puct, batch = lowlands.Puct(evaluate, 8), lowlands.Batch(game, 3)
    while not batch.is_terminal[1]:
        batch.apply(batch.random_moves(), where=[False, True, False])
    first, last = (puct.search(mover(batch[row])) for row in (0, 2))
    assert puct.search_many(batch) == [first, None, last]
