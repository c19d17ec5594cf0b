"""What the commands that play many games between bots share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from lowlands.cli import _terminal, common
from lowlands.errors import LowlandsError
from lowlands.tournaments import TournamentError, games
from lowlands.tournaments.ledger import saved_rules
from lowlands.tournaments.parquet import MAX_GAMES

Games = Annotated[int, typer.Option("--games", min=1, max=MAX_GAMES, help="How many.")]
Out = Annotated[
    Path | None,
    typer.Option("--out", help="A Parquet file of results. If it exists, the run resumes."),
]
Records = Annotated[
    Path | None, typer.Option("--records", metavar="DIR", help="Save a record of each game here.")
]
Workers = Annotated[int, typer.Option("--workers", help="Processes that play games at once.")]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
]
BatchSize = Annotated[
    int, typer.Option("--batch-size", help="The games that a bot with choose_many plays at once.")
]


def require_parquet(out: Path | None) -> None:
    if out is not None and out.suffix.lower() in (".csv", ".json", ".tsv", ".txt"):
        raise LowlandsError(f"--out writes Parquet, not {out.suffix}")


def rules_to_resume(out: Path | None, name: str, given: int | None) -> int | None:
    own = saved_rules(out, name)
    if own is not None:
        common.require_rules(f"cannot resume {out}", own, given)
    return own or given


@contextmanager
def playing(games: int | None, as_json: bool) -> Iterator[Callable[[float], None]]:
    """A progress bar, while the bots have the terminal."""
    with _terminal.lent_to_bots(keeps_stdout=as_json), common.progress("Playing", games) as advance:
        yield advance


@contextmanager
def reporting_failure(out: Path | None, report: Callable[[Any], None]) -> Iterator[None]:
    """A run that stops early still reports the games that it finished."""
    try:
        yield
    except TournamentError as error:
        if len(error.results):
            report(error.results)
        kept = f"finished games kept in {out}" if out else "finished games"
        raise LowlandsError(f"{error}; {kept}: {len(error.results):,}") from error


def print_heading(title: str, played: games.Games) -> None:
    deals = played._count_deals()
    print(f"{title}: {len(played):,} game{'s' * (len(played) > 1)}", end=" ")
    print(f"of {deals:,} deal{'s' * (deals > 1)} from seed {played.settings['seed']}\n")
