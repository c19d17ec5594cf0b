"""Pandemic: Rising Tide in plain Python, written from the rulebook and the game's page alone.

    c = Components(tomllib.loads(text))
    position = new_game(c, draw, players=4, storms=6, roles=None, objectives=0)
    while position.result is None:
        position = advance(c, pick(outcomes(c, position)), draw)

A `Position` is frozen and hashable, and names everything as the data file does. Every field has a
default, so one is built by keyword, or from another with `position.but(water=Bag({...}))`.

Decisions
---------
`decision(c, position)` gives the `seat` that must decide and the `kind`, or None if the game is
over or the next step is forced. `moves(c, position)` names the sorts of move that are open, and
`outcomes(c, position, move=None)` is the set of positions that one whole move, of that sort or of
any, can lead to. It draws no card.

    kind        moves
    "degrade"   "degrade": all the dikes that one card removes, if there is a choice
    "discard"   "discard" (one card), or an event's name
    "window"    "pass", or an event's name
    "action"    a key of `actions.ACTIONS`, an event's name, or "end actions"
    "pump"      "operate pump": one station. Asked even if there is only one way.

`advance(c, position, draw)` plays forced steps up to the next decision or the end, and
`successors(c, position, draw, move=None)` advances every outcome. Once `result` is set, the fields
that say where the turn stands mean nothing.

Moves that handle several pieces have many outcomes: 50,000 for Delta Plan, and far more with an
empty supply or for Water Management. `outcomes` and `successors` therefore take `focus`, a set of
region and border names. A player who is free to choose where dikes go or come from, or which cubes
an event or structure takes or moves, then chooses only among those. The result is a subset of the
whole, and holds every outcome that touches nothing else on the way.

Chance
------
`draw(deck, earlier_draws, weights)` returns one key of `weights`, a dict of positive integers in
lowest terms. The decks are "objectives", "dike_failure", "roles" and "player"; the items are names,
or `STORM`. It is called once for each card that leaves an unordered pile, even if only one is
possible, and not for a card that lies revealed. `Position.draws` counts the calls.

Single rules
------------
`water_flows`, `flood`, `degrade`, `pump_targets`, `objective_met` and `objectives_met` take the
components and a position. `starting_board(c)` is the board before any card is drawn.
"""

from .components import Components
from .objectives import objective_met, objectives_met
from .position import STORM, Bag, Degrading, Pile, PlayerDeck, Position, Result, Step
from .pumps import pump_targets
from .setup import starting_board
from .turn import Decision, advance, decision, moves, new_game, outcomes, successors
from .water import degrade, flood, water_flows

__all__ = [
    "STORM",
    "Bag",
    "Components",
    "Decision",
    "Degrading",
    "Pile",
    "PlayerDeck",
    "Position",
    "Result",
    "Step",
    "advance",
    "decision",
    "degrade",
    "flood",
    "moves",
    "new_game",
    "objective_met",
    "objectives_met",
    "outcomes",
    "pump_targets",
    "starting_board",
    "successors",
    "water_flows",
]
