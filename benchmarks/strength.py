"""How well a bot plays: python benchmarks/strength.py MEASURE GAME --help.

The bot under test takes each seat of a deal in turn, and its rival has the others. Where no seats
compete, each plays the same deals by itself. Times are CPU seconds of one seat, or of the team.
"""

import argparse
import functools
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import least_squares
from scipy.special import expit, logit

import lowlands
from lowlands.bench.timing import short
from lowlands.bots import seed_for
from lowlands.tournaments.estimates import Sample

BINS = 5
# Each seat keeps its bot for a game, since making one may read a file of weights.
bot = functools.lru_cache(16)(lowlands.bot)


class Side:
    """A built-in bot, with a clock."""

    def __init__(self, spec: str) -> None:
        self.spec, self.title, self.seconds = spec, spec, 0.0

    def begin(self, seed: int, index: int) -> None:
        """A game is dealt."""

    def see(self, move: int, after: lowlands.State[Any]) -> None:
        """Any seat has moved."""

    def choose(self, view: lowlands.View[Any], seed: int) -> int:
        return bot(self.spec, seed).choose(view)


class Released(Side):
    """A bot of another install, which follows the game through `lowlands serve`."""

    def __init__(self, spec: str, server: subprocess.Popen[str], table: dict[str, Any]) -> None:
        super().__init__(spec)
        self.title, self.server, self.table = f"the released {spec}", server, table

    def ask(self, command: str, **fields: Any) -> Any:
        print(json.dumps({"command": command, **fields}), file=self.server.stdin, flush=True)
        reply = json.loads(self.server.stdout.readline())
        if not reply["ok"]:
            raise SystemExit(f"the other install refused {command}: {reply}")
        return reply

    def begin(self, seed: int, index: int) -> None:
        self.ask("new", seed=seed, index=index, **self.table)

    def see(self, move: int, after: lowlands.State[Any]) -> None:
        reply = self.ask("apply", move=move)
        if after.is_terminal and reply["scores"] != list(after.scores()):
            raise SystemExit("the two installs played different games")

    def choose(self, view: lowlands.View[Any], seed: int) -> int:
        return self.ask("best_move", bot=self.spec, seed=seed)["move"]


class Script(Side):
    """The expert's best turn that has, or that lacks, a move which matches the pattern."""

    def __init__(self, spec: str, pattern: str, *, forces: bool) -> None:
        super().__init__(spec)
        self.title = f"{'force' if forces else 'shun'} `{pattern}`"
        self.pattern, self.forces = re.compile(pattern), forces

    def choose(self, view: lowlands.View[Any], seed: int) -> int:
        turns = bot(self.spec, seed).search(view).turns
        for turn in turns:
            names = map(view.game.move_name, turn.line)
            if any(map(self.pattern.search, names)) == self.forces:
                return turn.line[0]
        return turns[0].line[0]


class Forecaster(Side):
    """Notes the win chance that its search gives at the start of each turn."""

    def __init__(self, spec: str) -> None:
        super().__init__(spec)
        self.pending: list[tuple[int, float]] = []
        self.forecasts: list[tuple[int, float, float]] = []
        """The deal, the chance and the return that followed."""
        self.deal = 0

    def begin(self, seed: int, index: int) -> None:
        self.deal, self.pending = index, []

    def see(self, move: int, after: lowlands.State[Any]) -> None:
        if after.is_terminal:
            returns = after.returns()
            self.forecasts += [(self.deal, chance, returns[seat]) for seat, chance in self.pending]

    def choose(self, view: lowlands.View[Any], seed: int) -> int:
        if not view.at_turn_start:
            return super().choose(view, seed)
        result = bot(self.spec, seed).search(view)
        self.pending.append((view.current_player, result.moves[0].value))
        return result.best


class Games(NamedTuple):
    """Each has an entry for a game, of the bot under test."""

    deals: np.ndarray
    returns: np.ndarray
    points: np.ndarray
    """Its lead over the mean of the rivals or, where there are none, its score."""

    def samples(self) -> tuple[Sample, Sample]:
        wins = Sample.of(self.deals, self.returns, is_share=True)
        return wins, Sample.of(self.deals, self.points)


def competes(game: lowlands.Game[Any]) -> bool:
    return game.players > 1 and not game.is_cooperative


def play(game: lowlands.Game[Any], own: Side, rival: Side, count: int, seed: int) -> Games:
    rows, rotations = [], game.players if competes(game) and own is not rival else 1
    for number in range(count):
        index, seat = divmod(number, rotations)
        sides = [own if other == seat or rotations == 1 else rival for other in range(game.players)]
        state = game.new_state(seed, index)
        for side in set(sides):
            side.begin(seed, index)
        while not state.is_terminal:
            mover, start = state.current_player, time.process_time()
            move = sides[mover].choose(state.view(mover), seed_for(seed, number, mover))
            sides[mover].seconds += (time.process_time() - start) / sides_of(sides, mover) / count
            state.apply(move)
            for side in set(sides):
                side.see(move, state)
        scores = np.array(state.scores())
        others = np.delete(scores, seat).mean() if rotations > 1 else 0
        rows.append((index, state.returns()[seat], scores[seat] - others))
        if sys.stderr.isatty():
            print(f"{sum(row[1] for row in rows):g} of {number + 1}", end="\r", file=sys.stderr)
    return Games(*map(np.array, zip(*rows, strict=True)))


def sides_of(sides: list[Side], seat: int) -> int:
    """How many independent seats share this seat's clock. A team counts as one."""
    return sides.count(sides[seat]) if len(set(sides)) > 1 else 1


