"""The C functions for views, JSON, searches and batches, called through ctypes."""

import ctypes
import json
import re

import numpy as np
import pytest

import lowlands
from support import decisions, mover, walk

OK, BAD_ARGUMENT, ILLEGAL_MOVE, INVALID_STATE, INTERRUPTED = 0, 1, 2, 3, 6
SAMPLED, EXPLICIT = 0, 1
NUMBERS = {
    "int32_t": ctypes.c_int32,
    "int64_t": ctypes.c_int64,
    "uint64_t": ctypes.c_uint64,
    "size_t": ctypes.c_size_t,
}
ALWAYS = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p)(lambda context: 1)


class RefusedError(Exception):
    pass


class Library:
    """Takes its signatures from the header, and frees the handles that it made."""

    def __init__(self, prefix):
        self.dll = ctypes.CDLL(next(prefix.rglob("liblowlands.so.1")))
        self.handles, self.parameters = [], {}
        header = (prefix / "include/lowlands.h").read_text()
        for name, listed in re.findall(r"lowlands_status\s+lowlands_(\w+)\((.*?)\);", header, re.S):
            self.parameters[name] = [
                ctypes.c_void_p if "*" in each else NUMBERS[each.split()[0]]
                for each in listed.split(",")
            ]

    def call(self, name, *arguments):
        function, error = self.dll[f"lowlands_{name}"], ctypes.create_string_buffer(1024)
        function.argtypes = self.parameters[name]
        plain = [each.ctypes.data if isinstance(each, np.ndarray) else each for each in arguments]
        if status := function(*plain, error):
            raise RefusedError(status, error.value.decode())

    def make(self, kind, name, *arguments):
        handle = ctypes.c_void_p()
        self.call(name, *arguments, ctypes.byref(handle))
        self.handles.append((kind, handle))
        return handle

    def array(self, dtype, name, *arguments):
        size = ctypes.c_size_t()
        self.call(name, *arguments, None, 0, ctypes.byref(size))
        items = np.zeros(size.value + 1, dtype)
        self.call(name, *arguments, items, len(items), None)
        return items[:-1]

    def json(self, name, *arguments):
        return json.loads(self.array(np.uint8, f"{name}_json", *arguments).tobytes())

    def game(self, game):
        return self.make("game", "game_load_json", json.dumps(game.identity()).encode())

    def load(self, position):
        kind = "view" if isinstance(position, lowlands.View) else "state"
        text = json.dumps(position.to_dict()).encode()
        return self.make(kind, f"{kind}_load_json", self.game(position.game), text)

    def batch(self, states, threads=1):
        handles = (ctypes.c_void_p * len(states))(*map(self.load, states))
        return self.make("batch", "batch_from_states", handles, len(states), threads)


@pytest.fixture
def c(moved_prefix):
    if not any(moved_prefix.rglob("liblowlands.so.1")):
        pytest.skip("it loads an ELF library")
    library = Library(moved_prefix)
    yield library
    for kind, handle in library.handles:
        library.dll[f"lowlands_{kind}_free"](handle)


def refusal(call, *arguments):
    with pytest.raises(RefusedError) as caught:
        call(*arguments)
    return caught.value.args


def test_every_function_refuses_null(c):
    for name, parameters in c.parameters.items():
        if name != "games":
            zeros = [None if kind is ctypes.c_void_p else 0 for kind in parameters[:-1]]
            assert refusal(c.call, name, *zeros)[0] == BAD_ARGUMENT, name


def test_the_json_that_is_written_is_read_back(c, variant):
    described = c.json("game", c.game(variant))
    assert described.items() >= variant.identity().items()
    again = c.make("game", "game_load_json", json.dumps(described).encode())
    assert c.json("game", again) == described
    state = decisions(variant, 3)[-1]
    assert c.json("state", c.load(state), -1) == state.to_dict()
    for view in (mover(state), state.view(lowlands.SPECTATOR)):
        assert c.json("view", c.load(view)) == view.to_dict()


