"""Time lowlands and its peers in turn on one core, and report the ratios against the targets.

pip install ".[peers]"   # fastcatan needs Python 3.12
python benchmarks/side_by_side.py --chart docs/images/speed.svg
"""

import argparse
import os
import sys
from pathlib import Path
from typing import NamedTuple

import peers

import lowlands
from lowlands._checks import require_extra
from lowlands.bench.timing import Rate, Workload, measure
from lowlands.bench.workloads import workloads


class Contest(NamedTuple):
    title: str
    game: str
    players: int
    work: str
    peer: peers.Peer
    target: float


class Result(NamedTuple):
    contest: Contest
    ours: Rate
    theirs: Rate

    @property
    def ratio(self) -> float:
        return self.ours.per_second / self.theirs.per_second


CONTESTS = (
    Contest("Lowlands games", "lowlands", 4, "playout games", peers.hearts_games, 0.6),
    Contest("Lowlands moves", "lowlands", 4, "playout moves", peers.tic_tac_toe_moves, 2.5),
    Contest("Lowlands batch step", "lowlands", 4, "batch step", peers.fastcatan_batch, 1.5),
    Contest("Lowlands batch observe", "lowlands", 4, "batch observe", peers.pgx_connect_four, 2),
    Contest("Lowlands Python loop", "lowlands", 4, "python loop", peers.tic_tac_toe_loop, 1),
    Contest("Rising Tide games", "rising-tide", 4, "playout games", peers.hearts_games, 1),
    Contest("Tipperary games", "tipperary", 2, "playout games", peers.hearts_games, 0.3),
    Contest("Fields of Arle games", "arle", 2, "playout games", peers.hearts_games, 0.4),
)


def ours(name: str, players: int, work: str, threads: int = 1) -> Workload:
    known = workloads(lowlands.load(name, players), threads=threads)
    return next(workload for workload in known if workload.name == work)


def two_threads(seconds: float) -> Result:
    one, two = (ours("lowlands", 4, "playout games", threads) for threads in (1, 2))
    contest = Contest("Lowlands games, two threads", "lowlands", 4, one.name, lambda: one, 1.8)
    return Result(contest, *measure([two, one._replace(name="one thread")], seconds))


def against_peers(seconds: float) -> list[Result]:
    # Before JAX is imported, which would otherwise spread over every core.
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    results = []
    for contest in CONTESTS:
        try:
            peer = contest.peer()
        except ModuleNotFoundError as error:
            print(f"{contest.title} is left out: {error}", file=sys.stderr)
            continue
        own = ours(contest.game, contest.players, contest.work)
        results.append(Result(contest, *measure([own, peer], seconds)))
    return results


def print_table(results: list[Result]) -> None:
    def shown(rate: Rate) -> str:
        size, suffix = (1e6, "M") if rate.per_second >= 1e6 else (1e3, "k")
        return f"{rate.per_second / size:.3g}{suffix} ({rate.spread:.0%})"

    print("| work | a second (spread) | peer | a second (spread) | ratio | target |")
    print("| --- | ---: | --- | ---: | ---: | ---: |")
    for result in results:
        contest, own, theirs = result
        target = f"{contest.target:g}x" + ", missed" * (result.ratio < contest.target)
        cells = (contest.title, shown(own), theirs.name, shown(theirs), f"{result.ratio:.2f}x")
        print("|", " | ".join([*cells, target]), "|")


def draw_chart(results: list[Result], path: Path) -> None:
    require_extra("matplotlib", "peers").rcParams.update(
        {"svg.fonttype": "none", "svg.hashsalt": "lowlands", "font.family": "sans-serif"}
    )
    figure = require_extra("matplotlib.figure", "peers").Figure((8, 4.4), layout="constrained")
    axes = figure.subplots()
    names = [f"{result.contest.title}\nagainst {result.theirs.name}" for result in results]
    bars = axes.barh(names, [result.ratio for result in results], height=0.6, color="#4c8fbd")
    targets = [result.contest.target for result in results]
    axes.scatter(targets, names, marker="|", s=420, color="black", label="target")
    axes.bar_label(bars, fmt="%.1fx", padding=4)
    axes.invert_yaxis()
    axes.margins(x=0.08)
    axes.set_xlabel("our rate as a multiple of the peer's, in the same run")
    axes.tick_params(axis="y", labelsize=8, length=0)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right", markerscale=0.6)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=3, help="for each side of each contest")
    parser.add_argument("--chart", type=Path, help="draw the ratios in this SVG file")
    arguments = parser.parse_args()
    threaded = two_threads(arguments.seconds)
    results = [*against_peers(arguments.seconds), threaded]
    print_table(results)
    if arguments.chart:
        draw_chart(results, arguments.chart)


if __name__ == "__main__":
    main()
