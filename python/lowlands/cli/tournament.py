"""`lowlands tournament`: bots against each other, over paired deals."""

from pathlib import Path
from typing import Annotated

import typer

import lowlands
from lowlands.cli import _outputs, _terminal, common
from lowlands.tournaments import Difference, Results, TournamentError
from lowlands.tournaments.ledger import saved_rules
from lowlands.tournaments.parquet import MAX_GAMES

Games = Annotated[int, typer.Option("--games", min=1, max=MAX_GAMES, help="How many.")]
Out = Annotated[
    Path | None,
    typer.Option("--out", help="A Parquet file of results. If it exists, the run resumes."),
]
Workers = Annotated[int, typer.Option("--workers", help="Processes that play games at once.")]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
]


def rules_to_resume(out: Path | None, name: str, given: int | None) -> int | None:
    own = saved_rules(out, name)
    if own is not None:
        common.require_rules(f"cannot resume {out}", own, given)
    return own or given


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
    games: Games = 200,
    seed: common.Seed = 0,
    components: common.Components = None,
    option: common.Options = None,
    rules_version: common.RulesVersion = None,
    out: Out = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save a record of each game here.")
    ] = None,
    compare: Annotated[
        Path | None, typer.Option(help="Show the difference from these results of the same seed.")
    ] = None,
    workers: Workers = 1,
    scheduler: Scheduler = None,
    overwrite: _outputs.Overwrite = False,
    as_json: common.AsJson = False,
) -> None:
    """Play bots against each other with seats rotated, and report wins, scores and ratings."""
    if out is not None and out.suffix.lower() in (".csv", ".json", ".tsv", ".txt"):
        raise lowlands.LowlandsError(f"--out writes Parquet, not {out.suffix}")
    seats = len(bots) if players is None and len(bots) > 1 else players
    _outputs.require_apart({"--out": out, "--records": records})
    rules_version = rules_to_resume(out, name, rules_version) or saved_rules(compare, name)
    game = common.load_game(name, seats, components, option, rules_version)
    other = None if compare is None else Results.load(compare)
    if other is not None:
        wanted = game.identity() | {"seed": seed, "rotate": True}
        other._require(wanted, ("game", "players", "seed", "rotate"), str(compare))
    try:
        with (
            _terminal.lent_to_bots(keeps_stdout=as_json),
            common.progress("Playing", games) as advance,
        ):
            results = lowlands.tournament(
                game,
                bots * game.players if len(bots) == 1 else bots,
                games,
                seed,
                out=out,
                records=records,
                workers=workers,
                scheduler=scheduler,
                progress=advance,
                overwrite=overwrite,
            )
    except TournamentError as error:
        if len(error.results):
            _report(common.describe(game), error.results, [], as_json)
        kept = f"finished games kept in {out}" if out else "finished games"
        raise lowlands.LowlandsError(f"{error}; {kept}: {len(error.results):,}") from error
    _report(
        common.describe(game), results, [] if other is None else results.compare(other), as_json
    )


def _report(title: str, results: Results, differences: list[Difference], as_json: bool) -> None:
    if as_json:
        compared = [
            {"bot": bot, "other": other, "wins": wins.to_dict(), "score": score.to_dict()}
            for bot, other, wins, score in differences
        ]
        common.print_json(results.to_dict() | ({"differences": compared} if compared else {}))
        return
    deals = results._count_deals()
    print(f"{title}: {len(results):,} game{'s' * (len(results) > 1)}", end=" ")
    print(f"of {deals:,} deal{'s' * (deals > 1)} from seed {results.settings['seed']}\n")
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
