"""States of the core and positions of the reference in one form, so that they can be compared."""

from dataclasses import replace
from typing import NamedTuple

import lowlands
from reference.lowlands import ACTIONS, Cards, Farm, Position

# The reference's name for the decision that begins at each step of the core.
DECISIONS = {
    "farmer": "place_farmer",
    "tile": "build",
    "feature": "build_feature",
    "contribute": "dike",
    "contribute_extra": "dike_after_building",
    "ask": "ask_for_help",
    "fence": "fences",
    "free_fence": "free_fences",
    "trade": "market",
    "reward": "token",
    "sell_sheep": "upkeep_sell_sheep",
    "buy_sheep": "upkeep_buy_sheep",
    **{step: step for step in ("help", "draw", "laborer", "income", "discard")},
}
# The reference's decisions that share a step of the core with another.
ALIASES = {"spare_cards": "draw", "more_income": "income", "follow_up": "token"}


class Node(NamedTuple):
    """A state of the core, its table, and the draws made from each deck."""

    state: lowlands.State
    table: dict
    draws: dict


def table_of(state):
    return state.to_dict()["position"]


def cards_of(pile):
    """A view has a number for the cards that it may not see."""
    return pile if isinstance(pile, int) else Cards(**pile)


def farm_of(farm, derived):
    return Farm(
        farmyard=farm["farmyard"],
        tiles=frozenset(farm["tiles"].items()),
        fences=frozenset(farm["fences"]),
        fence_stock=derived["fence_stock"],
        sheep=farm["sheep"],
        coins=farm["coins"],
        hand=cards_of(farm["hand"]),
        known_cards=Cards(**farm["known_cards"]),
        farmers=tuple(derived["free_farmers"]),
        occupied=tuple(sorted(a for a, values in farm["placed_farmers"].items() for _ in values)),
        laborers=tuple(sorted(farm["laborers"])),
        farmer_tokens=farm["farmer_tokens"],
        dike_steps=farm["dike_steps"],
        breaches=farm["breaches"],
        surge_vp=farm["surge_vp"],
    )


def cards_drawn(draws):
    """Cards paid and drawn back leave no trace on the table, yet decide which card comes next."""
    return frozenset({("resources", dict(draws).get("resources", 0))})


def decision(kind, seat, points):
    return kind, seat, points if kind in ACTIONS else None


def summary_of_core(node):
    """The table in the reference's terms, and the open decision."""
    table, dike, derived = node.table, node.table["dike"], node.table["derived"]
    turn = table["turn"]
    phase = derived["phase"]
    if phase in ("work", "upkeep"):
        phase += f"_{2 - table['round'] % 2}"
    position = Position(
        farms=tuple(map(farm_of, table["farms"], derived["farms"])),
        stage=derived["stage"],
        phase={"over": "storm_surge", "discard": "turn_of_the_tide"}.get(turn["step"], phase),
        waiting=frozenset((gain["tile"], gain["effect"] - 1) for gain in turn.get("waiting", ())),
        first_player=table["first_player"],
        dike_order=tuple(dike["order"]),
        deck=cards_of(derived["deck"] or derived["deck_size"]),
        discards=Cards(**table["discard"]),
        display=Cards(**table["display"]),
        face_up_tiles=frozenset(table["face_up_tiles"]),
        progress_tokens=tuple(dike["progress_tokens"]),
        sea=tuple(table["flood"]["sea"]),
        flood_top=table["flood"].get("top"),
        flood=derived["flood"],
        segments=dike["segments"],
        held=tuple(dike["held"]),
        yard_resource=dike["yard_resource"],
        yard_filled=dike["yard"],
        value_marker=table["value_marker"],
        market=tuple(table["market"]),
        draws=cards_drawn(node.draws),
    )
    if turn["step"] == "over":
        return position, None
    points = turn["count" if turn["step"] == "contribute" else "points"]
    return position, decision(DECISIONS[turn["step"]], turn["actor"], points)


def summary_of_reference(position):
    draws = cards_drawn(position.draws)
    bare = replace(position, pending=(), face_down_tiles=frozenset(), flood_cards=(), draws=draws)
    if not position.pending:
        return bare, None
    kind, seat, amount = position.pending[0][:3]
    return bare, decision(ALIASES.get(kind, kind), seat, amount)
