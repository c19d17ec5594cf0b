"""Everything on the table, as immutable values."""

from dataclasses import dataclass, replace
from typing import NamedTuple

RESOURCES = ("wood", "clay", "stone")
ACTIONS = ("build", "dike", "fences", "market", "draw")
CEILINGS = {
    **dict.fromkeys(("coins", "surge_vp"), 30_000),
    **dict.fromkeys(("sheep", "dike_steps", "breaches", "farmer_tokens"), 255),
}


class Cards(NamedTuple):
    """A number of each resource: a hand, a pile or a cost."""

    wood: int = 0
    clay: int = 0
    stone: int = 0

    @classmethod
    def of(cls, resource, count=1):
        return cls(**{resource: count})

    def plus(self, other):
        return Cards(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def minus(self, other):
        return Cards(*(mine - theirs for mine, theirs in zip(self, other, strict=True)))

    def covers(self, other):
        return min(self.minus(other)) >= 0

    def selections(self, size):
        """Every way to pick that many of these cards."""
        return [
            Cards(wood, clay, size - wood - clay)
            for wood in range(self.wood + 1)
            for clay in range(self.clay + 1)
            if 0 <= size - wood - clay <= self.stone
        ]


NO_CARDS = Cards()


class Step(NamedTuple):
    """Something left to do. The package's docstring lists the kinds that are decisions."""

    kind: str
    seat: int | None = None
    amount: int = 0
    name: str | None = None
    asker: int | None = None

    def rest(self):
        """What is left of the step once one of its `amount` is done."""
        return [self._replace(amount=self.amount - 1)] if self.amount > 1 else []


@dataclass(frozen=True)
class Farm:
    """All that one player has."""

    farmyard: str
    tiles: frozenset[tuple[str, str]] = frozenset()  # (space, tile name)
    fences: frozenset[str] = frozenset()
    fence_stock: int = 0  # still on the income board
    sheep: int = 0
    coins: int = 0  # below zero only as a debt from the storm surge
    hand: Cards = NO_CARDS
    known_cards: Cards = NO_CARDS  # taken from the display, and certain to be in the hand still
    farmers: tuple[int, ...] = ()  # values of the unplaced ones, sorted
    occupied: tuple[str, ...] = ()  # the action of each placed farmer, sorted
    laborers: tuple[str, ...] = ()  # the action of each assigned laborer, sorted
    farmer_tokens: int = 0
    dike_steps: int = 0  # laps included
    breaches: int = 0
    surge_vp: int = 0


@dataclass(frozen=True)
class Position:
    farms: tuple[Farm, ...]
    pending: tuple[Step, ...] = ()
    waiting: frozenset[tuple[str, int]] = frozenset()  # gains that were set off: see gains.py
    stage: int = 1
    phase: str = "turn_of_the_tide"  # one of phases.STAGE, or "storm_surge" after the last
    first_player: int = 0
    dike_order: tuple[int, ...] = ()  # seats, furthest first, and of those the topmost first
    deck: Cards = NO_CARDS
    discards: Cards = NO_CARDS
    display: Cards = NO_CARDS
    face_up_tiles: frozenset[str] = frozenset()
    face_down_tiles: frozenset[str] = frozenset()  # not the storm tiles left in the box
    progress_tokens: tuple[str, ...] = ()  # in track order
    flood_cards: tuple[int, ...] = ()  # values not yet seen, in the deck or at sea, sorted
    sea: tuple[str, ...] = ()  # backs of the face-down cards, from the left
    flood_top: str | None = None  # the back on top of the flood deck, where it shows
    flood: int = 0  # pieces
    segments: int = 0
    held: tuple[int, ...] = ()  # the stages at whose high tide the dike held
    yard_resource: str | None = None  # of the segment begun, or else of the last one finished
    yard_filled: int = 0  # 0 between segments
    value_marker: int = 0
    market: tuple[int, ...] = ()  # sheep in each row
    draws: frozenset[tuple[str, int]] = frozenset()  # (deck, draws so far), if there were any

    def with_farm(self, seat, **changes):
        farm = replace(self.farms[seat], **changes)
        return replace(self, farms=(*self.farms[:seat], farm, *self.farms[seat + 1 :]))

    def gain(self, seat, **amounts):
        """Add to a farm's counts; a negative amount is a loss."""
        farm = self.farms[seat]
        sums = {key: getattr(farm, key) + amount for key, amount in amounts.items()}
        for key in sums.keys() & CEILINGS:
            sums[key] = max(-CEILINGS[key], min(sums[key], CEILINGS[key]))
        return self.with_farm(seat, **sums)

    def then(self, *steps):
        """Do these steps next, ahead of all that is pending."""
        return replace(self, pending=(*steps, *self.pending))

    def seen_by(self, seat):
        """The table with the deck and the other seats' hands as mere numbers of cards."""
        farms = [replace(farm, hand=sum(farm.hand)) for farm in self.farms]
        farms[seat] = self.farms[seat]
        return replace(self, farms=tuple(farms), deck=sum(self.deck))

    def seats_from(self, seat):
        return [(seat + offset) % len(self.farms) for offset in range(len(self.farms))]

    @property
    def turn_order(self):
        return self.seats_from(self.first_player)


def adding(items, item):
    return tuple(sorted((*items, item)))


def removing(items, item):
    index = items.index(item)
    return items[:index] + items[index + 1 :]
