"""`lowlands balance`: which seats, points and components win games."""

from pathlib import Path
from typing import Annotated

import typer

import lowlands
from lowlands._assignments import assignments
from lowlands._checks import require_extra
from lowlands._files import has_content
from lowlands.cli import _outputs, common, runs
from lowlands.tournaments.page import HEAD
from lowlands.tournaments.schedule import BATCH_SIZE
from lowlands.tournaments.tables import summary, tables


def balance(
    name: common.GameName = common.DEFAULT_GAME,
    players: common.Players = None,
    bot: Annotated[str, typer.Option("--bot", help="The bot in every seat.")] = "greedy",
    games: runs.Games = 1000,
    seed: common.Seed = 0,
    components: common.Components = None,
    option: common.Options = None,
    rules_version: common.RulesVersion = None,
    change: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="PATH=VALUE",
            help="Play the deals again with this component changed. May be repeated.",
        ),
    ] = None,
    html: Annotated[Path | None, typer.Option(help="Write one page with plots.")] = None,
    out: runs.Out = None,
    workers: runs.Workers = 1,
    scheduler: runs.Scheduler = None,
    batch_size: runs.BatchSize = BATCH_SIZE,
    overwrite: _outputs.Overwrite = False,
    as_json: common.AsJson = False,
) -> None:
    """Report wins by seat, score by source and the game's own measures, with intervals."""
    rules_version = runs.rules_to_resume(out, name, rules_version)
    game = common.load_game(name, players, components, option, rules_version)
    changes = assignments(change, "--set")
    if html is not None:
        _outputs.require_apart({"--html": html, "--out": out, "--components": components})
        _require_page(html, overwrite)
    with runs.playing(games * (2 if changes else 1), as_json) as advance:
        study = lowlands.balance(
            game,
            bot,
            games,
            seed,
            changes=changes,
            out=out,
            workers=workers,
            scheduler=scheduler,
            batch_size=batch_size,
            progress=advance,
        )
    # The report is printed even if its page cannot be saved.
    try:
        if html is not None:
            _outputs.write_or_beside(html, study.to_html().encode(), overwrite=overwrite)
    finally:
        if as_json:
            common.print_json(study.to_dict())
        else:
            print(common.describe(game), *summary(study), sep="\n")
            _print_tables(study)
    if html is not None and not as_json:
        print(f"\nWrote {html}")


def _require_page(html: Path, overwrite: bool) -> None:
    """A study may take hours, so what would stop its page is found first."""
    require_extra("matplotlib", "plots")
    if has_content(html) and not overwrite:
        with html.open("rb") as file:
            if file.read(len(HEAD)) != HEAD.encode():
                raise _outputs.refusal(html)
    _outputs.require_writable(html)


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
