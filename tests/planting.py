"""Faults planted in the core's list of moves, to show that a comparison would catch them.

    fault = Dropped("fence .*", when=lambda state: state.turn.step == "fence")
    with caught(fault):
        Lockstep(PlantedGame(game, fault), seed).run()

A kind of move is a regular expression that matches whole move names.
"""

import contextlib
import re
from collections import defaultdict

import pytest

import lowlands


class Fault:
    """Strikes at each decision where `when(state)` holds, and counts how often it did."""

    def __init__(self, kind, when=lambda state: True):
        self.kind, self.when, self.strikes = kind, when, 0
        self._moves = None

    def __repr__(self):
        return f"{type(self).__name__.lower()} {self.kind}"

    def of_kind(self, game):
        if self._moves is None:
            names = map(game.move_name, range(game.num_moves))
            self._moves = [move for move, name in enumerate(names) if re.fullmatch(self.kind, name)]
            assert self._moves, f"no move is called {self.kind}"
        return self._moves

    def victim(self, state, legal):
        """The one move that is wrongly missing or offered here, or None."""
        raise NotImplementedError

    def offered(self, state):
        legal = state.legal_moves()
        move = self.victim(state, legal) if legal and self.when(state) else None
        if move is None:
            return legal
        self.strikes += 1
        return sorted({*legal} ^ {move})


class Dropped(Fault):
    """The last legal move of the kind is missing. An only move stays: a dead end is too plain."""

    def victim(self, state, legal):
        return max({*legal} & {*self.of_kind(state.game)}, default=None) if legal[1:] else None


class Added(Fault):
    """The first illegal move of the kind is offered, and gives the state `leads_to(state, move)`.

    By default it changes nothing, which a search that merges equal states overlooks most easily.
    """

    def __init__(self, kind, when=lambda state: True, leads_to=lambda state, move: state.copy()):
        super().__init__(kind, when)
        self.leads_to = leads_to

    def victim(self, state, legal):
        return next((move for move in self.of_kind(state.game) if move not in legal), None)


class Planted:
    """A state of a core that has the fault, as have its copies and children."""

    def __init__(self, state, fault):
        self.real, self.fault = state, fault

    def __getattr__(self, name):
        return getattr(self.real, name)

    def __str__(self):
        return str(self.real)

    def _id(self, move):
        return self.game.parse_move(move) if isinstance(move, str) else move

    def legal_moves(self):
        return self.fault.offered(self.real)

    def is_legal(self, move):
        return self._id(move) in self.legal_moves()

    def copy(self):
        return type(self)(self.real.copy(), self.fault)

    def child(self, move):
        child = self.copy()
        child.apply(move)
        return child

    def apply(self, move):
        try:
            self.real.apply(move)
        except lowlands.IllegalMoveError:
            if not self.is_legal(move):
                raise
            self.real = self.fault.leads_to(self.real, self._id(move))


class PlantedGame:
    """A game whose new states have the fault."""

    def __init__(self, game, fault):
        self.real, self.fault = game, fault

    def __getattr__(self, name):
        return getattr(self.real, name)

    def new_state(self, *arguments, **keywords):
        return Planted(self.real.new_state(*arguments, **keywords), self.fault)


@contextlib.contextmanager
def caught(fault, where=""):
    """The block must fail an assertion, and not before the fault has struck."""
    try:
        yield
    except AssertionError:
        if not fault.strikes:
            raise
    else:
        pytest.fail(f"{fault} struck {fault.strikes} times{where}, and nothing noticed")


class _Witness:
    """No fault: it notes what the core offers at each stage that a comparison asks about."""

    def __init__(self, stage):
        self.stage, self.offers, self.asked = stage, defaultdict(set), 0

    def offered(self, state):
        legal = state.legal_moves()
        self.asked += 1
        if legal:
            self.offers[self.stage(state)].add(tuple(legal))
        return legal


class Trials:
    """Comparisons that the true core passes, run again with each fault that would strike in them.

    `stage(state)` names the question that a state asks, and a fault strikes at one stage only.
    """

    def __init__(self, stage, wrap=Planted):
        self.stage, self.wrap, self.trials = stage, wrap, []

    def add(self, state, compare):
        """Runs `compare(state)` without a fault, and returns what it returns."""
        witness = _Witness(self.stage)
        result = compare(self.wrap(state.copy(), witness))
        self.trials.append((witness, state.copy(), compare))
        self.trials.sort(key=lambda trial: trial[0].asked)
        return result

    @property
    def stages(self):
        return {stage for witness, _, _ in self.trials for stage in witness.offers}

    def require_caught(self, sort, kind):
        """Plants `Dropped` or `Added` moves at each stage where it can. Returns those stages."""
        planted = set()
        for stage in sorted(self.stages):
            fault = sort(kind, lambda state, stage=stage: self.stage(state) == stage)
            struck = [
                (state, compare)
                for witness, state, compare in self.trials
                if any(fault.victim(state, m) is not None for m in witness.offers.get(stage, ()))
            ]
            if struck:
                planted.add(stage)
                with caught(fault, f" at {stage}"):
                    for state, compare in struck:
                        compare(self.wrap(state.copy(), fault))
        return planted


def unplanted(game, kinds):
    """The names of the moves that are of none of the kinds."""
    names = map(game.move_name, range(game.num_moves))
    return [name for name in names if not any(re.fullmatch(kind, name) for kind in kinds)]
