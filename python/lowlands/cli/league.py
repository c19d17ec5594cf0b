"""`lowlands league`: any number of bots, rated against each other."""

import functools
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import lowlands
from lowlands.cli import _outputs, common, runs
from lowlands.tournaments import League, Sprt, league_plot
from lowlands.tournaments.leagues import MAX_GAMES
from lowlands.tournaments.schedule import BATCH_SIZE


def league(
    bots: Annotated[
        list[str],
        typer.Argument(
            help="From 2 to 32: random, greedy, expert:level=1, module:Class.",
            metavar="BOT...",
            show_default=False,
        ),
    ],
    name: common.GameName = common.DEFAULT_GAME,
    players: common.Players = None,
    games: Annotated[
        int | None, typer.Option(min=1, max=MAX_GAMES, help="In all. By default 200 for each bot.")
    ] = None,
    seed: common.Seed = 0,
    components: common.Components = None,
    option: common.Options = None,
    rules_version: common.RulesVersion = None,
    sprt: Annotated[
        bool, typer.Option("--sprt", help="For two bots: stop once a sequential test has decided.")
    ] = False,
    elo0: Annotated[float | None, typer.Option(help="The first bot's lead under H0: 0.")] = None,
    elo1: Annotated[float | None, typer.Option(help="Its lead under H1: 50.")] = None,
    alpha: Annotated[float | None, typer.Option(help="The chance of a wrong H1: 0.05.")] = None,
    beta: Annotated[float | None, typer.Option(help="The chance of a wrong H0: 0.05.")] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw the result: an SVG, PNG or PDF.")] = None,
    out: runs.Out = None,
    records: runs.Records = None,
    workers: runs.Workers = 1,
    scheduler: runs.Scheduler = None,
    batch_size: runs.BatchSize = BATCH_SIZE,
    overwrite: _outputs.Overwrite = False,
    as_json: common.AsJson = False,
) -> None:
    """Play bots at every table that they can make, and report ratings and a cross table."""
    bounds = {"elo0": elo0, "elo1": elo1, "alpha": alpha, "beta": beta}
    given = {flag: value for flag, value in bounds.items() if value is not None}
    if given and not sprt:
        raise lowlands.LowlandsError(f"--{next(iter(given))} needs --sprt")
    test = Sprt(**given) if sprt else None
    runs.require_parquet(out)
    _outputs.require_apart(
        {"--out": out, "--records": records, "--plot": plot, "--components": components}
    )
    if plot is not None:
        league_plot.require_kind(plot.suffix[1:].lower())
        _outputs.require_writable(plot)
    rules_version = runs.rules_to_resume(out, name, rules_version)
    game = common.load_game(name, players, components, option, rules_version)
    report = functools.partial(_report, common.describe(game), test, as_json)
    total = None if sprt else games
    with runs.reporting_failure(out, report), runs.playing(total, as_json) as advance:
        table = lowlands.league(
            game,
            bots,
            games,
            seed,
            sprt=test or False,
            out=out,
            records=records,
            workers=workers,
            scheduler=scheduler,
            batch_size=batch_size,
            progress=advance,
            overwrite=overwrite,
        )
    report(table)
    if plot is not None:
        _outputs.write_or_beside(plot, table.plot(plot.suffix[1:].lower()), overwrite=overwrite)


def _report(title: str, test: Sprt | None, as_json: bool, table: League) -> None:
    if as_json:
        verdict = {"sprt": asdict(test) | table.verdict(test)._asdict()} if test else {}
        common.print_json(table.to_dict() | verdict)
        return
    runs.print_heading(title, table)
    standings, cross_table = table.standings(), table.cross_table()
    common.print_table(
        ("bot", "rating", "games", "wins", "mean score"),
        (
            (bot, rating, games, wins or "", score or "")
            for bot, rating, games, wins, score in standings
        ),
    )
    print("\nHow often a row's bot finished ahead of a column's:\n")
    names = [placing.bot for placing in standings]

    def cell(bot: str, other: str) -> str:
        return f"{share.mean:.0%}" if (share := cross_table[bot].get(other)) else ""

    common.print_table(
        ("bot", *map(str, range(1, len(names) + 1))),
        ((f"{n}. {bot}", *(cell(bot, other) for other in names)) for n, bot in enumerate(names, 1)),
    )
    print("\nRatings are Elo points above the mean. Brackets hold 95% intervals.")
    if test is not None:
        print(f"H0: {table.bots[0]} leads by {test.elo0:g} Elo. H1: by {test.elo1:g}.")
        print(f"SPRT: {table.verdict(test)}")
