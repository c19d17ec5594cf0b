"""Games and positions that tests of every kind share."""

import contextlib
import functools
import random
import signal

import lowlands

# Beside each game's every number of players: the options and sets that change its rules.
SPECIAL = {
    "rising-tide": [{"players": 2, "difficulty": "Heroic Master"}],
    "arle": [{"components": "printed"}, {"players": 1, "buildings": "first-game"}],
    "lowlands": [{"players": 2, "first_game": True}],
}

SETTINGS = [
    (name, settings)
    for name in lowlands.games()
    for settings in [
        *({"players": players} for players in lowlands.load(name).player_counts),
        *SPECIAL.get(name, []),
    ]
]


def describe(setting):
    name, settings = setting
    return "-".join([name, *(f"{key}={value}" for key, value in settings.items())])


def uniform(moves, rng):
    return rng.choice(moves)


def played(state, *moves):
    """A copy after the moves and outcomes."""
    state = state.copy()
    for move in moves:
        state.apply(move)
    return state


def offered(state, verb=""):
    """What may follow the verb in a legal move's name, or all the names."""
    names = map(state.game.move_name, state.legal_moves())
    return {name.removeprefix(verb).strip() for name in names if name.startswith(verb)}


def mover(state):
    """The view of the seat to move."""
    return state.view(state.current_player)


def places(tree):
    """Each container of a tree, with each of its keys."""
    for key, item in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(item, dict | list):
            yield from places(item)


def walk(game, seed, chance="sampled", policy=uniform):
    """Each state of one game, the last too, as a copy with the move or outcome played on it."""
    state, rng = game.new_state(seed, chance=chance), random.Random(seed)
    while not state.is_terminal:
        if state.current_player == lowlands.CHANCE:
            move = state.drawn_outcome()
        else:
            move = policy(state.legal_moves(), rng)
        yield state, move
        state = state.child(move)
    yield state, None


@functools.cache
def _spread(game, count, chance):
    states = [state for seed in range(3) for state, _ in walk(game, seed, chance)]
    chosen = random.Random(count).sample(states[1:-1], min(count - 2, len(states) - 2))
    return [states[0], *chosen, states[-1]]


def positions(game, count, chance="sampled"):
    """States from all through a few games, with a first and a last one."""
    return [state.copy() for state in _spread(game, count, chance)]


def decisions(game, count):
    """States from all through a few games, each with a seat to move."""
    return [state for state in positions(game, count + 1) if not state.is_terminal]


def finish(state, seed=0):
    """Plays the state to its end by seeded random moves, and returns it."""
    rng = random.Random(seed)
    while not state.is_terminal:
        moves = state.legal_moves()
        assert moves or state.chance_outcomes(), f"nothing can be played or drawn in\n{state}"
        state.apply(rng.choice(moves) if moves else state.drawn_outcome())
    return state


def finished(game, seed):
    return finish(game.new_state(seed), seed)


def is_interrupted(call, when=lambda: True):
    """Runs the call, and presses Ctrl-C the first time that it listens and `when()` holds."""

    def listen(*_):
        if when():
            signal.signal(signal.SIGALRM, signal.SIG_IGN)
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGALRM, listen)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
        call()
        signal.setitimer(signal.ITIMER_REAL, 0)
    except KeyboardInterrupt:
        return True
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    return False


def whole_numbers(game):
    values = lowlands.components.values(game.components)
    return [value for value in values if type(value.value) is int]


def with_one_value_changed(game):
    """The first set that is valid with one number raised, that number's path and its value."""
    for path, value, _ in whole_numbers(game):
        changed = lowlands.components.changed(game.components, {path: value + 1})
        with contextlib.suppress(lowlands.ComponentError):
            return lowlands.load(game.name, components=changed), path, value + 1
    raise AssertionError("no number can be changed")
