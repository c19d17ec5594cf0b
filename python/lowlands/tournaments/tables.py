"""A balance study laid out in tables, which the terminal and the page both show."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lowlands.tournaments.estimates import Estimate, Share
from lowlands.tournaments.figures import Findings

CLEAR = "*"
"""Marks a difference whose interval leaves out zero."""


class _Layout(NamedTuple):
    title: str
    section: str
    kind: str | None
    """Which of the section's measures it has: "count", "share" or "flag". None has them all."""
    headings: dict[str, str]
    note: str = ""


_LAYOUTS = (
    _Layout("Seats", "seats", None, {"wins": "wins", "score": "mean score"}),
    _Layout(
        "Score by source",
        "sources",
        None,
        {"mean": "mean points", "winners": "winners' points", "wins": "its leader wins"},
        "A source's leader is the seat that took the most points from it.",
    ),
    _Layout("Counts for a game", "game_measures", "count", {"mean": "mean"}),
    _Layout("Shares of a game", "game_measures", "share", {"mean": "mean share"}),
    _Layout(
        "What happens in a game",
        "game_measures",
        "flag",
        {"mean": "share of games", "wins": "of those, won"},
    ),
    _Layout(
        "Counts for a seat", "seat_measures", "count", {"mean": "mean", "winners": "winners' mean"}
    ),
    _Layout(
        "What a seat has or does",
        "seat_measures",
        "flag",
        {"mean": "share of seats", "wins": "of those, won"},
        "A seat may have something because it is ahead: to find a cause, change the component.",
    ),
)


class Cell(NamedTuple):
    """A figure, and what the changes did to it. It is None where no game had a case of it."""

    before: Estimate | None
    after: Estimate | None
    difference: Estimate | None

    @property
    def is_clear(self) -> bool:
        return self.difference is not None and not self.difference.low <= 0 <= self.difference.high


@dataclass(frozen=True)
class Column:
    heading: str
    cells: list[Cell]
    even: float | None
    """What every row would have if it made no difference."""


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    names: list[str]
    columns: list[Column]

    def rows(self) -> Iterator[list[str]]:
        """Under the columns' headings."""
        for row, name in enumerate(self.names):
            yield [name, *(str(column.cells[row].before or "") for column in self.columns)]

    def changes(self, column: Column) -> Iterator[list[str]]:
        """For one column: the name, the mean before and after, the difference, and its mark."""
        for name, cell in zip(self.names, column.cells, strict=True):
            means = [side.show(side.mean) if side else "" for side in (cell.before, cell.after)]
            difference = cell.difference.text("+") if cell.difference else ""
            yield [name, *means, difference, CLEAR * cell.is_clear]


def tables(study: Findings) -> list[Table]:
    return [table for layout in _LAYOUTS if (table := _table(study, layout)).names]


def _kind(study: Findings, section: str, name: str, mean: Estimate) -> str:
    """A flag is 0 or 1 in each game, and a share is also something between."""
    if not isinstance(mean, Share):
        return "count"
    runs = (run for run in (study.results, study.changed_results) if run is not None)
    known = (getattr(run, section).get(name) for run in runs)
    return "share" if any(values is not None and (values % 1).any() for values in known) else "flag"


def _table(study: Findings, layout: _Layout) -> Table:
    sides = [
        (f or {}).get(layout.section, {}) for f in (study.figures, study.changed, study.difference)
    ]
    names = [
        name
        for name, row in sides[0].items()
        if layout.kind is None or layout.kind == _kind(study, layout.section, name, row["mean"])
    ]
    columns = []
    for statistic, heading in layout.headings.items():
        cells = [Cell(*(side.get(name, {}).get(statistic) for side in sides)) for name in names]
        if any(cell.before or cell.after for cell in cells):
            even = float(study.results.returns.mean()) if statistic == "wins" else None
            columns.append(Column(heading, cells, even))
    note = layout.note if study.results.is_contest else ""
    if layout.section == "seats":
        names = [f"seat {name}" for name in names]
    return Table(layout.title, note, names, columns)


def summary(study: Findings) -> list[str]:
    """What was played, and how to read the tables."""
    count, seed = len(study.results), study.results.settings["seed"]
    lines = [f"{count:,} game{'s' * (count > 1)} from seed {seed}, {study.bot} in every seat."]
    lines += [
        f"Changed: {path} = {json.dumps(value, ensure_ascii=False)}"
        for path, value in study.changes.items()
    ]
    lines.append("Brackets hold 95% intervals.")
    if study.changes:
        lines.append(
            f"{CLEAR} marks one that leaves out zero, as one in twenty does by luck alone."
        )
    return lines
