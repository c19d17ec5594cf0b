"""`lowlands balance`: which seats, points and components win games."""

import os
from pathlib import Path
from typing import Annotated

import typer

import lowlands
from lowlands._checks import require_extra
from lowlands.cli import common
from lowlands.cli.tournament import Games, Out, Scheduler, Workers
from lowlands.tournaments.tables import summary, tables


def balance(
    name: common.GameName = common.DEFAULT_GAME,
    players: common.Players = None,
    bot: Annotated[str, typer.Option("--bot", help="The bot in every seat.")] = "greedy",
    games: Games = 1000,
    seed: common.Seed = 0,
    components: common.Components = None,
    option: common.Options = None,
    change: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="PATH=VALUE",
            help="Play the deals again with this component changed. May be repeated.",
        ),
    ] = None,
    html: Annotated[Path | None, typer.Option(help="Write one page with plots.")] = None,
    out: Out = None,
    workers: Workers = 1,
    scheduler: Scheduler = None,
    as_json: common.AsJson = False,
) -> None:
    """Report wins by seat, score by source and the game's own measures, with intervals."""
    game = common.load_game(name, players, components, option)
    changes = common.assignments(change, "--set")
    if html is not None:
        _require_page(html, out)
    with common.progress("Playing", games * (2 if changes else 1)) as advance:
        study = lowlands.balance(
            game,
            bot,
            games,
            seed,
            changes=changes,
            out=out,
            workers=workers,
            scheduler=scheduler,
            progress=advance,
        )
    if html is not None:
        study.save_html(html)
    if as_json:
        common.print_json(study.to_dict())
        return
    print(common.describe(game), *summary(study), sep="\n")
    _print_tables(study)
    if html is not None:
        print(f"\nWrote {html}")


def _require_page(html: Path, out: Path | None) -> None:
    """A study may take hours, so what would stop its page is found first."""
    require_extra("matplotlib", "plots")
    if out is not None and html.resolve() == out.resolve():
        raise lowlands.LowlandsError("--html and --out name the same file")
    if html.is_dir() or not html.parent.is_dir():
        raise lowlands.LowlandsError(f"{html}: not a file in a directory that exists")
    if not html.exists() and not os.access(html.parent, os.W_OK):
        raise lowlands.LowlandsError(f"{html}: its directory cannot be written to")


def _print_tables(study: lowlands.Balance) -> None:
    for table in tables(study):
        print(f"\n{table.title}")
        if not study.changes:
            common.print_table(["", *(column.heading for column in table.columns)], table.rows())
        for column in table.columns if study.changes else ():
            headings = (column.heading, "before", "after", "difference", "")
            print()
            common.print_table(headings, table.changes(column))
        if table.note:
            print(table.note)
