"""Bots that the tests name as `search.sample_bots:Class`."""

import asyncio
import os
import random
import sys
import threading
import time
from pathlib import Path

import numpy as np

from lowlands import NativeBot


class First:
    def choose(self, view):
        return view.legal_moves()[0]


class Dice:
    """It has a memory, so its games repeat only if it is made anew for each."""

    def __init__(self, seed):
        self.seed, self.rng = seed, random.Random(seed)

    def choose(self, view):
        return view.game.move_name(self.rng.choice(view.legal_moves()))


class Stalls(Dice):
    """In a process with STALL_MARKER set, its sixth game creates that file and hangs."""

    games = 0

    def __init__(self, seed):
        super().__init__(seed)
        Stalls.games += 1
        if Stalls.games == 6 and "STALL_MARKER" in os.environ:
            Path(os.environ["STALL_MARKER"]).write_text(str(os.getpid()))
            time.sleep(600)
        # Games that take longer than a save does, as real ones do.
        time.sleep(0.05 * ("STALL_MARKER" in os.environ))


class Flaky(Dice):
    """It fails in about one game in eight, with an exception that cannot be pickled."""

    def choose(self, view):
        if self.seed % 8 == 0 and "FLAKY_IS_MENDED" not in os.environ:
            raise KeyError("no such plan", threading.Lock())
        return super().choose(view)


class Crashes:
    def choose(self, view):
        os._exit(1)


class Cancelled:
    def choose(self, view):
        raise asyncio.CancelledError


class Exits:
    def choose(self, view):
        sys.exit(3)


class Unmakeable:
    def __init__(self):
        raise OSError("no weights")

    def choose(self, view):
        raise AssertionError


class NotABot:
    pass


def dice(seed):
    return Dice(seed)


def not_a_factory():
    return 7


FIRST = First()


class Contrary(NativeBot):
    """It plays as `greedy` would not, but for every `period`th move id."""

    __slots__ = ("period",)

    def __init__(self, period):
        super().__init__("greedy", 5)
        self.period = period

    def choose(self, view):
        best = super().choose(view)
        others = [move for move in view.legal_moves() if move != best]
        return others[0] if others and best % self.period else best


class FirstOfMany:
    """It plays as `First` does, and keeps what each call was given."""

    def __init__(self):
        self.calls = []

    def choose_many(self, observations, masks):
        self.calls.append((observations, masks))
        return masks.argmax(axis=1)


class DiceOfMany:
    def __init__(self, seed, bias=0.0):
        self.rng, self.bias = np.random.default_rng(seed), bias

    def choose_many(self, observations, masks):
        noise = self.rng.random(masks.shape) + self.bias * np.arange(masks.shape[1])
        return np.where(masks, noise, -np.inf).argmax(axis=1)


def dice_of_many(seed):
    return DiceOfMany(seed)


class Settable(First):
    def __init__(self, seed, depth=1, layers=(), path=None):
        self.settings = seed, depth, layers, path
