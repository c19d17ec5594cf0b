"""Loading a game, and what the package promises as a whole."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

import lowlands
from lowlands import _checks


def test_the_four_games():
    assert lowlands.games() == ("lowlands", "rising-tide", "tipperary", "arle")


def test_importing_and_playing_needs_only_numpy():
    program = """
import sys
import numpy
before = set(sys.modules)
import lowlands
for name in lowlands.games():
    str(lowlands.load(name).new_state())
new = {name.split(".")[0] for name in set(sys.modules) - before}
print(*(name for name in new - set(sys.stdlib_module_names) if "cython" not in name))
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert set(loaded) - {"numpy"} == {"lowlands"}


def test_a_name_is_taken_as_people_type_it():
    assert lowlands.load(" Rising Tide ").name == "rising-tide"
    with pytest.raises(lowlands.LowlandsError, match=r"no game 'chess'.*tipperary"):
        lowlands.load("chess")


def test_games_are_equal_if_their_settings_are(game):
    same = lowlands.load(game.name, np.int64(game.players), game.components, **game.options)
    assert same == game
    assert hash(same) == hash(game)
    assert pickle.loads(pickle.dumps(game)) == game


def test_a_game_cannot_be_changed_through_what_it_returns(game):
    before = repr((game.components, game.options, game.identity()))
    for table in (game.components, game.options, game.identity()):
        table.clear()
    assert repr((game.components, game.options, game.identity())) == before
    with pytest.raises(AttributeError):
        game.players = 1


@pytest.mark.parametrize(
    "call",
    [
        lambda game: lowlands.load(7),
        lambda game: lowlands.load(players="4"),
        lambda game: lowlands.load(players=4.0),
        lambda game: lowlands.load(components=3),
        lambda game: game.new_state(seed=1.5),
        lambda game: game.new_state(seed=None),
        lambda game: game.playouts("10"),
        lambda game: game.parse_move(3),
        lambda game: game.state_from_dict("{}"),
        lambda game: game.state_from_bytes("text"),
        lambda game: lowlands.perft(game.new_state().view(0), 1),
        lambda game: lowlands.Batch("lowlands", 1),
        lambda game: lowlands.bot("random").choose(game.new_state()),
    ],
)
def test_a_wrong_type_is_a_type_error(call):
    with pytest.raises(TypeError):
        call(lowlands.load())


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda game: game.new_state(seed=-1), "seed"),
        (lambda game: game.new_state(index=2**64), "index"),
        (lambda game: game.new_state(chance="random"), "chance"),
        (lambda game: game.playouts(-1), "number of games"),
        (lambda game: game.playouts(1, threads=0), "threads"),
        (lambda game: game.playouts(1, threads=10**6), "threads"),
        (lambda game: game.move_name(-1), "-1"),
        (lambda game: lowlands.perft(game.new_state(), 65), "depth"),
        (lambda game: game.new_state().view(0).observation(np.int64), "uint8 or float32"),
        (lambda game: game.new_state().measures(), "finished"),
    ],
)
def test_a_wrong_value_names_its_cause(call, cause):
    with pytest.raises(lowlands.LowlandsError, match=cause):
        call(lowlands.load())


def test_a_mistyped_move_gets_the_nearest_name(game):
    name = max(map(game.move_name, range(game.num_moves)), key=len)
    with pytest.raises(lowlands.IllegalMoveError) as refusal:
        game.parse_move(name[1:])
    assert name in str(refusal.value)


def test_errors_are_value_errors():
    assert issubclass(lowlands.LowlandsError, ValueError)
    for name in ("IllegalMoveError", "InvalidStateError", "ComponentError", "RecordError"):
        assert issubclass(getattr(lowlands, name), lowlands.LowlandsError)


def test_an_object_that_was_never_initialised_raises(game):
    kind = type(game.new_state())
    blank = kind.__new__(kind)
    for call in (blank.legal_moves, blank.key, blank.scores, blank.to_dict, lambda: blank.apply(0)):
        with pytest.raises(TypeError, match="never initialised"):
            call()


def test_a_missing_extra_says_what_to_install():
    with pytest.raises(ModuleNotFoundError, match=r"pip install .*\[dask\]"):
        _checks.require_extra("no_such_package", "dask")
