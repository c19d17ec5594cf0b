"""Gymnasium environments: one learner against bots. Importing this registers every game's ids."""

from typing import SupportsIndex

from lowlands._checks import integer, require_extra

require_extra("gymnasium", "gymnasium")

# ruff: noqa: E402
import gymnasium

from lowlands import _core
from lowlands._catalog import games
from lowlands.adapters.gymnasium.single import GameEnv
from lowlands.adapters.gymnasium.vector import GameVectorEnv

__all__ = ["GameEnv", "GameVectorEnv", "env_id"]


def env_id(game: str, rules_version: SupportsIndex | None = None) -> str:
    """The id of a game in `lowlands.games()`, by default under its newest rules.

    Ids count from 0 and rules from 1, so `lowlands/Lowlands-v0` has `rules_version=1`.
    """
    newest = _core.newest_rules(game.lower())
    version = integer(
        newest if rules_version is None else rules_version, "rules_version", 1, newest
    )
    return f"lowlands/{game.title().replace('-', '')}-v{version - 1}"


for _name in games():
    for _version in range(1, _core.newest_rules(_name) + 1):
        gymnasium.register(
            env_id(_name, _version),
            entry_point=f"{__name__}:GameEnv",
            vector_entry_point=f"{__name__}:GameVectorEnv",
            kwargs={"game": _name, "rules_version": _version},
        )
