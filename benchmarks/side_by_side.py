"""Time every game and its yardsticks in turn on one core, and report the rates and the ratios.

pip install ".[peers]"   # fastcatan needs Python 3.12
python benchmarks/side_by_side.py --chart docs/images/speed.svg
"""

import argparse
import os
import sys
from pathlib import Path
from typing import Any, NamedTuple

import peers

import lowlands
from lowlands._checks import require_extra
from lowlands.bench.timing import Rate, Workload, measure, short
from lowlands.bench.workloads import workloads

GREEDY_GAMES = 32
# Each row: its title, our workload's name, and the peer.
CONTESTS: tuple[tuple[str, str, peers.Peer], ...] = (
    ("games", "playout games", peers.hearts_games),
    ("moves", "playout moves", peers.tic_tac_toe_moves),
    ("batch step", "batch step", peers.fastcatan_batch),
    ("batch observe", "batch observe", peers.pgx_connect_four),
    ("Python loop", "python loop", peers.tic_tac_toe_loop),
    ("child", "python child", peers.tic_tac_toe_clone),
)


class Result(NamedTuple):
    title: str
    theirs: Rate
    ours: list[Rate]
    """By game."""

    @property
    def ratios(self) -> list[float]:
        return [own.per_second / self.theirs.per_second for own in self.ours]


def contest(games: list[lowlands.Game[Any]], seconds: float) -> list[Result]:
    # Before JAX is imported, which would otherwise spread over every core.
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    known = [{one.name: one for one in workloads(game)} for game in games]
    rivals: dict[tuple[str, str], Workload] = {}
    for title, work, peer in CONTESTS:
        try:
            rivals[title, work] = peer()
        except ModuleNotFoundError as error:
            print(f"{title} is left out: {error}", file=sys.stderr)

    def of_game(workload: Workload, game: int) -> Workload:
        source = workload.recounts and (f"{workload.recounts[0]} {game}", workload.recounts[1])
        return workload._replace(name=f"{workload.name} {game}", recounts=source)

    entrants = [
        entrant
        for (_, work), peer in rivals.items()
        for entrant in (peer, *(of_game(own[work], game) for game, own in enumerate(known)))
    ]
    rates = iter(measure(entrants, seconds))
    return [Result(title, next(rates), [next(rates) for _ in games]) for title, _ in rivals]


def print_table(results: list[Result], titles: list[str]) -> None:
    print("| a second | peer |", " | ".join(titles), "|")
    print("| --- | --- |" + " ---: |" * len(titles))
    for result in results:
        cells = (
            f"{short(own.per_second, 2)}, {short(ratio, 2)}x"
            for own, ratio in zip(result.ours, result.ratios, strict=True)
        )
        peer = f"{result.theirs.name}, {short(result.theirs.per_second, 2)}"
        print("|", " | ".join([result.title, peer, *cells]), "|")
    spreads = sorted(rate.spread for result in results for rate in (result.theirs, *result.ours))
    print(f"\nSpread: {spreads[len(spreads) // 2]:.0%} as a rule, {spreads[-1]:.0%} at most.")


def print_lengths(results: list[Result], games: list[lowlands.Game[Any]]) -> None:
    """The moves of the random games that were timed, beside those of games played to win."""
    rates = {result.title: result.ours for result in results}
    for game, played, moves in zip(games, rates["games"], rates["moves"], strict=True):
        batch, total = lowlands.Batch(game, GREEDY_GAMES), 0
        while running := int((~batch.is_terminal).sum()):
            batch.apply(batch.bot_moves("greedy"))
            total += running
        at_random, in_earnest = moves.per_second / played.per_second, total / GREEDY_GAMES
        print(f"{game.title}: {at_random:.0f} moves at random, and {in_earnest:.0f} by greedy.")


def draw_chart(results: list[Result], titles: list[str], path: Path) -> None:
    require_extra("matplotlib", "peers").rcParams.update(
        {"svg.fonttype": "none", "svg.hashsalt": "lowlands", "font.family": "sans-serif"}
    )
    figure = require_extra("matplotlib.figure", "peers").Figure((8, 5.4), layout="constrained")
    axes = figure.subplots()
    height = 0.8 / len(titles)
    for game, title in enumerate(titles):
        places = [row - 0.4 + (game + 0.5) * height for row in range(len(results))]
        ratios = [result.ratios[game] for result in results]
        bars = axes.barh(places, ratios, height, label=title)
        axes.bar_label(bars, [f"{short(ratio, 2)}x" for ratio in ratios], padding=3, fontsize=8)
    axes.axvline(1, color="grey", linewidth=0.8, zorder=0)
    names = [f"{result.title}\nagainst {result.theirs.name}" for result in results]
    axes.set_yticks(range(len(results)), names)
    axes.invert_yaxis()
    axes.margins(x=0.08, y=0.02)
    axes.set_xlabel("our rate as a multiple of the peer's, in the same run")
    axes.tick_params(axis="y", labelsize=8, length=0)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=2, help="for each cell of the table")
    parser.add_argument("--chart", type=Path, help="draw the ratios in this SVG file")
    arguments = parser.parse_args()
    games = [lowlands.load(name) for name in lowlands.games()]
    results, titles = contest(games, arguments.seconds), [game.title for game in games]
    print_table(results, titles)
    if any(result.title == "games" for result in results):
        print_lengths(results, games)
    if arguments.chart:
        draw_chart(results, titles, arguments.chart)


if __name__ == "__main__":
    main()
