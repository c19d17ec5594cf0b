"""Lowlands in slow, plain Python, written from the rulebook and docs/games/lowlands*.md alone.

    game = Game(tomllib.load(file), players=3, draw=seeded_draw(7), rules_version=2)
    position = new_position(game)
    while position.pending:
        outcomes(game, position)                        # every position the decision can lead to
        position = random_outcome(game, position, rng)  # one of them, without listing fence layouts
    score_sheet(game, position, seat), ranking(game, position)

Positions
    `Position`, `Farm`, `Cards` and `Step` are immutable and hashable, with one spelling for each
    situation: build them with keywords or `dataclasses.replace`. A space is "c2"; a gap is the
    string that `gap("c2", "south")` returns; tiles, tokens and farmyards go by their names.

Decisions
    `position.pending` is what is left to do, in order, and is empty once the game is over. Its
    first step is the open decision, for `step.seat`; the rest can be automatic (see `play.py`).
    `position.seen_by(seat)` hides what that seat may not see.
    `settle` runs the automatic steps at the front of a position built by hand.

    kind                 amount          what is decided
    discard              cards to lose   the next card
    place_farmer                         farmer, action and +2 token; or the forced pass
    build                action points   tile, space and payment
    dike                 action points   the contribution and its payment
    fences               action points   the new layout and its payment
    market               action points   row, and how many to buy or sell
    draw, spare_cards    most cards      display cards, and how many from the deck
    laborer                              assign, move or decline
    token                                which of the two effects of the token `step.name`
    follow_up            effect's index  whether to take the action of the tile `step.name`
    free_fences          most fences     where they go
    build_feature        highest level   tile, space and payment, or nothing
    dike_after_building  most resources  the contribution, or nothing
    ask_for_help         resources paid  which opponent, or the market
    help                 most resources  the contribution, or nothing; `step.asker` asked
    upkeep_sell_sheep    bonus           whether to
    upkeep_buy_sheep     price           whether to
    income, more_income  icons left      card or coin for the next; in version 1, for all

    A decision stays pending even if it has a single outcome. `outcomes_until` runs several
    together, for a comparison with an engine that cuts a turn elsewhere.

Chance
    `game.draw(deck, earlier_draws, {item: count})` must be pure and return one of the items, whose
    counts are all positive. It is called for every draw, forced ones too, and `position.draws`
    counts the calls by deck.

    deck                           items
    markers                        seats 1 and up, for the dike stack from the top down
    farmyards, progress_tokens     names
    feature, sheep, action, storm  tile names
    resources                      "wood", "clay", "stone"
    flood_backs                    "low", "high", when a card is first seen
    flood_values                   the values with that back, when it is turned over

Single rules
    `pastures`, `enclosed`, `capacity`, `payments`, `fence_layouts`, `is_fence_action`,
    `dike_holds`, `dike_points`, `score_sheet` and `ranking` stand on their own. A fence action
    with spare resources has over 100,000 outcomes from four points up, so follow those a fence at
    a time with `fencing(game, farm, points)`, which knows what can come next.
"""

from .dike import dike_holds, dike_points
from .fences import fence_layouts, fencing, is_fence_action
from .game import Game, seeded_draw
from .grid import GAPS, SPACES, gap, rim
from .pasture import capacity, enclosed, pastures
from .payment import payments
from .play import new_position, outcomes, outcomes_until, random_outcome, settle
from .position import ACTIONS, RESOURCES, Cards, Farm, Position, Step
from .scoring import ranking, score_sheet

__all__ = [
    "ACTIONS", "GAPS", "RESOURCES", "SPACES", "Cards", "Farm", "Game", "Position", "Step",
    "capacity", "dike_holds", "dike_points", "enclosed", "fence_layouts", "fencing", "gap",
    "is_fence_action", "new_position", "outcomes", "outcomes_until", "pastures", "payments",
    "random_outcome", "ranking", "rim", "score_sheet", "seeded_draw", "settle",
]  # fmt: skip
