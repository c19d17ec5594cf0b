"""Gymnasium environments: one learner against bots. Importing this registers an id per game."""

from lowlands._checks import require_extra

require_extra("gymnasium", "gymnasium")

# ruff: noqa: E402
import gymnasium

from lowlands._catalog import games
from lowlands.adapters.gymnasium.single import GameEnv
from lowlands.adapters.gymnasium.vector import GameVectorEnv

__all__ = ["GameEnv", "GameVectorEnv", "env_id"]


def env_id(game: str) -> str:
    """The registered id of a game in `lowlands.games()`, such as `lowlands/Lowlands-v0`."""
    return f"lowlands/{game.title().replace('-', '')}-v0"


for _name in games():
    gymnasium.register(
        env_id(_name),
        entry_point=f"{__name__}:GameEnv",
        vector_entry_point=f"{__name__}:GameVectorEnv",
        kwargs={"game": _name},
    )
