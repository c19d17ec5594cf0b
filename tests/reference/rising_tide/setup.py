"""Setup, before and after the nine Dike Failure cards."""

from dataclasses import replace

from .decks import chance, draw_from_pool
from .position import EMPTY, Bag, Pile, PlayerDeck, Position, Step
from .water import place_water, raised, water_flows


def starting_board(c):
    """The standard game as it comes out of the box, with no players yet."""
    low = c.printed("low")
    basic = [name for name, card in c.objectives.items() if card["kind"] == "structure"]
    return Position(
        water=Bag({name: space["start_water"] for name, space in c.spaces.items()}),
        dikes=Bag({name: border["start_dikes"] for name, border in c.borders.items()}),
        objectives=frozenset(basic),
        player_deck=PlayerDeck(
            region_cards=Bag(dict.fromkeys(low, c.cards["region_cards_per_region"])),
            unseen_events=frozenset(c.events),
        ),
        dike_failure_deck=(Bag(dict.fromkeys(low, c.cards["dike_failure_cards_per_region"])),),
    )


def deal_for(c, players):
    (deal,) = [deal for deal in c.setup["deals"] if deal["players"] == players]
    return deal


def begin_setup(c, draw, players, storms, roles, objectives):
    p = starting_board(c)
    p = p.but(
        step=Step.SETUP,
        storms=storms,
        roles=tuple(roles or ()),
        pawns=(c.setup["start_region"],) * players,
        hands=(EMPTY,) * players,
        player_deck=replace(p.player_deck, events=deal_for(c, players)["events"]),
    )
    if not objectives:
        return p
    if isinstance(objectives, int):
        return draw_objectives(c, p, draw, objectives)
    return p.but(objectives=frozenset(objectives))


def draw_objectives(c, p, draw, count):
    chosen = []
    for index in range(count):
        if index < len(c.colours):
            colours = [c.colours[index]]
        else:
            in_play = Bag(c.objectives[name]["colour"] for name in chosen)
            colours = [x for x in c.colours if in_play[x] < c.rules["objectives_per_colour"]]
        cards = {name for name, card in c.objectives.items() if card["colour"] in colours}
        name, p = chance(p, draw, "objectives", Bag(cards - set(chosen)))
        chosen.append(name)
    return p.but(objectives=frozenset(chosen))


def first_player(c, p):
    lines = [
        (c.spaces[card]["defense_line_km"], seat)
        for seat, hand in enumerate(p.hands)
        for card in c.region_cards(hand)
    ]
    return min(lines)[1] if lines else 0


def stack_piles(deck, storms):
    size, larger = divmod(deck.region_cards.total() + deck.events, storms)
    sizes = [size + 1] * larger + [size] * (storms - larger)
    return replace(deck, piles=tuple(Pile(n + 1, has_storm=True) for n in sizes))


def set_up_objective(c, p, objective):
    for border in objective.get("setup_borders", ()):
        p = p.but(dikes=p.dikes.set(border, 0))
    if "setup_regions" in objective:
        p = place_water(c, p, raised(p.water, objective["setup_regions"], objective["setup_water"]))
    return p


def finish_setup(c, p, draw):
    players = len(p.pawns)
    while len(p.roles) < players:
        role, p = chance(p, draw, "roles", Bag(set(c.roles) - set(p.roles)))
        p = p.but(roles=(*p.roles, role))
    for seat in range(players):
        for _ in range(deal_for(c, players)["hand"]):
            card, p = draw_from_pool(p, draw)
            p = p.gain(seat, card)
    p = p.but(
        player_deck=stack_piles(p.player_deck, p.storms),
        current_player=first_player(c, p),
        step=Step.ACTIONS,
        actions_left=c.rules["actions"],
        cards_flipped=0,
    )
    p = water_flows(c, p)
    for name, objective in c.objectives.items():
        if name in p.objectives and p.result is None:
            p = set_up_objective(c, p, objective)
    return p
