"""A resume takes only its own games and records, and a run has its file and folder to itself."""

import json
import operator
import random
import shutil
import threading
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import lowlands
from lowlands import Record, Results

DUEL = lowlands.load("tipperary", 2)
FIRST_RELEASE = Path(__file__).parents[1] / "compatibility" / "releases" / "1.0.0"


class Picks:
    def __init__(self, place=0, weights=None):
        self.place, self.weights = place, weights

    def choose(self, view):
        return view.legal_moves()[self.place]

    def make(self):
        return self


class Slotted:
    __slots__ = ("place",)
    __init__ = lambda self, place: setattr(self, "place", place)  # noqa: E731
    choose = Picks.choose


class Remembers:
    """Its generators have no seed, its lock cannot be pickled, and it counts its moves."""

    def __init__(self):
        self.rng, self.lock, self.moves = random.Random(), threading.Lock(), 0
        self.others = np.random.default_rng(), np.random.RandomState()

    def choose(self, view):
        self.moves += 1
        return self.rng.choice(view.legal_moves())


def enclosing(place):
    def make():
        return Picks(place)

    return make


def local_class(place):
    class Local:
        def choose(self, view):
            return view.legal_moves()[place]

    return Local


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(bot="random", games=2, **more):
    return lowlands.tournament(DUEL, [bot, "random"], games, **more)


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


MAKERS = {
    "partial": lambda place: partial(Picks, place),
    "keyword": lambda place: partial(Picks, place=place),
    "instance": Picks,
    "slots": Slotted,
    "weights": lambda place: Picks(0, {"layer": np.r_[np.zeros(5000), place, np.zeros(5000)]}),
    "key": lambda place: Picks(0, operator.itemgetter(place)),
    "method": lambda place: Picks(place).make,
    "closure": enclosing,
    "class": local_class,
    "lambda": lambda place: (lambda: Picks(-1)) if place else (lambda: Picks(0)),
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_bots_of_one_name_are_told_apart(make):
    run(make(0), out="out.parquet")
    before = files()
    with pytest.raises(lowlands.LowlandsError, match="another bot"):
        run(make(-1), 4, out="out.parquet")
    assert files() == before
    assert run(make(0), 4, out="out.parquet") == run(make(0), 4)


def test_a_bot_with_a_memory_resumes_as_it_began_or_as_it_ended():
    bot = Remembers()
    run(bot, out="out.parquet")
    assert len(run(bot, 3, out="out.parquet")) == 3
    assert len(run(Remembers(), 4, out="out.parquet")) == 4


def test_a_bot_may_say_what_it_is_known_by():
    first, second = Picks(0, "loaded at noon"), Picks(0, "loaded at night")
    first.fingerprint = second.fingerprint = "net 7"
    run(first, out="out.parquet")
    assert len(run(second, 3, out="out.parquet")) == 3
    second.fingerprint = "net 8"
    with pytest.raises(lowlands.LowlandsError, match="another bot"):
        run(second, 4, out="out.parquet")


def test_a_spec_and_what_it_names_are_one_bot():
    run(" greedy", out="out.parquet")
    assert len(run(lowlands.bot("greedy"), 3, out="out.parquet")) == 3


@pytest.mark.parametrize("out", [None, "out.parquet"])
@pytest.mark.parametrize("other", [{"seed": 1}, {"bot": partial(Picks, -1)}], ids=["seed", "bot"])
def test_another_runs_records_are_neither_replaced_nor_adopted(other, out):
    own = {"bot": partial(Picks, 0), "out": out}
    run(**own | other | {"out": None}, records="games")
    run(**own)
    before = files()
    with pytest.raises(lowlands.LowlandsError, match=r"game-000000\.json is from another run"):
        run(**own, records="games")
    assert files() == before
    results = run(**own, records="games", overwrite=True)
    assert Record.load("games/game-000000.json").state.scores() == results.scores[0].tolist()


@pytest.mark.parametrize("name", ["game-000001.json", "failed-000001.json"])
def test_a_file_that_only_has_a_records_name_is_kept(name):
    Path("games").mkdir()
    Path("games", name).write_text("my notes")
    with pytest.raises(lowlands.LowlandsError, match="another run"):
        run(records="games")
    assert files() == {Path("games", name): b"my notes"}


def test_a_rerun_goes_on_if_its_games_are_the_same_and_keeps_notes():
    run(records="games")
    noted = Record.load("games/game-000001.json")
    noted.tags["note"] = "a blunder"
    noted.save("games/game-000001.json")
    before = files()
    run(games=3, records="games")
    assert before.items() < files().items()


def test_a_rerun_whose_games_differ_replaces_none():
    run(Remembers, records="games")
    before = files()
    with pytest.raises(lowlands.LowlandsError, match="another run"):
        run(Remembers, records="games")
    assert files() == before


def test_records_without_a_tag_are_known_by_their_deal():
    run(out="out.parquet", records="games")
    for path in Path("games").iterdir():
        record = Record.load(path)
        record.tags.clear()
        record.save(path)
    counts = []
    run(games=3, out="out.parquet", records="games", progress=counts.append)
    assert counts == [2, 1]
    with pytest.raises(lowlands.LowlandsError, match=r"game-000000\.json is from another run"):
        run(seed=1, records="games")


@pytest.mark.parametrize("place", [{"out": "out.parquet"}, {"records": "games"}], ids=str)
def test_a_second_run_on_one_file_or_folder_is_refused(place):
    refusals = []

    def intrude(_):
        with pytest.raises(lowlands.LowlandsError, match="in use") as refusal:
            run(**place)
        refusals.append(refusal)

    assert run(**place, progress=intrude) == run(**place)
    assert refusals
    assert not [path for path in files() if path.name.startswith(".")]


def test_results_of_the_first_release_go_on_under_their_rules(game, cli):
    shutil.copyfile(FIRST_RELEASE / game.name / "results.parquet", "out.parquet")
    saved = Results.load("out.parquet")
    players = saved.settings["players"]
    bots, counts = ["random"] * players, []
    default = lowlands.load(game.name, players)
    resumed = lowlands.tournament(
        default, bots, 5, out="out.parquet", measures=True, progress=counts.append
    )
    assert counts == [4, 1]
    assert resumed.scores[:4].tolist() == saved.scores.tolist()
    old = lowlands.load(game.name, players, rules_version=1)
    assert resumed == lowlands.tournament(old, bots, 5, measures=True)


def test_the_commands_take_their_rules_from_the_results(cli):
    common = "--game", "tipperary", "--players", 2, "--games", 2, "--json"
    for command in (("tournament", "random"), ("balance", "--bot", "random")):
        resume = *command, *common, "--out", f"{command[0]}.parquet"
        cli(*resume, "--rules-version", 1)
        assert json.loads(cli(*resume).out)["rules_version"] == 1
        assert "it has rules version 1" in cli(*resume, "--rules-version", 2).refusal()
    compared = cli("tournament", "greedy", *common, "--compare", "tournament.parquet")
    assert json.loads(compared.out)["rules_version"] == 1


def test_both_runs_of_a_study_and_its_workers_keep_the_rules():
    old = lowlands.load("tipperary", 2, rules_version=1)
    changes = {"scoring.largest_flock": 8}
    first = lowlands.balance(old, "random", 2, changes=changes, out="out.parquet", workers=2)
    again = lowlands.balance(DUEL, "random", 2, changes=changes, out="out.parquet")
    assert again.changed_results.settings["rules_version"] == 1
    assert again.changed_results == first.changed_results
    assert first.results == lowlands.balance(old, "random", 2).results
