"""`lowlands review`: how the win chances went in a record, and its worst mistakes."""

import bisect
from pathlib import Path
from typing import Annotated

import typer
from rich.cells import cell_len, set_cell_size

import lowlands
from lowlands import _words
from lowlands._files import has_content
from lowlands.cli import _outputs, _terminal, common

_BARS = "▁▂▃▄▅▆▇█"
_PLAIN_BARS = "_.:-=+*#"
_WIDEST_CHART = 60
_NARROWEST_CHART = 10
_WIDEST_NAME = 20
# The room for the first and the last figure, beside a chart.
_FIGURES = 20
_PAGE_START = b"<!doctype html>"


def _figure(found: lowlands.Review, value: float, digits: int = 1) -> str:
    return f"{value:.{digits}f}" if found.measure == "score" else f"{value:.{digits}%}"


def _bars(console: _terminal.Console) -> str:
    try:
        _BARS.encode(console.encoding)
    except UnicodeError:
        return _PLAIN_BARS
    return _BARS


def _print_chart(found: lowlands.Review) -> None:
    record, console, in_points = found.record, _terminal.Console(), found.measure == "score"
    names = ["the team"] if record.game.is_cooperative else _words.distinct_names(record.names)
    margin = min(max(map(cell_len, names)), _WIDEST_NAME)
    room = max(min(console.width - margin - _FIGURES, _WIDEST_CHART), _NARROWEST_CHART)
    numbers = [outlook.number for outlook in found.outlooks]
    width = min(room, len(numbers))
    wanted = (numbers[-1] * column / max(width - 1, 1) for column in range(width))
    shown = [found.outlooks[bisect.bisect_right(numbers, number) - 1] for number in wanted]
    rows = [outlook.scores if in_points else outlook.win_chances for outlook in shown]
    low, high = (min(rows)[0], max(rows)[0]) if in_points else (0, 1)
    print("Expected final score" if in_points else "Win chance", "from the first move to the last")
    bars = _bars(console)
    for seat, name in enumerate(names):
        heights = ((row[seat] - low) / (high - low or 1) for row in rows)
        chart = "".join(bars[min(int(height * len(bars)), len(bars) - 1)] for height in heights)
        first, last = (_figure(found, row[seat], 0) for row in (rows[0], rows[-1]))
        print(f"{set_cell_size(name, margin)}  {first:>4} {chart} {last}")


def _print_losses(found: lowlands.Review) -> None:
    rows = []
    for seat, name in enumerate(_words.distinct_names(found.record.names)):
        if found.seat in (None, seat):
            mean = found.mean_loss(seat)
            choices = sum(turn.seat == seat and not turn.forced for turn in found.turns)
            loss = "-" if mean is None else _figure(found, mean, 2)
            rows.append((name, choices, loss, len(found.mistakes(seat))))
    common.print_table(("", "turns judged", "mean loss", "mistakes"), rows)


def _print_mistakes(found: lowlands.Review, top: int) -> None:
    names, mistakes = _words.distinct_names(found.record.names), found.mistakes(top=top)
    print("The worst mistakes" if mistakes else "No mistakes were found.")
    in_points = found.measure == "score"
    for turn in mistakes:
        own = turn.score if in_points else turn.win_chance
        loss, played, best = (_figure(found, value) for value in (turn.loss, own, own + turn.loss))
        lost = f"lost {loss}{' points' * in_points}, {played} against {best}"
        print(f"\nMove {turn.number}, {names[turn.seat]}: {lost}")
        for heading, texts in zip(("Played", "Better"), found.in_words(turn), strict=True):
            common.print_wrapped(f"  {heading}: {'. '.join(texts)}", indent=10)


def _require_page(html: Path, overwrite: bool) -> None:
    """A review may take minutes, so a file that cannot be the same page is refused first."""
    _outputs.require_writable(html)
    if has_content(html) and not overwrite:
        with html.open("rb") as file:
            if file.read(len(_PAGE_START)) != _PAGE_START:
                raise _outputs.refusal(html)


def review(
    file: Annotated[Path, typer.Argument(help="A record.", show_default=False)],
    seat: Annotated[
        int | None, typer.Option(help="Judge only this seat, and keep to what it saw.")
    ] = None,
    level: Annotated[int, typer.Option(help="The expert's level, from 1 to 3.")] = 1,
    weights: Annotated[Path | None, typer.Option(help="The expert's weights, from train.")] = None,
    top: Annotated[int, typer.Option(min=1, help="How many mistakes to list.")] = 5,
    html: Annotated[
        Path | None, typer.Option(metavar="PAGE", help="Write the replay page with the review.")
    ] = None,
    rules_version: common.RulesVersion = None,
    seed: common.Seed = 0,
    threads: common.Threads = 1,
    overwrite: _outputs.Overwrite = False,
    as_json: common.AsJson = False,
) -> None:
    """Judge each turn of a record from what its player knew, and list the worst mistakes."""
    record = lowlands.Record.load(file)
    common.require_rules(file, record.game.rules_version, rules_version)
    if html is not None:
        for part, source in (("the record", file), ("--weights", weights)):
            _outputs.require_apart({part: source, "--html": html})
        _require_page(html, overwrite)
    with common.progress("Reviewing", len(record)) as advance:
        found = lowlands.review(
            record, seat, level=level, weights=weights, seed=seed, threads=threads, progress=advance
        )
    # The report is printed even if its page cannot be saved.
    try:
        if html is not None:
            _outputs.write_or_beside(html, found.to_html(top).encode(), overwrite=overwrite)
    finally:
        if as_json:
            common.print_json(found.to_dict(top))
        else:
            moves = _words.counted(len(record), "move")
            print(f"{common.describe(record.game)}: {moves}, reviewed at level {level}")
            print(f"{_words.verdict(record.state, record.names)}\n")
            _print_chart(found)
            print()
            _print_losses(found)
            print()
            _print_mistakes(found, top)
    if html is not None and not as_json:
        print(f"\nWrote {html}")
