"""Balance studies: one bot in every seat, and the same deals again with a component changed."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex

from lowlands import components
from lowlands._catalog import load
from lowlands._component_paths import plain
from lowlands._files import StrPath, write_atomically
from lowlands.game import Game, require_game
from lowlands.tournaments import page
from lowlands.tournaments.estimates import for_json
from lowlands.tournaments.figures import Findings
from lowlands.tournaments.ledger import as_saved
from lowlands.tournaments.results import Results
from lowlands.tournaments.run import tournament
from lowlands.tournaments.schedule import BATCH_SIZE, Entrant

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Balance(Findings):
    """What `balance` found. Each figure is an Estimate: `figures["seats"]["0"]["wins"]`."""

    def to_dict(self) -> dict[str, Any]:
        """The settings and every figure, ready for JSON."""
        settings = self.results.settings
        about = ("game", "rules_version", "players", "options", "components", "seed")
        report = {key: settings[key] for key in about}
        report |= {"bot": self.bot, "games": len(self.results), "figures": for_json(self.figures)}
        if self.changed is not None:
            report["changes"] = copy.deepcopy(self.changes)
            report |= {"changed": for_json(self.changed), "difference": for_json(self.difference)}
        return report

    def to_html(self) -> str:
        """One page with tables and plots, which needs no other file."""
        return page.render(self)

    def save_html(self, path: StrPath) -> None:
        """Write `to_html()` to a file, whole or not at all."""
        write_atomically(path, self.to_html())

    def __repr__(self) -> str:
        return f"<Balance of {len(self.results):,} games of {self.results.settings['game']}>"


def balance(
    game: Game[Any],
    bot: Entrant = "greedy",
    games: SupportsIndex = 1000,
    seed: SupportsIndex = 0,
    *,
    changes: Mapping[str, Any] | None = None,
    out: StrPath | None = None,
    executor: Executor | None = None,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Callable[[int], object] | None = None,
    batch_size: SupportsIndex = BATCH_SIZE,
) -> Balance:
    """Play `games` deals with the bot in every seat, and measure seats, points and components.

    `changes` maps dotted paths in the components to new values, with which the deals are played
    again. That run is saved beside `out`, under its components' digest, so that one unchanged run
    serves any number of trials. The other arguments are those of `tournament`.
    """
    require_game(game)
    if changes is not None and not isinstance(changes, Mapping):
        raise TypeError(f"changes must be a dict, not {type(changes).__name__}")

    game = as_saved(game, out)

    def play(variant: Game[Any], path: StrPath | None) -> Results:
        return tournament(
            variant,
            [bot] * game.players,
            games,
            seed,
            out=path,
            executor=executor,
            workers=workers,
            scheduler=scheduler,
            rotate=False,
            measures=True,
            progress=progress,
            batch_size=batch_size,
        )

    if not changes:
        return Balance(play(game, out), {}, None)
    # Loaded first, so that a bad change is refused before any game is played.
    values = components.changed(game.components, changes)
    other = load(game.name, game.players, values, rules_version=game.rules_version, **game.options)
    results = play(game, out)
    digest = other.identity()["components"]["digest"]
    beside = None if out is None else Path(out).with_stem(f"{Path(out).stem}.{digest}")
    return Balance(results, plain(changes), play(other, beside))
