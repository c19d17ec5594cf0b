"""`lowlands replay`: check a record, and tell or show the game."""

from pathlib import Path
from typing import Annotated, Any

import typer

import lowlands
from lowlands import _words
from lowlands.cli import common


def print_result(record: lowlands.Record[Any]) -> None:
    """The scorepad and the winner."""
    names = ["the team"] if record.game.is_cooperative else _words.distinct_names(record.names)
    rows = (row[: len(names) + 1] for row in _words.scorepad(record.state))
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
    as_json: common.AsJson = False,
) -> None:
    """Check a record move by move, and print its scorepad."""
    record = lowlands.Record.load(file)
    state, events = record.state, record.events(seat)
    if html is not None:
        if html.exists() and html.samefile(file):
            raise lowlands.LowlandsError(f"{html}: the page would replace the record itself")
        record.save_html(html, seat)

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
