"""All that must work on whatever loads."""

import functools
import inspect
from xml.parsers import expat

import numpy as np
import pytest

import lowlands

GREEDY = lowlands.bot("greedy")
SEARCH = lowlands.bot("ismcts:iterations=4")
# The first steps from a changed position meet the change, so each gets a closer look.
CLOSE_STEPS = 3


@functools.lru_cache(maxsize=32)
def _highs(game):
    sections = game.observation_layout.values()
    return np.repeat(
        [part.high for part in sections], [p.slice.stop - p.slice.start for p in sections]
    )


def _observe(view):
    over = np.flatnonzero(view.observation() > _highs(view.game))
    assert not over.size, "over its bound: " + next(
        name for name, part in view.game.observation_layout.items() if over[0] < part.slice.stop
    )


def play_on(start, rng):
    """Plays a copy to the end, checking every node, and returns it."""
    state, game = start.copy(chance="explicit"), start.game
    moves, keys = 0, set()
    while not state.is_terminal:
        state.validate()
        assert state.key() not in keys, "a state repeats"
        keys.add(state.key())
        if len(keys) <= CLOSE_STEPS or rng.random() < 0.02:
            _glance(state, rng)
        if state.current_player == lowlands.CHANCE:
            state.apply(state.drawn_outcome())
            continue
        legal = state.legal_moves()
        assert legal, "a seat is to move and has no move"
        state.apply(rng.choice(legal))
        moves += 1
        assert moves <= game.max_length
    state.validate()
    _glance(state, rng)
    assert all(0 <= share <= 1 for share in state.returns())
    assert len(state.measures()["seats"]) == game.players
    return state


def _glance(state, rng):
    game = state.game
    assert game.state_from_bytes(state.to_bytes()) == state, "a save loads as another state"
    view = state.view(rng.randrange(game.players))
    view.validate()
    _observe(view)
    sample = view.sample(rng.getrandbits(64), chance="explicit")
    sample.validate()
    assert sample.view(view.seat) == view, "a sample disagrees with its view"
    branches = state.legal_moves() or [outcome for outcome, _ in state.chance_outcomes()]
    for move in rng.sample(branches, min(len(branches), 6)):
        assert state.label(move)
        state.narrate(move, rng.choice([None, view.seat]))
        state.child(move).validate()
    for move in rng.sample(range(game.num_moves), 6):
        assert bool(state.why_illegal(move)) != (move in branches)


@functools.cache
def _properties(kind):
    kinds = (property, functools.cached_property)
    members = inspect.getmembers(kind, lambda member: isinstance(member, kinds))
    return [name for name, _ in members if not name.startswith("_")]


def show(position):
    assert str(position)
    expat.ParserCreate().Parse(position.to_svg(), True)
    for name in _properties(type(position)):
        getattr(position, name)


def _consult_bots(state):
    if state.current_player >= 0:
        view = state.view(state.current_player)
        assert view.legal_moves() == state.legal_moves()
        assert state.is_legal(GREEDY.choose(view))
        assert all(0 <= value <= 1 for value in SEARCH.search(view).values)


def exercise(state, rng):
    """The slower calls, beyond those of `play_on`."""
    game = state.game
    assert game.state_from_dict(state.to_dict()) == state
    sums = [sum(sheet.values()) for sheet in state.score_sheet()]
    assert sums == pytest.approx(state.scores()), "the score sheet has another sum"
    for seat in range(game.players):
        view = state.view(seat)
        _observe(view)
    assert game.view_from_dict(view.to_dict()) == view
    show(rng.choice([state, view]))
    _consult_bots(state.copy(chance="sampled"))
    batch = lowlands.Batch.from_states([state])
    assert batch.playouts(2).moves.max() <= game.max_length


def exercise_view(view, rng):
    game = view.game
    assert game.view_from_dict(view.to_dict()) == view
    _observe(view)
    assert all(map(view.label, view.legal_moves()))
    sample = view.sample(rng.getrandbits(64), chance="explicit")
    sample.validate()
    assert sample.view(view.seat) == view, "a sample disagrees with its view"
    play_on(sample, rng)
    return sample


def exercise_game(game, rng):
    """Random play, and then a stretch of greedy play, which gathers more of everything."""
    seed = rng.getrandbits(32)
    game.soak(2, seed)
    assert game.playouts(10, seed).moves.max() <= game.max_length
    last = play_on(game.new_state(seed, chance="explicit"), rng)
    state = game.new_state(seed, 1)
    for _ in range(rng.randrange(60)):
        if not state.is_terminal:
            state.apply(GREEDY.choose(state.view(state.current_player)))
            state.validate()
    exercise(state, rng)
    assert str(last)
