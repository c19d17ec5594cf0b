"""What a balance study measures in a run where each bot kept its seat."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lowlands.tournaments.estimates import Estimate, Sample
from lowlands.tournaments.results import Results

Figures: TypeAlias = dict[str, dict[str, dict[str, Estimate]]]
"""By section, name and statistic: `figures["seats"]["0"]["wins"]`."""

_Key: TypeAlias = tuple[str, str, str]
# A figure, its values, their weights, and whether it is a share.
_Series: TypeAlias = tuple[_Key, NDArray[Any], NDArray[Any] | None, bool]

SECTIONS = ("seats", "sources", "game_measures", "seat_measures")


def _aligned(
    run: Results, runs: Sequence[Results], group: Callable[[Results], dict[str, Any]]
) -> Iterator[tuple[str, NDArray[Any], bool]]:
    """Each name that any run has, this run's values, and whether all runs' are only 0 or 1."""
    groups, own = [group(other) for other in runs], group(run)
    for name in dict.fromkeys(name for columns in groups for name in columns):
        known = [columns[name] for columns in groups if name in columns]
        is_flag = all(((values == 0) | (values == 1)).all() for values in known)
        yield name, own.get(name, np.zeros_like(known[0])), is_flag


def _is_within_one(values: NDArray[Any] | None) -> bool:
    return values is None or bool(((values >= 0) & (values <= 1)).all())


def _series(run: Results, runs: Sequence[Results]) -> Iterator[_Series]:
    wins = run.returns
    for seat in range(len(run.bots)):
        yield ("seats", str(seat), "wins"), wins[:, seat], None, True
        yield ("seats", str(seat), "score"), run.scores[:, seat], None, False

    for name, points, _ in _aligned(run, runs, lambda results: results.score_sheets):
        yield ("sources", name, "mean"), points, None, False
        yield ("sources", name, "winners"), points, wins, False
        if run.is_contest:
            # Seats that tie for the most share the lead. Where all tie, nobody leads.
            leads = points == points.max(axis=1, keepdims=True)
            leads &= ~leads.all(axis=1, keepdims=True)
            shares = leads / np.maximum(leads.sum(axis=1, keepdims=True), 1)
            yield ("sources", name, "wins"), wins, shares, True

    yield ("game_measures", "moves", "mean"), run.moves, None, False
    for name, values, is_flag in _aligned(run, runs, lambda results: results.game_measures):
        is_share = all(_is_within_one(other.game_measures.get(name)) for other in runs)
        yield ("game_measures", name, "mean"), values, None, is_share
        if is_flag and not run.is_contest:
            yield ("game_measures", name, "wins"), wins[:, 0], values, True

    for name, values, is_flag in _aligned(run, runs, lambda results: results.seat_measures):
        yield ("seat_measures", name, "mean"), values, None, is_flag
        if is_flag:
            yield ("seat_measures", name, "wins"), wins, values, True
        else:
            yield ("seat_measures", name, "winners"), values, wins, False


def samples(run: Results, runs: Sequence[Results]) -> dict[_Key, Sample]:
    """Every figure that this run has a case of, named and typed alike in all the runs."""
    return {
        key: Sample.of(run.deals, values, weights, is_share=is_share)
        for key, values, weights, is_share in _series(run, runs)
        if weights is None or weights.any()
    }


def nested(flat: dict[_Key, Estimate]) -> Figures:
    figures: Figures = {section: {} for section in SECTIONS}
    for (section, name, statistic), estimate in flat.items():
        figures[section].setdefault(name, {})[statistic] = estimate
    return figures


class Findings:
    """The runs of a balance study and their figures, from which its reports are made."""

    results: Results
    """The games, with the components unchanged."""
    figures: Figures
    """By section, name and statistic."""
    changes: dict[str, Any]
    """The new values that were tried, by path."""
    changed_results: Results | None = None
    changed: Figures | None = None
    """The figures of the same deals with the changes, if there are any."""
    difference: Figures | None = None
    """Changed minus unchanged, with the interval of the paired difference."""

    def __init__(self, results: Results, changes: dict[str, Any], changed: Results | None) -> None:
        self.results, self.changes, self.changed_results = results, changes, changed
        runs = [results] if changed is None else [results, changed]
        before = samples(results, runs)
        self.figures = nested({key: sample.estimate() for key, sample in before.items()})
        if changed is not None:
            after = samples(changed, runs)
            self.changed = nested({key: sample.estimate() for key, sample in after.items()})
            self.difference = nested(
                {key: after[key].minus(before[key]) for key in before if key in after}
            )

    @property
    def bot(self) -> str:
        """The name of the bot that sat in every seat."""
        return self.results.bots[0].removesuffix(" #1")
