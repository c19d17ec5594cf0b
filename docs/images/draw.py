"""Redraws the pictures in this folder from seeded games of bots: `python docs/images/draw.py`."""

import sys
from pathlib import Path
from typing import Any, NamedTuple

import lowlands


class Scene(NamedTuple):
    players: int
    bot: str
    seed: int
    progress: float
    """How far through the game the picture is taken."""


SCENES = {
    "lowlands": Scene(2, "greedy", 18, 0.783),
    "rising-tide": Scene(3, "greedy", 7, 0.64),
    "tipperary": Scene(3, "greedy", 1, 0.75),
    "arle": Scene(2, "greedy", 6, 0.621),
}


def position(name: str, scene: Scene) -> lowlands.State[Any]:
    bot = lowlands.bot(scene.bot, seed=1)
    states = [lowlands.load(name, players=scene.players).new_state(scene.seed)]
    while not (state := states[-1]).is_terminal:
        states.append(state.child(bot.choose(state.view(state.current_player))))
    return states[int(scene.progress * len(states))]


if __name__ == "__main__":
    for name in sys.argv[1:] or SCENES:
        position(name, SCENES[name]).save_svg(Path(__file__).with_name(f"{name}.svg"))