def compare(game: lowlands.Game[Any], own: Side, rival: Side, count: int, seed: int) -> str:
    wins, points = play(game, own, rival, count, seed).samples()
    if competes(game):
        return f"wins {wins.estimate()}, lead {points.estimate().text('+')}"
    their_wins, their_points = play(game, rival, rival, count, seed).samples()
    return (
        f"wins {wins.estimate()} against {their_wins.estimate()}, "
        f"a gain of {wins.minus(their_wins).text('+')}; "
        f"points {points.estimate()}, a gain of {points.minus(their_points).text('+')}"
    )


def report(own: Side, rival: Side, outcome: str) -> None:
    times = f"{short(own.seconds, 2)} s and {short(rival.seconds, 2)} s a game"
    print(f"{own.title} against {rival.title}: {outcome}; {times}", flush=True)


@contextmanager
def released(game: lowlands.Game[Any], arguments: argparse.Namespace) -> Iterator[Side]:
    table = {"game": game.name, "players": game.players, "options": dict(arguments.option)}
    if arguments.components:
        table["components"] = arguments.components
    command, pipe = [arguments.python, "-I", "-m", "lowlands", "serve"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as server:
        side = Released(arguments.rival, server, table)
        yield side
    # This includes the other install's start, and its part of the protocol.
    seats = game.players - 1 if competes(game) else 1
    side.seconds = sum(os.times()[2:4]) / seats / arguments.games


def match(game: lowlands.Game[Any], arguments: argparse.Namespace) -> None:
    """One bot against another, which may be that of an earlier release."""
    own = Side(arguments.bot)
    venue = released(game, arguments) if arguments.python else nullcontext(Side(arguments.rival))
    with venue as rival:
        outcome = compare(game, own, rival, arguments.games, arguments.seed)
    report(own, rival, outcome)


def alone(game: lowlands.Game[Any], arguments: argparse.Namespace) -> None:
    """A bot's results where no seats compete."""
    own = Side(arguments.bot)
    wins, points = play(game, own, own, arguments.games, arguments.seed).samples()
    print(f"wins {wins.estimate()}, points {points.estimate()}; {short(own.seconds, 2)} s a game")


def ladder(game: lowlands.Game[Any], arguments: argparse.Namespace) -> None:
    """Each level of the expert against the one below."""
    for lower, higher in pairwise(arguments.levels):
        own, rival = Side(f"expert:level={higher}"), Side(f"expert:level={lower}")
        report(own, rival, compare(game, own, rival, arguments.games, arguments.seed))


def exploits(game: lowlands.Game[Any], arguments: argparse.Namespace) -> None:
    """Scripts that force or shun one action, against the expert itself."""
    for pattern in arguments.action:
        for forces in (True, False):
            own, rival = Script(arguments.bot, pattern, forces=forces), Side(arguments.bot)
            report(own, rival, compare(game, own, rival, arguments.games, arguments.seed))


def calibration(game: lowlands.Game[Any], arguments: argparse.Namespace) -> None:
    """The win chances that a search gives, against the wins that follow when it plays itself."""
    own = Forecaster(arguments.bot)
    played = play(game, own, own, arguments.games, arguments.seed)
    deals, chances, returns = map(np.array, zip(*own.forecasts, strict=True))
    bins = np.minimum((chances * BINS).astype(int), BINS - 1)
    print("| it says | turns | on average | and wins |\n| --- | ---: | ---: | --- |")
    for number in np.unique(bins):
        band = bins == number
        wins = Sample.of(deals[band], returns[band], is_share=True).estimate()
        span = f"{number / BINS:.0%} to {(number + 1) / BINS:.0%}"
        print(f"| {span} | {band.sum():,} | {chances[band].mean():.1%} | {wins} |")
    power, factor = remaining_correction(chances, returns)
    print(f"\nThe odds would fit best to the power {power:.2f}, times {factor:.2f}.")
    print(f"wins {played.samples()[0].estimate()}; {short(own.seconds, 2)} s a game")


def remaining_correction(chances: np.ndarray, wins: np.ndarray) -> tuple[float, float]:
    """A logistic regression of the wins on the log-odds. It gives 1 and 1 if they are right."""
    inputs = np.stack([logit(chances.clip(1e-4, 1 - 1e-4)), np.ones_like(chances)], axis=1)
    power, shift = least_squares(lambda weights: expit(inputs @ weights) - wins, [1.0, 0.0]).x
    return power, np.exp(shift)


def option(text: str) -> tuple[str, Any]:
    name, _, value = text.partition("=")
    return name, json.loads(value) if re.fullmatch(r"true|false|\d+|\[.*", value) else value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    measures = parser.add_subparsers(required=True)
    for measure in (match, alone, ladder, exploits, calibration):
        own = measures.add_parser(measure.__name__, help=measure.__doc__)
        own.set_defaults(measure=measure, python=None)
        own.add_argument("game", choices=lowlands.games())
        own.add_argument("--players", type=int)
        own.add_argument("--components")
        own.add_argument("--option", type=option, action="append", default=[], metavar="NAME=VALUE")
        own.add_argument("--games", type=int, default=400)
        own.add_argument("--seed", type=int, default=0)
        if measure is ladder:
            own.add_argument("--levels", type=int, nargs="+", default=[1, 2, 3])
        else:
            own.add_argument("--bot", default="expert")
        if measure is exploits:
            own.add_argument("action", nargs="+", help="regular expressions over move names")
        if measure is match:
            own.add_argument("--rival", default="ismcts")
            own.add_argument("--python", help="of release 1.0.0, whose rules and set are then used")
    arguments = parser.parse_args()
    components, options = arguments.components, dict(arguments.option)
    if arguments.python:
        components, options["rules_version"] = f"{components or 'standard'}@1", 1
    game = lowlands.load(arguments.game, arguments.players, components, **options)
    arguments.measure(game, arguments)


if __name__ == "__main__":
    main()
