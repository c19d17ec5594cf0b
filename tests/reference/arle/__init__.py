"""Fields of Arle, written slowly and plainly from the rulebook and docs/games/arle.md.

It shares nothing with the core but the data file. Every function takes `c`, the parsed TOML of a
component set (`with_changes` applies a set's `[changes]`), and nothing is ever modified.

Positions
    `Position`, `Farm`, `Equipment`, `Moor`, `Part` and `Counts` are immutable and hashable, and two
    equal situations compare equal. Their fields are described in `position.py`. Build one with its
    constructor, or with `dataclasses.replace` from `new_game` or `starting_farm`. The constructors
    accept dicts, lists and sets in any order. Empty land and the tile supply are derived, by
    `empty_land` and `supply_left`.

Starting
    new_game(c, players, buildings, draw, rules_version=2)
        `buildings` is "random", "first-game" or nine names. For "random" the caller supplies a pure
        `draw(deck, earlier draws from that deck, {building: 1}) -> building`, where the decks are
        "small_house", "minor_craft" and "inn". A position keeps its rules version, and has a named
        property for each ruling that depends on it.

Playing: each of these returns a set of positions, in which `player` decides next
    any_time_actions(c, position)   one complete any-time action
    decisions(c, position)          one decision of any other kind, as the table below lists
    steps(c, position)              both together; empty only when the game is over
    worker_actions(c, position, space=None)
        Every complete worker action, on one space or on all: the fee, the parts and any building's
        parts, up to the window in which the turn can be ended. It takes no any-time action except
        the releases that make the animals fit. A pass is not included.
    whole_actions(c, position)
        Complete worker actions and the pass, the rest of an action or a whole Starter House, or one
        Inventorying step, as the phase has it; and every single any-time action.

    `steps` cuts a turn only where an any-time action may fall, so that its closure is the whole
    game. Automatic parts, and steps 1 to 3 of an Inventorying, run within the step that reaches
    them. No other position is skipped, not even one with a single way on.

    phase            a decision is
    PLACE_WORKER     a pass; or a space, its fee and the start of its action (version 1: or none)
    ACTION           one of the `pending` choices, or skipping; with none pending, ending the turn
    END_OF_WORK      ending the Work Phase
    STARTER_HOUSES   one of the `pending` choices, or skipping; with none pending, the next house
    VEHICLES_EMPTIED going on to milk or breed; only the owner of a Small House is asked
    BREEDING         the newborns, followed by shearing (no any-time actions here)
    SUSTENANCE       the payment
    BEFORE_SCORING   finishing
    While the player's animals do not fit there is no decision, only releases (version 1: any
    any-time action). While `must_act` holds there are only decisions.

Single rules
    animals_fit(c, farm), births(c, farm)                 housing; the possible newborns
    payments(goods, cost, different_materials=0)          the ways to pay, with substitutions
    placements(c, piece, size), loadings(c, farm)         loading vehicles
    sales(c, farm, destination)                           selling at a Travel Destination
    sustenance(c, farm, november)                         feeding and fuel
    score_sheet(c, farm), score(c, farm), returns(c, position)
"""

from .animals import animals_fit, births
from .any_time import any_time_actions
from .components import with_changes
from .goods import payments
from .home_board import empty_land, supply_left
from .inventorying import sustenance
from .position import Counts, Equipment, Farm, Moor, Part, Phase, Position
from .scoring import returns, score, score_sheet
from .setup import new_game, starting_farm
from .turns import decisions, steps, whole_actions, worker_actions
from .vehicles import loadings, placements, sales

__all__ = [
    "Counts",
    "Equipment",
    "Farm",
    "Moor",
    "Part",
    "Phase",
    "Position",
    "animals_fit",
    "any_time_actions",
    "births",
    "decisions",
    "empty_land",
    "loadings",
    "new_game",
    "payments",
    "placements",
    "returns",
    "sales",
    "score",
    "score_sheet",
    "starting_farm",
    "steps",
    "supply_left",
    "sustenance",
    "whole_actions",
    "with_changes",
    "worker_actions",
]
