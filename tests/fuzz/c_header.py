"""The C library through ctypes. Every buffer is a block of its exact size from `malloc`, so that
AddressSanitizer sees a read or a write past its end."""

import ctypes
import json
from contextlib import ExitStack
from ctypes import byref, c_int32, c_int64, c_size_t, c_uint64, c_void_p

from fuzz import samples
from fuzz.test_words import SPECS, is_quick
from fuzz.texts import damaged, garbled, resealed
from lowlands import SPECTATOR, LowlandsError, _core

OK, NO_ROOM = 0, 5
REFUSALS = range(1, NO_ROOM + 1)
NUMBERS = [-(2**31), -3, -2, -1, 0, 1, 2, 3, 5, 8, 255, 65536, 2**31 - 1]

_libc = ctypes.CDLL(None)
_libc.malloc.restype = c_void_p


class RefusedError(Exception):
    pass


class Session(ExitStack):
    """Calls, and the handles and blocks that they need, which are freed at the end."""

    def __init__(self, library, campaign, rng):
        super().__init__()
        self.library, self.campaign, self.rng = library, campaign, rng
        self.error = self.block(bytes(1024))

    def block(self, data):
        block = c_void_p(_libc.malloc(c_size_t(len(data))))
        ctypes.memmove(block, data, len(data))
        self.callback(_libc.free, block)
        return block

    def text(self, text):
        return self.block(text.encode(errors="surrogatepass") + b"\0")

    def sized(self, data):
        return self.block(data), c_size_t(len(data))

    def call(self, name, *arguments):
        status = getattr(self.library, f"lowlands_{name}")(*arguments, self.error)
        if status != OK:
            message = ctypes.string_at(self.error).decode()
            assert status in REFUSALS, f"{name}: status {status}: {message}"
            raise RefusedError(message)
        return True

    def attempt(self, call, *arguments):
        return self.campaign.attempt(lambda given: call(*given), arguments, RefusedError)

    def make(self, name, *arguments):
        handle = c_void_p()
        self.call(name, *arguments, byref(handle))
        self.callback(getattr(self.library, f"lowlands_{name.split('_')[0]}_free"), handle)
        return handle

    def number(self, name, *arguments):
        result = c_int32()
        self.call(name, *arguments, byref(result))
        return result.value

    def fetch(self, name, *arguments, item=1, spare=0):
        """Asks for the size, then gives too little room, then just enough."""
        size = c_size_t()
        self.call(name, *arguments, None, c_size_t(0), byref(size))
        if needed := size.value + spare:
            short = self.rng.randrange(needed)
            room = self.block(bytes(short * item)), c_size_t(short)
            assert (
                getattr(self.library, f"lowlands_{name}")(*arguments, *room, None, None) == NO_ROOM
            )
        room = self.block(bytes(needed * item))
        self.call(name, *arguments, room, c_size_t(needed), None)
        return ctypes.string_at(room, size.value * item)

    def fetch_text(self, name, *arguments):
        return self.fetch(name, *arguments, spare=1).decode()


def _spelt(options):
    def value(item):
        return ";".join(item) + ";" if isinstance(item, list) else str(item)

    return ",".join(f"{key}={value(item)}" for key, item in options.items() if item is not None)


def _games(session, game):
    """The game itself, after some that are asked for badly."""
    rng, words = session.rng, [game.name, _spelt(game.options), game.component_set]

    def new(name, options, components, players=game.players):
        texts = session.text(options), session.text(components)
        return session.make("game_new", session.text(name), players, *texts)

    at = rng.randrange(len(words))
    made = [session.attempt(new, *words[:at], garbled(words[at], rng), *words[at + 1 :])]
    made.append(session.attempt(new, *words, rng.choice(NUMBERS)))
    packed = resealed(_core.pack(samples.component_sets(game.name).trees[0]), rng)
    custom = session.text(game.name), 0, None, *session.sized(packed)
    made.append(session.attempt(session.make, "game_new_custom", *custom))
    for handle in filter(None, made):
        json.loads(session.fetch_text("game_json", handle))
        _play(session, session.make("state_new", handle, c_uint64(1), c_uint64(0), 0), game)
    return new(*words)