@pytest.mark.parametrize("is_escaped", [False, True])
def test_a_custom_set_is_given_as_values(c, is_escaped):
    name = 'Dijkgraaf "é€🐑" \\/'
    values = lowlands.components.changed(
        lowlands.load("rising-tide").components, {"roles.0.name": name}
    )
    identity = lowlands.load("rising-tide", components=values).identity()
    status, message = refusal(c.make, "game", "game_load_json", json.dumps(identity).encode())
    assert (status, "needs its values" in message) == (BAD_ARGUMENT, True)
    identity["components"]["values"] = values
    text = "\ufeff" + json.dumps(identity, ensure_ascii=is_escaped, indent="\t")
    game = c.make("game", "game_load_json", text.encode())
    assert c.json("game_components", game)["roles"][0]["name"] == name
    identity["components"]["digest"] = "0" * 16
    _, message = refusal(c.make, "game", "game_load_json", json.dumps(identity).encode())
    assert "other component values" in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"", "at byte 0: expected a value"),
        (b'{"a": 1,}', 'expected "'),
        (b'{"a": 1} 2', "expected the end"),
        (b'{"a": 1, "a": 2}', "given twice"),
        (b'{"a": 1e999}', "expected a value"),
        (b'{"a": "b', "the end of the text"),
        (b'"\\x"', "unknown escape"),
        (b'"\\u12"', "four hexadecimal"),
        (b'"\\ud800x"', "surrogate"),
        (b'"\\udc00\\udc00"', "surrogate"),
        (b'"\xff"', "not UTF-8"),
        (b"[" * 100_000, "nested more than 32"),
        (b"[" + b"0," * 200_000 + b"0]", "more than 200000 values"),
        (b" " * (2**23 + 1), "longer than the limit"),
        (b"[]", "expected a table"),
    ],
    ids=range(15),
)
def test_bad_json_is_named(c, text, cause):
    status, message = refusal(c.make, "state", "state_load_json", c.game(lowlands.load()), text)
    assert status == INVALID_STATE
    assert cause in message


def test_a_table_is_followed_as_in_python(c, game):
    handle, follower = c.game(game), c.load(game.new_state(chance="explicit").view(0))
    for number, (state, move) in zip(range(150), walk(game, 1, "explicit"), strict=False):
        view = state.view(0)
        assert c.json("view_status", follower) == {
            name: getattr(view, name)
            for name in ("seat", "current_player", "at_turn_start", "prompt", "question")
        }
        if move is None:
            break
        possible = c.array(np.int32, "view_possible_moves", follower).tolist()
        assert possible == view.possible_moves()
        seen = move if move in possible else lowlands.UNSEEN
        events = [event._asdict() for event in state.event_info(move, 0)]
        assert c.json("view_events", follower, seen) == events
        if number % 50 == 0:
            assert c.json("state_events", c.load(state), move, 0) == events
            assert c.json("game_move_info", handle, move) == game.move_info(move)._asdict()
            assert c.json("view", follower) == view.to_dict()
        follower = c.make("view", "view_child", follower, seen)
    assert refusal(c.make, "view", "view_child", follower, -1)[0] == ILLEGAL_MOVE


@pytest.mark.parametrize("spec", ["expert:level=1", "ismcts:iterations=8"])
def test_a_search_has_pythons_statistics(c, game, spec):
    view = mover(game.new_state(3))
    expected, bot = lowlands.bot(spec, 5).search(view), c.make("bot", "bot_new", spec.encode(), 5)
    search = c.make("search", "bot_search", bot, c.load(view), None, None)
    report = c.json("search", search)
    assert report["moves"] == [each._asdict() for each in expected.moves]
    assert report["turns"] == [t._asdict() | {"line": list(t.line)} for t in expected.turns]
    columns = [np.zeros(len(expected.moves), kind) for kind in (np.int32, np.int64, np.float64)]
    c.call("search_moves", search, *columns, len(expected.moves), None)
    assert list(zip(*columns, strict=True)) == list(expected.moves)


