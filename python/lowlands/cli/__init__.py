"""The `lowlands` command. Each subcommand has a module, which imports heavy packages lazily."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, NoReturn

import typer

import lowlands
from lowlands.cli import (
    _terminal,
    analyse,
    balance,
    bench,
    components,
    league,
    perft,
    play,
    replay,
    review,
    schema,
    serve,
    simulate,
    tournament,
    train,
    web,
)

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

app.command()(simulate.simulate)
app.command()(bench.bench)
app.command()(play.play)
app.command()(web.web)
app.command()(replay.replay)
app.command()(analyse.analyse)
app.command()(review.review)
app.command()(perft.perft)
app.command()(components.components)
app.command()(tournament.tournament)
app.command()(league.league)
app.command()(train.train)
app.command()(balance.balance)
app.command()(serve.serve)
app.command()(schema.schema)


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """An exact, fast rules engine for modern board games."""
    if version:
        print(f"lowlands {lowlands.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def _refuse(message: object) -> int:
    with suppress(OSError):
        print("lowlands:", " ".join(str(message).split()), file=sys.stderr)
    return 2


@_terminal.guarded()
def run(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status. Bad input is one line and status 2."""
    try:
        status = app(arguments, prog_name="lowlands", standalone_mode=False)
        sys.stdout.flush()
    except (lowlands.LowlandsError, ModuleNotFoundError) as error:
        return _refuse(error)
    except typer.TyperException as error:
        return _refuse(error.format_message())
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except BrokenPipeError:
        return 141
    except OSError as error:
        return _refuse(f"{error.filename}: {error.strerror}" if error.filename else error)
    return status if isinstance(status, int) else 0


def main() -> NoReturn:
    status = run()
    _terminal.settle(keeps_stdout="--json" in sys.argv)
    sys.exit(status)
