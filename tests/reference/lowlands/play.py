"""Working through what is pending.

Each rule takes (game, the position without its step, the step). An automatic rule returns the
next position, and a decision gives every position that the player can choose.
"""

from dataclasses import replace

from . import building, cards, dike, effects, fences, gains, market, pasture, phases, scoring, work
from .setup import set_up

AUTOMATIC = {
    "begin_phase": phases.begin_phase,
    "next_phase": phases.next_phase,
    "show_flood_deck": phases.show_flood_deck,
    "lay_flood_card": phases.lay_flood_card,
    "reveal_flood_card": phases.reveal_flood_card,
    "upkeep": phases.upkeep,
    "storm_surge": scoring.storm_surge,
    "occasion": gains.occasion,
    "end_turn": gains.end_turn,
    "take_built_gains": gains.take_built_gains,
    "take_gain": gains.take_gain,
    "gain_resource": cards.gain_resource,
    "breed": phases.breed,
    "prepare_work": phases.prepare_work,
    "next_turn": work.next_turn,
    "turn_up_tile": building.turn_up_tile,
    "after_building": building.after_building,
    "gain_coins": effects.gain_coins,
    "farmer_token": effects.farmer_token,
    "draw_cards": cards.draw_cards,
    "gain_sheep": pasture.gain_sheep,
    "dike_steps": dike.dike_steps,
}

DECISIONS = {
    "discard": cards.discard_to_limit,
    "place_farmer": work.place_farmer,
    **work.ACTION_RULES,
    "follow_up": work.follow_up,
    "spare_cards": cards.spare_cards,
    "laborer": effects.laborer,
    "token": effects.token,
    "free_fences": fences.free_fences,
    "build_feature": building.build_feature,
    "dike_after_building": dike.dike_after_building,
    "ask_for_help": dike.ask_for_help,
    "help": dike.give_help,
    "upkeep_sell_sheep": market.upkeep_sell_sheep,
    "upkeep_buy_sheep": market.upkeep_buy_sheep,
    "income": phases.income,
    "more_income": phases.income,
}


def pop(position):
    return replace(position, pending=position.pending[1:]), position.pending[0]


def settle(game, position):
    """Play on until someone must decide or the game is over."""
    while position.pending and position.pending[0].kind in AUTOMATIC:
        position, step = pop(position)
        position = AUTOMATIC[step.kind](game, position, step)
    return position


def new_position(game):
    """A new game at its first decision."""
    return settle(game, set_up(game))


def outcomes(game, position):
    """The set of settled positions that the open decision can lead to."""
    if not position.pending:
        return set()
    position, step = pop(position)
    return {settle(game, after) for after in DECISIONS[step.kind](game, position, step)}


def outcomes_until(game, position, stop):
    """Take one decision or more, in every way, until `stop(position)` or the end of the game."""
    reached = set()
    frontier = {position}
    while frontier:
        following = set().union(*(outcomes(game, before) for before in frontier))
        reached |= {after for after in following if not after.pending or stop(after)}
        frontier = following - reached
    return reached


def random_outcome(game, position, rng):
    """One member of `outcomes`, picked with a `random.Random`, though not uniformly."""
    position, step = pop(position)
    if step.kind == "fences":
        return settle(game, fences.random_fence_action(game, position, step, rng))
    return settle(game, rng.choice(list(DECISIONS[step.kind](game, position, step))))