def test_a_cancelled_search_succeeds_and_a_stopped_job_does_not(c):
    state = lowlands.load().new_state()
    bot = c.make("bot", "bot_new", b"ismcts:seconds=3600", 0)
    search = c.make("search", "bot_search", bot, c.load(mover(state)), ALWAYS, None)
    assert c.json("search", search)["iterations"] > 0
    paths = ctypes.byref(ctypes.c_uint64())
    assert (
        refusal(c.call, "state_perft", c.load(state), 30, 1, ALWAYS, None, paths)[0] == INTERRUPTED
    )


def test_a_batch_steps_as_pythons(c, game):
    expected = lowlands.Batch(game, 5, seed=9)
    batch = c.make("batch", "batch_new", c.game(game), 5, 9, SAMPLED, 2)
    for step in range(30):
        moves = c.array(np.int32, "batch_random_moves", batch, step)
        c.call("batch_apply", batch, moves, 5)
        expected.apply(moves)
    for name, values in {
        "current_players": expected.current_player,
        "keys": expected.keys(),
        "legal_masks": expected.legal_mask(),
        "observations": expected.observe(),
        "features": expected.features(),
        "scores": expected.scores(),
        "returns": expected.returns(),
    }.items():
        assert c.array(values.dtype, f"batch_{name}", batch).tolist() == values.ravel().tolist()
    moves = c.array(np.int32, "batch_random_moves", batch, 0)
    moves[4] = 10**6
    assert refusal(c.call, "batch_apply", batch, moves, 5)[0] == ILLEGAL_MOVE
    assert "each of 5 rows" in refusal(c.call, "batch_apply", batch, moves, 4)[1]
    assert c.json("state", c.make("state", "batch_state", batch, 0), -1) == expected[0].to_dict()
    assert "no row 5" in refusal(c.make, "state", "batch_state", batch, 5)[1]
    assert "expand_turn" in refusal(c.array, np.int64, "batch_parents", batch)[1]


def test_a_batch_that_cannot_be_is_refused(c):
    game = c.game(lowlands.load())
    assert "up to" in refusal(c.make, "batch", "batch_new", game, 2**63, 0, SAMPLED, 1)[1]
    assert "threads" in refusal(c.make, "batch", "batch_new", game, 1, 0, SAMPLED, 0)[1]
    states = [lowlands.load(players=count).new_state() for count in (2, 3)]
    assert "another game" in refusal(c.batch, states)[1]


@pytest.mark.parametrize("chance", ["sampled", "explicit"])
def test_whole_turns_are_pythons(c, game, chance):
    roots, allowed = decisions(game, 3), np.arange(game.num_moves) % 7 != 3
    expected = lowlands.Batch.from_states(roots).expand_turn(allowed, chance=chance, limit=50)
    mode = EXPLICIT if chance == "explicit" else SAMPLED
    found = c.make("batch", "batch_expand_turn", c.batch(roots), allowed, 0, mode, 50, None, None)
    for name, values in {
        "keys": expected.states.keys(),
        "parents": expected.parents,
        "line_offsets": expected.offsets,
        "line_moves": expected.moves,
        "complete": expected.complete,
    }.items():
        assert c.array(values.dtype, f"batch_{name}", found).tolist() == values.tolist()


def test_playouts_and_perft_are_pythons(c, game):
    expected = game.playouts(4, 7, first=2)
    arrays = [np.zeros_like(each) for each in (expected.scores, expected.returns, expected.moves)]
    c.call("game_playouts", c.game(game), 4, 7, 2, 2, None, None, *arrays)
    assert [each.tolist() for each in arrays] == [
        each.tolist() for each in (expected.scores, expected.returns, expected.moves)
    ]
    state, paths = game.new_state(), ctypes.c_uint64()
    c.call("state_perft", c.load(state), 2, 1, None, None, ctypes.byref(paths))
    assert paths.value == lowlands.perft(state, 2)
