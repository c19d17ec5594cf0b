"""What `lowlands play` says about each game beyond its board and its moves."""

from typing import Any

import lowlands
from lowlands.cli._guides.arle import ArleGuide
from lowlands.cli._guides.base import Guide
from lowlands.cli._guides.rising_tide import RisingTideGuide
from lowlands.cli._guides.tiefland import LowlandsGuide
from lowlands.cli._guides.tipperary import TipperaryGuide

_GUIDES: dict[str, Guide[Any]] = {
    "arle": ArleGuide(),
    "lowlands": LowlandsGuide(),
    "rising-tide": RisingTideGuide(),
    "tipperary": TipperaryGuide(),
}


def guide_to(game: lowlands.Game[Any]) -> Guide[Any]:
    return _GUIDES.get(game.name, Guide())
