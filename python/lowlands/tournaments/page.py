"""A balance study as one HTML page, with its plots inline."""

import io
import math
import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from lowlands._checks import require_extra
from lowlands.tournaments.estimates import Estimate, Share
from lowlands.tournaments.figures import Findings
from lowlands.tournaments.tables import Column, Table, summary, tables

HEAD = (
    '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
    '<meta name="viewport" content="width=device-width, initial-scale=1">\n<title>Balance of '
)
"""Every page begins with this."""

_BEFORE, _AFTER, _FAINT = "#2b6a8f", "#c8621b", "#8a949b"
_ROW_INCHES = 0.24
_STYLE = f"""
body {{ font: 15px/1.45 system-ui, sans-serif; color: #1d262c; background: #fff;
  max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }}
h1 {{ font-size: 1.7rem; margin-bottom: .3rem; }}
h2 {{ font-size: 1.2rem; margin: 2.2rem 0 .3rem; padding-top: .8rem;
  border-top: 1px solid #d9dee2; }}
p {{ margin: .15rem 0; color: #55616a; }}
svg {{ display: block; width: 100%; min-width: 50rem; height: auto; }}
.plot, .table {{ overflow-x: auto; margin: .7rem 0; }}
table {{ border-collapse: collapse; width: 100%; table-layout: fixed;
  font-size: 14px; font-variant-numeric: tabular-nums; }}
th, td {{ padding: .15rem .6rem; text-align: right; }}
th:first-child, td:first-child {{ text-align: left; }}
thead th {{ border-bottom: 1px solid {_FAINT}; }}
tbody tr:nth-child(even) {{ background: #f3f5f7; }}
@media (max-width: 40rem) {{
  table {{ font-size: 12px; overflow-wrap: anywhere; }}
  th, td {{ padding: .15rem .2rem; }}
}}
"""
PLOT_STYLE = {
    "font.size": 9,
    "svg.fonttype": "none",
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.edgecolor": _FAINT,
    "ytick.left": False,
}


def render(study: Findings) -> str:
    settings = study.results.settings
    seats = "solo" if settings["players"] == 1 else f"{settings['players']} players"
    title = escape(f"{settings['title']}, {seats}")
    options = "".join(f", {name} = {value}" for name, value in settings["options"].items())
    about = [*summary(study), f"Components: {settings['components']['set']}{options}."]
    body = [f"<h1>Balance of {title}</h1>", *(f"<p>{escape(line)}</p>" for line in about)]
    body += [_section(table, bool(study.changes)) for table in tables(study)]
    return (
        f"{HEAD}{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n"
        + "\n".join(body)
        + "\n</body>\n</html>\n"
    )


def _section(table: Table, has_changes: bool) -> str:
    parts = [f"<h2>{escape(table.title)}</h2>"]
    if table.note:
        parts.append(f"<p>{escape(table.note)}</p>")
    parts.append(f'<div class="plot">{_plot(table, has_changes)}</div>')
    if not has_changes:
        parts.append(_table(["", *(column.heading for column in table.columns)], table.rows()))
    for column in table.columns if has_changes else ():
        rows = ([*row[:-2], " ".join(row[-2:])] for row in table.changes(column))
        parts.append(_table([column.heading, "before", "after", "difference"], rows))
    return "\n".join(parts)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    head, body = line("th", headings), "\n".join(line("td", row) for row in rows)
    return f'<div class="table"><table><thead>{head}</thead><tbody>\n{body}\n</tbody></table></div>'


def _plot(table: Table, has_changes: bool) -> str:
    """A panel for each column, with a dot and its interval for each row."""
    matplotlib = require_extra("matplotlib", "plots")
    from matplotlib.figure import Figure

    height = len(table.names) * _ROW_INCHES * (1.4 if has_changes else 1) + 0.8
    # Margins by rule, since measuring every label would take longer than all the rest.
    left = min(0.4, 0.02 + 0.0072 * max(map(len, table.names)))
    margins = {"left": left, "right": 0.98, "top": 1 - 0.5 / height, "bottom": 0.3 / height}
    # The salt makes the plot's ids the same every time, and unlike those of the other plots.
    with matplotlib.rc_context(PLOT_STYLE | {"svg.hashsalt": table.title}):
        figure = Figure(figsize=(10, height))
        grid = figure.subplots(1, len(table.columns), squeeze=False, gridspec_kw=margins)
        for axes, column in zip(grid[0], table.columns, strict=True):
            _panel(axes, column, has_changes)
        grid[0][0].set_yticks(range(len(table.names)), table.names)
        if has_changes:
            figure.legend(
                *grid[0][0].get_legend_handles_labels(),
                ncols=2,
                frameon=False,
                borderaxespad=0,
                borderpad=0,
            )
        drawn = io.StringIO()
        figure.savefig(
            drawn, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
        )
    svg = re.sub(r'<g id="[^"]*"', "<g", drawn.getvalue().partition("<svg")[2])
    return f'<svg role="img" aria-label="{escape(table.title)}"{svg}'


def _panel(axes: Any, column: Column, has_changes: bool) -> None:
    shift = 0.17 if has_changes else 0
    draw_dots(axes, [cell.before for cell in column.cells], -shift, _BEFORE, "before")
    if has_changes:
        draw_dots(axes, [cell.after for cell in column.cells], shift, _AFTER, "after")
    title = column.heading
    if column.even is not None:
        axes.axvline(column.even, color=_FAINT, linestyle="--", linewidth=0.8, zorder=1)
        title += " (dashed: average)"
    if any(isinstance(cell.before or cell.after, Share) for cell in column.cells):
        axes.xaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    axes.hlines(
        range(len(column.cells)),
        0,
        1,
        transform=axes.get_yaxis_transform(),
        color="#e8ecef",
        linewidth=0.6,
        zorder=0,
    )
    axes.set(ylim=(len(column.cells) - 0.5, -0.5), yticks=[])
    axes.locator_params(axis="x", nbins=5)
    axes.set_title(title, loc="left", fontsize=9, fontweight="bold")


def draw_dots(
    axes: Any,
    estimates: Sequence[Estimate | None],
    shift: float = 0,
    colour: str = _BEFORE,
    label: str = "",
) -> None:
    known = {row + shift: estimate for row, estimate in enumerate(estimates) if estimate}
    axes.plot([e.mean for e in known.values()], list(known), "o", color=colour, ms=4, label=label)
    bounded = {row: estimate for row, estimate in known.items() if math.isfinite(estimate.low)}
    lows, highs = [e.low for e in bounded.values()], [e.high for e in bounded.values()]
    axes.hlines(list(bounded), lows, highs, color=colour, linewidth=1.4)
