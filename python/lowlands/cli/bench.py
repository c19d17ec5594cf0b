"""`lowlands bench`: time the rules, and hold one run against another."""

from pathlib import Path
from typing import Annotated, Any

import typer

import lowlands
from lowlands import bench as benchmark
from lowlands._names import loose
from lowlands.bench.comparison import compare as compared
from lowlands.bench.timing import short
from lowlands.cli import common


def _setting(report: benchmark.Report) -> str:
    threads = f"{report.threads} thread{'s' * (report.threads != 1)}"
    names = (report.machine.get(key) for key in ("processor", "compiler", "instruction_set"))
    return ", ".join([*map(str, names), threads])


def _print_run(game: lowlands.Game[Any], report: benchmark.Report) -> None:
    print(f"{common.describe(game)}, seed {report.seed}\n{_setting(report)}\n")
    common.print_table(
        ("work", "steps/s", "spread", "one step is"),
        ((r.name, short(r.per_second), f"{r.spread:.0%}", r.step) for r in report.rates),
        left=(0, 3),
    )
    print(f"\nsignature {report.signature}")


def _print_comparison(old: benchmark.Report, new: benchmark.Report) -> None:
    comparison = compared(old, new)
    print(f"before: {_setting(old)}\nafter:  {_setting(new)}\n")
    if differences := comparison["different_settings"]:
        print("The runs' settings differ, so a ratio may come from these and not from the code:")
        for one in differences:
            print(f"  {one['name']}: {one['before']} before, {one['after']} after")
        print()
    common.print_table(
        ("work", "before", "after", "ratio", ""),
        (
            (
                change["name"],
                short(change["before"]),
                short(change["after"]),
                f"{change['ratio']:.2f}x",
                "within noise" if change["within_noise"] else "",
            )
            for change in comparison["changes"]
        ),
        left=(0, 4),
    )
    for row in comparison["not_compared"]:
        print(f"\nNot compared: {row['name']}, since {row['reason']}.")
    verdicts = {
        True: f"The same signature, {new.signature}: both play the same games.",
        False: f"The signature went from {old.signature} to {new.signature}: the games differ.",
        None: "The runs have other settings or seeds, so their signatures say nothing.",
    }
    print(f"\n{verdicts[comparison['same_signature']]}")


def bench(
    name: common.GameName = common.DEFAULT_GAME,
    players: common.Players = None,
    seconds: Annotated[float, typer.Option(help="For each kind of work.")] = 0.5,
    compare: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="A run saved from --json. Give it twice to compare two saved runs."
        ),
    ] = None,
    seed: common.Seed = 0,
    components: common.Components = None,
    option: common.Options = None,
    rules_version: common.RulesVersion = None,
    threads: common.Threads = 1,
    as_json: common.AsJson = False,
) -> None:
    """Time playouts, batches and each piece of the rules, and print the games' signature."""
    if len(compare or ()) > 2:
        raise lowlands.LowlandsError("--compare takes one saved run or two")
    runs = [benchmark.Report.load(path) for path in compare or ()]
    if len(runs) < 2:
        if runs and rules_version is None and loose(runs[0].identity["game"]) == loose(name):
            # Only under the same rules can the two signatures be compared.
            rules_version = runs[0].identity["rules_version"]
        game = common.load_game(name, players, components, option, rules_version)
        with common.progress("Timing", 1, counted=False) as advance:
            runs.append(benchmark.run(game, seconds, seed, threads, progress=advance))

    if as_json:
        comparison = {"comparison": compared(runs[0], runs[1])} if compare else {}
        common.print_json(runs[-1].to_dict() | comparison)
    elif compare:
        _print_comparison(runs[0], runs[1])
    else:
        _print_run(game, runs[0])
