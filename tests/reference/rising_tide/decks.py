"""Drawing cards. Each draw returns the card and the position without it."""

from dataclasses import replace
from fractions import Fraction
from math import gcd, lcm

from .position import EMPTY, STORM, Pile


def chance(p, draw, deck, odds):
    scale = lcm(*(Fraction(x).denominator for x in odds.values()))
    weights = {item: int(x * scale) for item, x in odds.items() if x > 0}
    common = gcd(*weights.values())
    weights = {item: weights[item] // common for item in sorted(weights)}
    item = draw(deck, p.draws[deck], weights)
    if item not in weights:
        raise ValueError(f"{item!r} cannot be drawn from the {deck} deck")
    return item, p.but(draws=p.draws.add(deck))


def draw_from_pool(p, draw, storm_odds=0):
    """A Storm with the given odds, and otherwise any of the other unseen Player cards."""
    deck = p.player_deck
    others = deck.region_cards.total() + deck.events
    odds = {STORM: storm_odds}
    for card, copies in deck.region_cards.items():
        odds[card] = (1 - storm_odds) * Fraction(copies, others)
    if deck.events:
        for event in deck.unseen_events:
            odds[event] = (1 - storm_odds) * Fraction(deck.events, others) / len(deck.unseen_events)
    card, p = chance(p, draw, "player", odds)
    if card in deck.unseen_events:
        deck = replace(deck, events=deck.events - 1, unseen_events=deck.unseen_events - {card})
    elif card != STORM:
        deck = replace(deck, region_cards=deck.region_cards.remove(card))
    return card, p.but(player_deck=deck)


def draw_player_card(p, draw):
    deck = p.player_deck
    if deck.revealed:
        return deck.revealed[0], p.but(player_deck=replace(deck, revealed=deck.revealed[1:]))
    top, *piles = deck.piles
    card, p = draw_from_pool(p, draw, Fraction(1, top.size) if top.has_storm else 0)
    if top.size > 1:
        piles.insert(0, Pile(top.size - 1, top.has_storm and card != STORM))
    return card, p.but(player_deck=replace(p.player_deck, piles=tuple(piles)))


def reveal_and_delay_storms(p, draw):
    cards = []
    for _ in range(min(p.cards_to_reveal, p.player_deck.size)):
        card, p = draw_player_card(p, draw)
        cards.append(card)
    others = [card for card in cards if card != STORM]
    revealed = (*others, *[STORM] * cards.count(STORM), *p.player_deck.revealed)
    return p.but(player_deck=replace(p.player_deck, revealed=revealed), cards_to_reveal=0)


def restack(p):
    """The Dike Failure discard pile is shuffled and put on top of the deck."""
    layers = (p.dike_failure_discard, *p.dike_failure_deck)
    return p.but(dike_failure_deck=layers, dike_failure_discard=EMPTY)


def draw_dike_failure(p, draw, bottom=False):
    """The card goes straight to the discard pile."""
    if not p.dike_failure_deck:
        p = restack(p)
    layers = list(p.dike_failure_deck)
    index = -1 if bottom else 0
    card, p = chance(p, draw, "dike_failure", layers[index])
    layers[index] = layers[index].remove(card)
    return card, p.but(
        dike_failure_deck=tuple(layer for layer in layers if layer),
        dike_failure_discard=p.dike_failure_discard.add(card),
    )
