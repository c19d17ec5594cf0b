"""The resource deck, the display and the hand limit."""

from dataclasses import replace

from .payment import discard
from .position import NO_CARDS, Cards


def top_card(game, position):
    """Take the deck's top card: (position, resource), or (position, None) if there is none."""
    if position.deck == NO_CARDS:
        position = replace(position, deck=position.discards, discards=NO_CARDS)
    if position.deck == NO_CARDS:
        return position, None
    position, resource = game.deal(position, "resources", position.deck._asdict())
    return replace(position, deck=position.deck.minus(Cards.of(resource))), resource


def top_cards(game, position, count):
    taken = NO_CARDS
    for _ in range(count):
        position, resource = top_card(game, position)
        if resource:
            taken = taken.plus(Cards.of(resource))
    return position, taken


def take(position, seat, cards):
    return position.with_farm(seat, hand=position.farms[seat].hand.plus(cards))


def take_openly(position, seat, cards):
    known = position.farms[seat].known_cards.plus(cards)
    return take(position, seat, cards).with_farm(seat, known_cards=known)


def draw_cards(game, position, step):
    position, cards = top_cards(game, position, step.amount)
    return take(position, step.seat, cards)


def gain_resource(game, position, step):
    from_discards = min(step.amount, getattr(position.discards, step.name))
    from_deck = min(step.amount - from_discards, getattr(position.deck, step.name))
    position = replace(
        position,
        discards=position.discards.minus(Cards.of(step.name, from_discards)),
        deck=position.deck.minus(Cards.of(step.name, from_deck)),
    )
    return take_openly(position, step.seat, Cards.of(step.name, from_discards + from_deck))


def fill_display(game, position):
    missing = game.components["resource_cards"]["display"] - sum(position.display)
    position, cards = top_cards(game, position, missing)
    return replace(position, display=position.display.plus(cards))


def drawings(game, position, seat, counts):
    for count in counts:
        for from_display in range(count + 1):
            for chosen in position.display.selections(from_display):
                after = replace(position, display=position.display.minus(chosen))
                after = take_openly(after, seat, chosen)
                after, blind = top_cards(game, after, count - from_display)
                yield fill_display(game, take(after, seat, blind))


def draw_action(game, position, step):
    return drawings(game, position, step.seat, range(1, step.amount + 1))


def spare_cards(game, position, step):
    return drawings(game, position, step.seat, range(step.amount + 1))


def discard_to_limit(game, position, step):
    for card in position.farms[step.seat].hand.selections(1):
        yield discard(position, step.seat, card).then(*step.rest())
