"""A league's ratings and cross table as one picture."""

import io
from collections.abc import Mapping
from typing import Any

import numpy as np

from lowlands._checks import require_extra
from lowlands.errors import LowlandsError
from lowlands.tournaments.estimates import Estimate
from lowlands.tournaments.page import PLOT_STYLE, draw_dots

# For each kind of file, what keeps the date out of it.
_UNDATED = {"svg": {"Date": None}, "png": {}, "pdf": {"CreationDate": None}}
_CELL_INCHES = 0.42
_LONGEST_NAME = 40


def require_kind(kind: str) -> None:
    if kind not in _UNDATED:
        raise LowlandsError(f"a plot is svg, png or pdf, not {kind!r}")
    require_extra("matplotlib", "plots")


def draw(
    ratings: Mapping[str, Estimate], cross_table: Mapping[str, Mapping[str, Estimate]], kind: str
) -> bytes:
    """The rows are in the order of `ratings`."""
    require_kind(kind)
    import matplotlib
    from matplotlib.figure import Figure

    names, side = list(ratings), _CELL_INCHES * max(len(ratings), 3)
    labels = [f"{place}. {name[:_LONGEST_NAME]}" for place, name in enumerate(names, 1)]
    style: Any = PLOT_STYLE | {"svg.hashsalt": "league"}
    with matplotlib.rc_context(style):
        size = (4.5 + side + 0.075 * max(map(len, labels)), side + 0.8)
        figure = Figure(figsize=size, layout="constrained")
        dots, grid = figure.subplots(1, 2, sharey=True, width_ratios=(4, side))
        draw_dots(dots, list(ratings.values()))
        dots.set_yticks(range(len(names)), labels)
        dots.grid(axis="x", color="#e8ecef", zorder=0)
        dots.set_axisbelow(True)
        dots.set_title("Elo rating, with its 95% interval", loc="left", fontweight="bold")
        _draw_grid(grid, [[cross_table[row].get(column) for column in names] for row in names])
        drawn = io.BytesIO()
        figure.savefig(drawn, format=kind, dpi=150, metadata=_UNDATED[kind])
    return drawn.getvalue()


def _draw_grid(axes: Any, cells: list[list[Estimate | None]]) -> None:
    shares = np.array([[cell.mean if cell else np.nan for cell in row] for row in cells])
    # The palest part of the colours, on which black can be read.
    axes.imshow(shares, cmap="RdBu", vmin=-0.5, vmax=1.5, aspect="auto")
    for row, column in np.argwhere(~np.isnan(shares)):
        axes.text(column, row, f"{100 * shares[row, column]:.0f}", ha="center", va="center")
    axes.set_xticks(range(len(cells)), map(str, range(1, len(cells) + 1)))
    axes.set_title("% ahead of", loc="left", fontweight="bold")
