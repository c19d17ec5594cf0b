"""The order of play: who decides, what they can do, and what happens in between."""

from typing import NamedTuple

from .actions import ACTIONS, do_action
from .decks import draw_dike_failure, draw_player_card, restack, reveal_and_delay_storms
from .events import play_event, playable_events
from .objectives import check_win
from .position import STORM, Degrading, Result, Step
from .pumps import operate_pump, stations_to_run
from .setup import begin_setup, finish_setup
from .water import degrade, sea_levels_rise, water_flows

NOBODY = frozenset()


class Decision(NamedTuple):
    seat: int
    kind: str


def new_game(c, draw, players, storms=6, roles=None, objectives=0):
    """The first decision of a game. `objectives` is 0, a number to draw, or their names."""
    return advance(c, begin_setup(c, draw, players, storms, roles, objectives), draw)


def decision(c, p):
    if p.result or p.cards_to_reveal:
        return None
    if p.degrading:
        return Decision(p.current_player, "degrade") if len(resolve_card(c, p)) > 1 else None
    if p.step == Step.SETUP or dikes_fail_is_over(c, p):
        return None
    for seat in p.seats:
        if p.hands[seat].total() > c.rules["hand_limit"]:
            return Decision(seat, "discard")
    acting = p.step == Step.ACTIONS and p.actions_left > 0
    for seat in p.seats[1:] if acting else p.seats:
        if seat not in p.passed and playable_events(c, p, seat):
            return Decision(seat, "window")
    if acting:
        return Decision(p.current_player, "action")
    if p.step == Step.OPERATE_PUMPS and stations_to_run(p):
        return Decision(p.current_player, "pump")
    return None


def choices(c, p, focus):
    """For each sort of move, its positions, which are only worked out when they are read."""
    if (asked := decision(c, p)) is None:
        return {}
    seat = asked.seat
    # Any move but a pass is followed by a fresh window.
    fresh = p.but(passed=NOBODY)
    events = {name: play_event(c, fresh, seat, name, focus) for name in playable_events(c, p, seat)}
    match asked.kind:
        case "degrade":
            return {"degrade": resolve_card(c, p)}
        case "pump":
            return {"operate pump": operate_pump(c, fresh)}
        case "discard":
            return {"discard": (fresh.discard(seat, card) for card in p.hands[seat]), **events}
        case "window":
            return {"pass": [p.but(passed=p.passed | {seat})], **events}
        case "action":
            actions = {name: do_action(c, fresh, name, focus) for name in ACTIONS}
            return {**actions, **events, "end actions": [fresh.but(actions_left=0)]}


def moves(c, p):
    return [move for move, positions in choices(c, p, None).items() if any(positions)]


def outcomes(c, p, move=None, focus=None):
    return {
        check_win(c, q)
        for name, positions in choices(c, p, focus).items()
        if move in (None, name)
        for q in positions
    }


def successors(c, p, draw, move=None, focus=None):
    return {advance(c, q, draw) for q in outcomes(c, p, move, focus)}


def advance(c, p, draw):
    while p.result is None and decision(c, p) is None:
        p = forced_step(c, p, draw)
    return p


def forced_step(c, p, draw):
    """What happens next when nobody has to decide, so that any window has closed."""
    if p.cards_to_reveal:
        return reveal_and_delay_storms(p, draw)
    if p.degrading:
        (p,) = resolve_card(c, p)
        return p
    if p.step == Step.ACTIONS:
        # The window after the last action is the one before the first pump: its passes stand.
        return p.but(step=Step.OPERATE_PUMPS)
    p = p.but(passed=NOBODY)
    match p.step:
        case Step.SETUP if p.cards_flipped < len(c.setup["degrades"]):
            return flip_card(p, draw, c.setup["degrades"][p.cards_flipped])
        case Step.SETUP:
            return finish_setup(c, p, draw)
        case Step.OPERATE_PUMPS:
            return draw_player_cards(c, p.but(pumped=frozenset()), draw)
        case Step.STORMS:
            return begin_storm(c, p, draw)
        case Step.DIKES_FAIL if dikes_fail_is_over(c, p):
            return p.but(step=Step.WATER_FLOWS, cards_flipped=0)
        case Step.DIKES_FAIL:
            return flip_card(p, draw, 1)
        case Step.WATER_FLOWS:
            p = water_flows(c, p)
            return p if p.result else next_turn(c, p)


def draw_player_cards(c, p, draw):
    if p.player_deck.size < c.rules["cards_drawn"]:
        return p.but(result=Result.NO_PLAYER_CARDS)
    for _ in range(c.rules["cards_drawn"]):
        card, p = draw_player_card(p, draw)
        if card == STORM:
            p = p.but(storms_pending=p.storms_pending + 1)
        else:
            p = p.gain(p.current_player, card)
    return begin_storm(c, p, draw) if p.storms_pending else p.but(step=Step.DIKES_FAIL)


def begin_storm(c, p, draw):
    p = sea_levels_rise(c, p.but(step=Step.STORMS, storms_pending=p.storms_pending - 1))
    if p.result:
        return p
    region, p = draw_dike_failure(p, draw, bottom=True)
    return p.but(degrading=Degrading(region, c.rules["major_breach_degrades"]))


def end_storm(p):
    return restack(p).but(step=Step.STORMS if p.storms_pending else Step.DIKES_FAIL)


def flip_card(p, draw, times):
    region, p = draw_dike_failure(p, draw)
    return p.but(degrading=Degrading(region, times), cards_flipped=p.cards_flipped + 1)


def resolve_card(c, p):
    """The set of positions after the pending Dike Failure card, and the rest of its Storm."""
    card = p.degrading
    results = degrade(c, p.but(degrading=None), card.region, card.times, p.step != Step.SETUP)
    return {end_storm(q) if q.step == Step.STORMS and not q.result else q for q in results}


def dikes_fail_is_over(c, p):
    return p.step == Step.DIKES_FAIL and (p.sandbags or p.cards_flipped >= c.sea_level(p))


def next_turn(c, p):
    return p.but(
        current_player=p.seats[1],
        step=Step.ACTIONS,
        actions_left=c.rules["actions"],
        sandbags=False,
        shielded=frozenset(),
    )
