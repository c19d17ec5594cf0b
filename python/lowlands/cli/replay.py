"""`lowlands replay`: check a record, and tell or show the game."""

from pathlib import Path
from typing import Annotated, Any

import typer
from rich.cells import cell_len

import lowlands
from lowlands import _words
from lowlands.cli import _outputs, _terminal, common

# The blanks between two columns of a table.
_GUTTER = 3


def print_result(record: lowlands.Record[Any]) -> None:
    """The scorepad and the winner."""
    names = ["the team"] if record.game.is_cooperative else _words.distinct_names(record.names)
    rows = [row[: len(names) + 1] for row in _words.scorepad(record.state)]
    width = max(len(row[0]) for row in rows) + sum(cell_len(name) + _GUTTER for name in names)
    is_too_wide = width > _terminal.Console().width
    if is_too_wide or _words.short_names(record.names) != list(record.names):
        common.print_wrapped(_words.seating(record.names), indent=0)
        print()
    if is_too_wide and not record.game.is_cooperative:
        names = [f"seat {seat}" for seat in range(len(names))]
    common.print_table(("", *names), rows)
    print(f"\n{_words.verdict(record.state, record.names)}")


def replay(
    file: Annotated[Path, typer.Argument(help="A record.", show_default=False)],
    log: Annotated[bool, typer.Option("--log", help="Tell the moves in plain words.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write a page that steps through the game.")
    ] = None,
    seat: Annotated[
        int | None, typer.Option(help="Keep the log and the page to what this seat saw.")
    ] = None,
    rules_version: common.RulesVersion = None,
    overwrite: _outputs.Overwrite = False,
    as_json: common.AsJson = False,
) -> None:
    """Check a record move by move, and print its scorepad."""
    record = lowlands.Record.load(file)
    common.require_rules(file, record.game.rules_version, rules_version)
    state, events = record.state, record.events(seat)
    if html is not None:
        if html.exists() and html.samefile(file):
            raise lowlands.LowlandsError(f"{html}: the page would replace the record itself")
        _outputs.write({html: record.to_html(seat).encode()}, overwrite=overwrite)

    if as_json:
        report = {
            "names": record.names,
            "moves": len(record),
            "finished": state.is_terminal,
            "scores": state.scores(),
            "returns": state.returns(),
            "score_sheet": state.score_sheet(),
        }
        told = {"log": [event._asdict() for event in events]} if log else {}
        common.print_json(record.game.identity() | report | told)
        return
    print(f"{common.describe(record.game)}: {len(record):,} move{'s' * (len(record) != 1)}\n")
    if log:
        print(*(f"{number or '':>4}  {text}" for number, text in events), "", sep="\n")
    print_result(record)
    if html is not None:
        print(f"Wrote {html}")
