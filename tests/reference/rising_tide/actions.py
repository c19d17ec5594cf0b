"""The actions, and what the roles add to them."""

from functools import partial
from itertools import combinations

from . import structures
from .objectives import population_in_play
from .pieces import place_building, place_dike, up_to


class Actor:
    """The current player. Each action yields every position that it can lead to."""

    def __init__(self, c, p, focus):
        self.c, self.p, self.focus = c, p, focus
        self.seat = p.current_player
        self.others = p.seats[1:]
        self.here = p.pawns[self.seat]
        self.hand = p.hands[self.seat]
        self.role = c.roles[p.roles[self.seat]]

    def plays(self, kind):
        return self.role["kind"] == kind

    def move(self, p, regions):
        for region in set(regions) - {self.here}:
            yield p.with_pawn(self.seat, region)

    def payments(self, colour, count):
        cards = [card for card in self.hand.elements() if self.c.colour(card) == colour]
        for paid in set(combinations(cards, count)):
            yield self.p.discard(self.seat, *paid)

    def drive(self):
        yield from self.move(self.p, self.c.adjacent_regions(self.p, self.here))

    def sail(self):
        for card in self.c.region_cards(self.hand):
            yield from self.move(self.p.discard(self.seat, card), {card})

    def charter_boat(self):
        if self.here in self.hand:
            yield from self.move(self.p.discard(self.seat, self.here), self.c.regions(self.p))

    def return_to_port(self):
        yield from self.move(self.p, self.p.ports)

    def pump(self):
        def take(p, region):
            if p.water[region] > 0:
                yield p.but(water=p.water.remove(region))

        if not self.plays("pump_operator"):
            yield from take(self.p, self.here)
            return
        for region in {self.here} | self.c.adjacent_regions(self.p, self.here):
            for p in take(self.p, region):
                yield from up_to(self.role["count"], p, partial(take, region=self.here))

    def build_dike(self):
        if self.p.water[self.here] > 0 and not self.plays("carpenter"):
            return
        extra = self.role["count"] if self.plays("hydraulic_engineer") else 0
        for border in self.c.dike_locations(self.here):
            place = partial(place_dike, self.c, border=border, focus=self.focus)
            for p in place(self.p):
                yield from up_to(extra, p, place)

    def build(self, kind, free_for):
        if self.here in getattr(self.p, kind):
            return
        if self.here in self.hand:
            yield from place_building(self.c, self.p.discard(self.seat, self.here), kind, self.here)
        if self.plays(free_for):
            yield from place_building(self.c, self.p, kind, self.here)

    def build_pumping_station(self):
        yield from self.build("pumping_stations", free_for="carpenter")

    def build_port(self):
        yield from self.build("ports", free_for="port_master")

    def share_resources(self):
        for other in self.others:
            if self.p.pawns[other] == self.here:
                for giver, receiver in ((self.seat, other), (other, self.seat)):
                    if self.here in self.p.hands[giver]:
                        yield self.p.give(giver, receiver, self.here)

    def build_hydraulic_structure(self):
        for name, structure in self.c.structures.items():
            if name not in self.p.structures and self.here in structure["sites"]:
                for p in self.payments(structure["colour"], structure["cards"]):
                    yield from structures.build(self.c, p, name, self.focus)

    def expand_population(self):
        c, p, here = self.c, self.p, self.here
        if not population_in_play(c, p) or c.colour(here) is None:
            return
        room = c.rules["region_capacity"] - p.water[here] - p.population[here]
        supply = c.pieces["population_cubes"] - p.population.total() - p.population_lost
        for count in range(1, min(c.rules["expand_population_cards"], room, supply) + 1):
            for paid in self.payments(c.colour(here), count):
                yield paid.but(population=p.population.add(here, count))

    def director(self):
        if self.plays("director"):
            wet = self.c.regions(self.p) & set(self.p.water)
            for seat, origin in enumerate(self.p.pawns):
                for region in wet - {origin}:
                    yield self.p.with_pawn(seat, region)

    def port_master(self):
        if self.plays("port_master") and self.here in self.p.ports:
            yield from self.move(self.p, self.c.regions(self.p))

    def sanitation_engineer(self):
        if self.plays("sanitation_engineer") and self.here in self.p.player_discard:
            p = self.p.but(player_discard=self.p.player_discard.remove(self.here))
            yield p.gain(self.seat, self.here)

    def warehouse_manager(self):
        if self.plays("warehouse_manager") and self.here in self.p.ports:
            for card in self.c.region_cards(self.hand):
                for other in self.others:
                    yield self.p.give(self.seat, other, card)


ACTIONS = {
    "drive": Actor.drive,
    "sail": Actor.sail,
    "charter boat": Actor.charter_boat,
    "return to port": Actor.return_to_port,
    "pump": Actor.pump,
    "build dike": Actor.build_dike,
    "build pumping station": Actor.build_pumping_station,
    "build port": Actor.build_port,
    "share resources": Actor.share_resources,
    "build hydraulic structure": Actor.build_hydraulic_structure,
    "expand population": Actor.expand_population,
    "director": Actor.director,
    "port master": Actor.port_master,
    "sanitation engineer": Actor.sanitation_engineer,
    "warehouse manager": Actor.warehouse_manager,
}


def do_action(c, p, name, focus):
    return ACTIONS[name](Actor(c, p.but(actions_left=p.actions_left - 1), focus))
