"""Everything on the table, and where the turn stands."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

STORM = "Storm"


class Bag(Mapping):
    """An immutable multiset, made from a mapping of counts or from items. Absent items count 0."""

    def __init__(self, items=()):
        counts = items if isinstance(items, Mapping) else Counter(items)
        self._counts = {item: n for item, n in counts.items() if n != 0}
        assert all(n > 0 for n in self._counts.values()), counts

    def __getitem__(self, item):
        return self._counts.get(item, 0)

    def __contains__(self, item):
        return item in self._counts

    def __iter__(self):
        return iter(sorted(self._counts))

    def __len__(self):
        return len(self._counts)

    def __hash__(self):
        return hash(frozenset(self._counts.items()))

    def __repr__(self):
        return f"Bag({dict(self)})"

    def total(self):
        return sum(self._counts.values())

    def elements(self):
        return [item for item in self for _ in range(self[item])]

    def set(self, item, n):
        return Bag({**self._counts, item: n})

    def add(self, item, n=1):
        return self.set(item, self[item] + n)

    def remove(self, item, n=1):
        return self.set(item, self[item] - n)


EMPTY = Bag()


class Step(StrEnum):
    SETUP = "setup"
    ACTIONS = "actions"
    OPERATE_PUMPS = "operate pumps"
    STORMS = "storms"
    DIKES_FAIL = "dikes fail"
    WATER_FLOWS = "water flows"


class Result(StrEnum):
    WON = "won"
    NO_WATER_CUBES = "no water cubes"
    NO_PLAYER_CARDS = "no player cards"
    POPULATION_LOSS = "population loss"


@dataclass(frozen=True)
class Pile:
    size: int  # counting its Storm
    has_storm: bool


@dataclass(frozen=True)
class PlayerDeck:
    revealed: tuple[str, ...] = ()  # top first; they lie on the piles
    piles: tuple[Pile, ...] = ()  # top first, none empty
    region_cards: Bag = EMPTY  # somewhere in the piles
    events: int = 0  # how many of the unseen events are in the piles
    unseen_events: frozenset[str] = frozenset()  # in the piles or in the box

    @property
    def size(self):
        return len(self.revealed) + sum(pile.size for pile in self.piles)


@dataclass(frozen=True)
class Degrading:
    """A Dike Failure card that has been drawn and discarded, but not yet resolved."""

    region: str
    times: int


@dataclass(frozen=True)
class Position:
    # By seat. A Region card goes by its region's name.
    roles: tuple[str, ...] = ()
    pawns: tuple[str, ...] = ()
    hands: tuple[Bag, ...] = ()

    water: Bag = EMPTY  # by space, seas included
    population: Bag = EMPTY
    dikes: Bag = EMPTY  # by border
    ports: frozenset[str] = frozenset()
    pumping_stations: frozenset[str] = frozenset()
    structures: frozenset[str] = frozenset()
    objectives: frozenset[str] = frozenset()
    population_lost: int = 0
    sea_level_space: int = 0  # an index into the track

    storms: int = 6  # the option, which only setup reads
    player_deck: PlayerDeck = PlayerDeck()
    player_discard: Bag = EMPTY
    dike_failure_deck: tuple[Bag, ...] = ()  # layers, top first, none empty
    dike_failure_discard: Bag = EMPTY
    draws: Bag = EMPTY  # by deck

    current_player: int = 0
    step: Step = Step.ACTIONS
    actions_left: int = 0
    passed: frozenset[int] = frozenset()  # seats that have passed in this window
    pumped: frozenset[str] = frozenset()  # stations that have run in this Operate Pumps step
    storms_pending: int = 0  # drawn and not begun
    cards_flipped: int = 0  # in setup, or in this Dikes Fail step
    degrading: Degrading | None = None
    cards_to_reveal: int = 0  # for The Calm Before the Storm
    sandbags: bool = False
    shielded: frozenset[str] = frozenset()  # by The Little Dutch Boy
    result: Result | None = None

    def but(self, **changes):
        return replace(self, **changes)

    @property
    def seats(self):
        """All seats, clockwise from the current player."""
        players = len(self.pawns)
        return [(self.current_player + i) % players for i in range(players)]

    def with_pawn(self, seat, region):
        return self.but(pawns=(*self.pawns[:seat], region, *self.pawns[seat + 1 :]))

    def with_hand(self, seat, hand):
        return self.but(hands=(*self.hands[:seat], hand, *self.hands[seat + 1 :]))

    def gain(self, seat, card):
        return self.with_hand(seat, self.hands[seat].add(card))

    def give(self, giver, receiver, *cards):
        p = self
        for card in cards:
            p = p.with_hand(giver, p.hands[giver].remove(card)).gain(receiver, card)
        return p

    def discard(self, seat, *cards):
        p = self
        for card in cards:
            p = p.with_hand(seat, p.hands[seat].remove(card))
            p = p.but(player_discard=p.player_discard.add(card))
        return p
