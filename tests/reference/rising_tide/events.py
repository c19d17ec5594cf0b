"""The events. Each effect yields every position that it can lead to."""

from itertools import combinations, permutations

from . import pieces
from .position import Step
from .water import place_water


def place_dikes(c, p, event, focus):
    return pieces.place_dikes(c, p, event["count"], c.dike_locations(*c.spaces), focus)


def dike_and_building(c, p, kind, focus):
    for region in sorted(c.regions(p)):
        with_dike = [
            q
            for border in c.dike_locations(region)
            for q in pieces.place_dike(c, p, border, focus, may_decline=True)
        ]
        for q in with_dike or [p]:
            if region in getattr(q, kind):
                yield q
            else:
                yield from pieces.place_building(c, q, kind, region, may_decline=True)


def dike_and_port(c, p, event, focus):
    return dike_and_building(c, p, "ports", focus)


def dike_and_pumping_station(c, p, event, focus):
    return dike_and_building(c, p, "pumping_stations", focus)


def fill_dike_locations(c, p, event, focus):
    for region in set(p.pawns):
        empty = c.dike_locations(region) - set(p.dikes)
        yield from pieces.dike_on_each(c, p, empty, focus, optional=False)


def remove_water(c, p, event, focus):
    return pieces.remove_water(p, event["count"], c.low_regions(p), focus)


def move_water(c, p, event, focus):
    regions = pieces.narrow(c.low_regions(p), focus)

    def move_cube(q):
        for source, target in permutations(regions, 2):
            if q.water[source] > 0 and q.water[target] < c.rules["region_capacity"]:
                yield place_water(c, q, q.water.remove(source).add(target))

    return pieces.up_to(event["count"], p, move_cube)


def shield_region(c, p, event, focus):
    for region in c.low_regions(p):
        yield p.but(shielded=p.shielded | {region})


def move_pawns(p, regions):
    for region in regions:
        elsewhere = [seat for seat in p.seats if p.pawns[seat] != region]
        for count in range(1, len(elsewhere) + 1):
            for moved in combinations(elsewhere, count):
                pawns = (region if seat in moved else at for seat, at in enumerate(p.pawns))
                yield p.but(pawns=tuple(pawns))


def gather_pawns(c, p, event, focus):
    return move_pawns(p, set(p.pawns))


def move_pawns_beside(c, p, event, focus):
    return move_pawns(p, {r for space in event["spaces"] for r in c.adjacent_regions(p, space)})


def swap_cards(c, p, event, focus):
    for a, b in combinations(p.seats, 2):
        for from_a in p.hands[a]:
            for from_b in p.hands[b]:
                yield p.give(a, b, from_a).give(b, a, from_b)


def give_cards(c, p, event, focus):
    for giver, receiver in permutations(p.seats, 2):
        for count in range(1, event["count"] + 1):
            for cards in combinations(c.region_cards(p.hands[giver]), count):
                yield p.give(giver, receiver, *cards)


def skip_dikes_fail(c, p, event, focus):
    yield p.but(sandbags=True)


def extra_actions(c, p, event, focus):
    yield p.but(actions_left=p.actions_left + event["count"])


def delay_storms(c, p, event, focus):
    yield p.but(cards_to_reveal=event["count"])


EFFECTS = {
    effect.__name__: effect
    for effect in (
        place_dikes,
        dike_and_port,
        dike_and_pumping_station,
        fill_dike_locations,
        remove_water,
        move_water,
        shield_region,
        gather_pawns,
        move_pawns_beside,
        swap_cards,
        give_cards,
        skip_dikes_fail,
        extra_actions,
        delay_storms,
    )
}


def play_event(c, p, seat, name, focus):
    event = c.events[name]
    if event["when"] == "any_time" or p.step == Step.ACTIONS:
        yield from EFFECTS[event["kind"]](c, p.discard(seat, name), event, focus)


def playable_events(c, p, seat):
    held = [card for card in p.hands[seat] if card in c.events]
    return [name for name in held if any(play_event(c, p, seat, name, None))]
