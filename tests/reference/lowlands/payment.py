"""Paying resources, with the 2-for-1 substitution and workshops."""

from dataclasses import replace
from math import ceil

from .pasture import working
from .position import NO_CARDS, RESOURCES, Cards


def ways_to_pay(resource, owed, has_workshop):
    first, second = (other for other in RESOURCES if other != resource)
    for first_pairs in range(owed + 1):
        for second_pairs in range(owed - first_pairs + 1):
            rest = owed - first_pairs - second_pairs
            own = ceil(rest / 2) if has_workshop else rest
            yield Cards(**{resource: own, first: 2 * first_pairs, second: 2 * second_pairs})


def payments(hand, cost, workshops=()):
    """Every selection from the hand that pays the cost, given the resources with a workshop."""
    found = {NO_CARDS}
    for resource, owed in zip(RESOURCES, cost, strict=True):
        ways = list(ways_to_pay(resource, owed, resource in workshops))
        found = {paid.plus(way) for paid in found for way in ways if hand.covers(paid.plus(way))}
    return found


def farm_payments(game, farm, costs):
    """Every selection from the farm's hand that pays one of the costs."""
    workshops = {effect["resource"] for _, effect in working(game, farm, "workshop")}
    return {paid for cost in costs for paid in payments(farm.hand, cost, workshops)}


def discard(position, seat, cards):
    farm = position.farms[seat]
    known = Cards(*(max(0, count) for count in farm.known_cards.minus(cards)))
    position = position.with_farm(seat, hand=farm.hand.minus(cards), known_cards=known)
    return replace(position, discards=position.discards.plus(cards))
