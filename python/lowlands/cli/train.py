"""`lowlands train`: weights for the expert, learnt by self-play."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

import lowlands
from lowlands.cli import _outputs, common
from lowlands.cli.runs import Scheduler
from lowlands.training.run import DEFAULT_MINUTES

_HEADINGS = f"{'games':>9} {'minutes':>8} {'score':>7} {'error':>7} {'trials':>7} {'wins':>6}"


def train(
    out: Annotated[Path, typer.Argument(help="The weights file to write.", show_default=False)],
    name: common.GameName = common.DEFAULT_GAME,
    players: Annotated[
        list[int] | None, typer.Option(help="The number of seats. May be repeated.")
    ] = None,
    components: common.Components = None,
    option: common.Options = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=A;B", help="A rule option whose values take turns."),
    ] = None,
    rules_version: Annotated[
        list[int] | None, typer.Option(help="By default the newest. May be repeated.")
    ] = None,
    games: Annotated[int | None, typer.Option(help="How many games to play.")] = None,
    minutes: Annotated[
        float | None, typer.Option(help=f"A limit in time. Without --games, {DEFAULT_MINUTES}.")
    ] = None,
    start: Annotated[
        Path | None, typer.Option(help="Begin with these weights, and not the shipped ones.")
    ] = None,
    units: Annotated[
        int | None, typer.Option(help="Begin from nothing, with this many hidden units.")
    ] = None,
    generation: Annotated[int, typer.Option(help="Games for each version of the weights.")] = 64,
    reuse: Annotated[int, typer.Option(help="How often each game is learnt from.")] = 12,
    learning_rate: Annotated[float, typer.Option(help="Adam's rate at the start.")] = 0.001,
    trace_decay: Annotated[float, typer.Option(help="The lambda of TD(lambda).")] = 0.8,
    seed: common.Seed = 0,
    window: Annotated[
        int | None, typer.Option(help="Learn from so many of the latest games, not the later half.")
    ] = None,
    threads: common.Threads = 1,
    scheduler: Scheduler = None,
    as_json: common.AsJson = False,
) -> None:
    """Learn weights for the expert by self-play. The same command resumes a stopped run."""
    _outputs.require_apart({"the weights": out, "--start": start, "--components": components})
    counts: Sequence[int | None] = players or (None,)
    versions: Sequence[int | None] = rules_version or (None,)
    forms = [
        common.load_game(name, seats, components, [*(option or ()), *varied], version)
        for version in versions
        for varied in itertools.product(*map(_each_value, vary or ()))
        for seats in counts
    ]
    has_rivals = any(form.players > 1 and not form.is_cooperative for form in forms)
    shown, done = 0, 0.0

    with common.progress("Training", 1, counted=False) as advance:

        def report(share: float, curve: Sequence[lowlands.Milestone]) -> None:
            nonlocal shown, done
            advance(share - done)
            if not as_json:
                if curve and not shown:
                    print(_HEADINGS, f"{'lead' if has_rivals else 'points':>7}")
                for point in curve[shown:]:
                    print(_row(point), flush=True)
            shown, done = len(curve), share

        training = lowlands.train(
            forms,
            out,
            games=games,
            minutes=minutes,
            start=start,
            units=units,
            seed=seed,
            generation=generation,
            reuse=reuse,
            learning_rate=learning_rate,
            trace_decay=trace_decay,
            window=window,
            threads=threads,
            scheduler=scheduler,
            progress=report,
        )
        report(1, training.curve)
    if as_json:
        curve = [point._asdict() for point in training.curve]
        identities = [form.identity() for form in forms]
        common.print_json({"weights": str(out), "games": identities, "curve": curve})
    else:
        print(f"\nWrote {out}. The bot that plays with it is expert:weights={out}")


def _each_value(text: str) -> list[str]:
    name, equals, values = text.partition("=")
    if not equals:
        raise lowlands.LowlandsError(f"--vary takes name=value;value, not {text!r}")
    return [f"{name}={value}" for value in values.split(";")]


def _row(point: lowlands.Milestone) -> str:
    games, seconds, score, error, trials, wins, lead = point
    return (
        f"{games:9,} {seconds / 60:8.1f} {score:7.1f} {error:7.3f} "
        f"{trials:7,} {wins:6.1%} {lead:7.1f}"
    )
