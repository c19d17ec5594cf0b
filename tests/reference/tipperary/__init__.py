"""A slow, plain Tipperary, written from the rulebook and docs/games/tipperary.md alone.

`components` is always the dict that `tomllib` reads from a component file, taken to be valid.

Positions
    `Position` and `Player` are frozen, hashable dataclasses. Their constructors accept plain dicts
    and lists. A display maps `(x, y)` to a `Space`, with the top left entry of the hometown's
    diagram at `(0, 0)`, and `parse_display(rows)` builds one from a diagram.

Playing
    new_game(components, players, draw)         the position at the first decision
    outcomes(components, position, draw)        every position that one whole action can lead to
    choices(components, position)               the ways to lay the piece in question
    play(components, position, choice, draw)    the outcomes of one choice, which differ only in
                                                where wooden sheep went

    `new_game` also takes the options `hometowns` and `rules_version`. A position keeps its version,
    and has a named property for each ruling that depends on it.

    Every position returned is a decision or the end of the game. By `position.phase`, an action is:

    Phase.TILE        lay one of the two landscape tiles, then settle its effects
    Phase.BONUS_TILE  lay `position.bonus_tile`, then settle its effects
    Phase.TOWER       lay one tower, or stop
    Phase.OVER        none

    Settling places wooden sheep and runs until a bonus tile has been drawn, or else through the
    end of the turn to the next seat's decision, sheep phase, refill and spin included. What is
    still due after the bonus tile in hand is in `sheep_owed` and `bonus_tiles_owed`.

Chance
    `draw(deck, earlier_draws, {item: count}) -> item` must be pure. No count is zero.

    deck        items                   earlier_draws
    "bag"       landscape tile names    tiles that have left the bag
    "hometown"  hometown names          the seat
    "side"      "front", "back"         the seat
    "wheel"     the stops 0 to 4        the round, less one
    "bonus"     bonus tile names        tiles that have left the pile

    `seeded_draw(seed)` is such a function.

Plain functions
    placements(display, tile)        a set of {(x, y): Space}; `tile` is a display of its own
    bonus_tile_cells(display), tower_cells(display), free_meadows(display)
    flocks(display), largest_flock(display), marker_holder(largest_flocks, holder)
    whiskey_produced(before, after), towers_earned(before, after), sites_founded(before, after)
    largest_rectangle(display), is_enclosed(display, hometown)
    score_sheet(components, position), scores(components, position), winners(components, position)
"""

from .bogs import bonus_tile_cells, sites_founded
from .chance import Draw, seeded_draw
from .components import bonus_space, hometown_display, landscape_tile, parse_display
from .display import Cell, Display, Feature, FrozenDict, Space
from .placement import orientations, placements, tower_cells
from .position import Phase, Player, Position
from .rounds import new_game, offered_tiles
from .ruins import towers_earned
from .scoring import is_enclosed, largest_rectangle, score_sheet, scores, winners
from .sheep import flocks, free_meadows, largest_flock, marker_holder
from .turn import Choice, LayBonusTile, LayTile, LayTower, Stop, choices, outcomes, play
from .whiskey import whiskey_produced

__all__ = [
    "Cell",
    "Choice",
    "Display",
    "Draw",
    "Feature",
    "FrozenDict",
    "LayBonusTile",
    "LayTile",
    "LayTower",
    "Phase",
    "Player",
    "Position",
    "Space",
    "Stop",
    "bonus_space",
    "bonus_tile_cells",
    "choices",
    "flocks",
    "free_meadows",
    "hometown_display",
    "is_enclosed",
    "landscape_tile",
    "largest_flock",
    "largest_rectangle",
    "marker_holder",
    "new_game",
    "offered_tiles",
    "orientations",
    "outcomes",
    "parse_display",
    "placements",
    "play",
    "score_sheet",
    "scores",
    "seeded_draw",
    "sites_founded",
    "tower_cells",
    "towers_earned",
    "whiskey_produced",
    "winners",
]
