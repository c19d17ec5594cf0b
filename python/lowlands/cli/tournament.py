"""`lowlands tournament`: bots against each other, over paired deals."""

import functools
from pathlib import Path
from typing import Annotated

import typer

import lowlands
from lowlands.cli import _outputs, common, runs
from lowlands.tournaments import Results
from lowlands.tournaments.estimates import for_json
from lowlands.tournaments.ledger import saved_rules
from lowlands.tournaments.schedule import BATCH_SIZE


def tournament(
    bots: Annotated[
        list[str],
        typer.Argument(
            help="A bot for each seat, or one for all: random, greedy, ismcts, expert:level=1, "
            "module:Class.",
            metavar="BOT...",
            show_default=False,
        ),
    ],
    name: common.GameName = common.DEFAULT_GAME,
    players: Annotated[
        int | None, typer.Option("--players", help="By default, the number of bots.")
    ] = None,
    games: runs.Games = 200,
    seed: common.Seed = 0,
    components: common.Components = None,
    option: common.Options = None,
    rules_version: common.RulesVersion = None,
    out: runs.Out = None,
    records: runs.Records = None,
    compare: Annotated[
        Path | None, typer.Option(help="Show the difference from these results of the same seed.")
    ] = None,
    workers: runs.Workers = 1,
    scheduler: runs.Scheduler = None,
    batch_size: runs.BatchSize = BATCH_SIZE,
    overwrite: _outputs.Overwrite = False,
    as_json: common.AsJson = False,
) -> None:
    """Play bots against each other with seats rotated, and report wins, scores and ratings."""
    runs.require_parquet(out)
    seats = len(bots) if players is None and len(bots) > 1 else players
    _outputs.require_apart({"--out": out, "--records": records})
    rules_version = runs.rules_to_resume(out, name, rules_version) or saved_rules(compare, name)
    game = common.load_game(name, seats, components, option, rules_version)
    other = None if compare is None else Results.load(compare)
    if other is not None:
        wanted = game.identity() | {"seed": seed, "rotate": True}
        other._require(wanted, ("game", "players", "seed", "rotate"), str(compare))
    report = functools.partial(_report, common.describe(game), as_json)
    with runs.reporting_failure(out, report), runs.playing(games, as_json) as advance:
        results = lowlands.tournament(
            game,
            bots * game.players if len(bots) == 1 else bots,
            games,
            seed,
            out=out,
            records=records,
            workers=workers,
            scheduler=scheduler,
            batch_size=batch_size,
            progress=advance,
            overwrite=overwrite,
        )
    report(results, other)


def _report(title: str, as_json: bool, results: Results, other: Results | None = None) -> None:
    differences = [] if other is None else results.compare(other)
    if as_json:
        compared = {"differences": for_json(differences)} if differences else {}
        common.print_json(results.to_dict() | compared)
        return
    runs.print_heading(title, results)
    standings = results.standings()
    if results.settings["is_cooperative"] and len(standings) > 1:
        standings = [standings[0]._replace(bot="the team")]
        differences = [d._replace(bot="the team", other="the other") for d in differences[:1]]
    common.print_table(
        ("bot", "wins", "mean score", *(["rating"] * results.is_contest)),
        (
            (bot, wins, score, *([f"{rating.mu:.1f} ± {rating.sigma:.1f}"] if rating else []))
            for bot, wins, score, rating in standings
        ),
    )
    if differences:
        print()
        common.print_table(
            ("bot", "minus", "wins", "mean score"),
            ((d.bot, d.other, d.wins.text("+"), d.score.text("+")) for d in differences),
            left=(0, 1),
        )
    print("\nBrackets hold 95% intervals.")