def _probe(session, state, game):
    rng = session.rng
    seat = rng.choice([0, rng.choice(NUMBERS)])
    move = rng.choice([rng.randrange(game.num_moves + game.num_outcomes), rng.choice(NUMBERS)])
    session.attempt(session.fetch_text, "state_label", state, move)
    session.attempt(session.fetch_text, "state_narrate", state, move, seat)
    session.attempt(session.fetch, "state_observation", state, seat)
    session.attempt(session.make, "state_sample", state, seat, c_uint64(1), rng.choice(NUMBERS))
    json.loads(session.attempt(session.fetch_text, "state_json", state, seat) or "{}")
    json.loads(session.fetch_text("state_score_sheet_json", state))
    session.fetch("state_scores", state, item=8)
    session.fetch("state_returns", state, item=8)
    before = session.fetch("state_save", state)
    if not session.attempt(session.call, "state_apply", state, move):
        assert session.fetch("state_save", state) == before
    spec = garbled(rng.choice(SPECS), rng)
    bot = session.attempt(session.make, "bot_new", session.text(spec), c_uint64(1))
    if bot and is_quick(spec.partition("\0")[0]):
        session.attempt(session.number, "bot_choose", bot, state, None, None)


def _play(session, start, game):
    _probe(session, start, game)
    state = session.make("state_sample", start, 0, c_uint64(1), 0)
    for _ in range(30):
        moves = memoryview(session.fetch("state_legal_moves", state, item=4)).cast("i")
        if not moves:
            break
        session.call("state_apply", state, session.rng.choice(moves))
    _probe(session, state, game)


def _follow(session, view, game):
    rng = session.rng
    for _ in range(12):
        json.loads(session.fetch_text("view_status_json", view))
        wild = rng.choice([rng.randrange(game.num_moves + game.num_outcomes), *NUMBERS, -4])
        session.attempt(session.make, "view_child", view, wild)
        moves = memoryview(session.fetch("view_possible_moves", view, item=4)).cast("i")
        if not moves:
            break
        move = rng.choice(moves)
        json.loads(session.fetch_text("view_events_json", view, move))
        view = session.make("view_child", view, move)
    json.loads(session.fetch_text("view_json", view))


def _load_json(session, handle, state):
    rng, game = session.rng, state.game
    view = state.view(rng.choice([0, SPECTATOR]))
    for position, kind in ((state, "state"), (view, "view")):
        text = json.dumps(position.to_dict())
        for given in (text, garbled(text, rng), text[: rng.randrange(len(text))]):
            session.attempt(session.make, "game_load_json", session.text(given))
            loaded = session.attempt(session.make, f"{kind}_load_json", handle, session.text(given))
            if loaded and kind == "view":
                _follow(session, loaded, game)


def _step_batch(session, handle):
    rng, count = session.rng, c_size_t(session.rng.randrange(4))
    batch = session.make("batch_new", handle, count, c_uint64(1), rng.randrange(2), 2)
    for step in range(5):
        moves = session.fetch("batch_random_moves", batch, c_uint64(step), item=4)
        session.call("batch_apply", batch, session.block(moves), count)
    session.attempt(
        session.call, "batch_apply", batch, session.block(rng.randbytes(len(moves))), count
    )
    limit = c_int64(rng.choice([-1, 0, 1, 20]))
    scope = None, 0, rng.randrange(2), limit, None, None
    results = session.attempt(session.make, "batch_expand_turn", batch, *scope)
    items = {"legal_masks": 1, "observations": 1, "features": 4, "scores": 4, "keys": 8}
    if results:
        items |= {"parents": 8, "line_offsets": 8, "line_moves": 4, "complete": 1}
    for name, item in items.items():
        session.fetch(f"batch_{name}", results or batch, item=item)


def _saves(state, rng):
    packed, corpus = state.to_bytes(), samples.positions(state.game)
    yield from (packed, damaged(packed, rng), resealed(packed, rng))
    for _ in range(3):
        position, _ = corpus.changed(samples.essentials(state), rng)
        try:
            yield _core.pack(state.to_dict() | {"position": position})
        except LowlandsError:
            continue


def fuzz(path, game, campaign):
    library = ctypes.CDLL(str(path))

    def case(rng):
        with Session(library, campaign, rng) as session:
            handle = _games(session, game)
            name = garbled(game.move_name(rng.randrange(game.num_moves)), rng)
            session.attempt(session.number, "game_parse_move", handle, session.text(name))
            session.attempt(session.number, "game_property", handle, rng.choice(NUMBERS))
            session.attempt(session.fetch_text, "game_move_name", handle, rng.choice(NUMBERS))
            _load_json(session, handle, rng.choice(samples.states(game)))
            _step_batch(session, handle)
            for packed in _saves(rng.choice(samples.states(game)), rng):
                state = session.attempt(session.make, "state_load", handle, *session.sized(packed))
                if state:
                    _play(session, state, game)

    campaign.run(case, 1, share=0.15)
