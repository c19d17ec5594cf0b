"""The round of phases: turn of the tide, upkeep and high tide."""

from collections import Counter
from dataclasses import replace

from .dike import dike_holds, dike_points
from .fences import icons_uncovered
from .gains import occasion_steps
from .market import starting_market
from .pasture import total, working
from .position import Step, removing

STAGE = ("turn_of_the_tide", "work_1", "upkeep_1", "work_2", "upkeep_2", "high_tide")
STAGES = 3
SEA_SPACES = 3


def next_phase(game, position, step):
    if position.phase != STAGE[-1]:
        position = replace(position, phase=STAGE[STAGE.index(position.phase) + 1])
    elif position.stage < STAGES:
        position = replace(position, stage=position.stage + 1, phase=STAGE[0])
    else:
        position = replace(position, phase="storm_surge")
    return position.then(Step("begin_phase"))


def begin_phase(game, position, step):
    if position.phase == "turn_of_the_tide":
        return turn_of_the_tide(game, position)
    if position.phase in ("work_1", "work_2"):
        return position.then(Step("next_turn", position.first_player))
    if position.phase in ("upkeep_1", "upkeep_2"):
        return position.then(*occasion_steps(position, "upkeep"), Step("upkeep"))
    if position.phase == "storm_surge":
        return position.then(*occasion_steps(position, "surge"), Step("storm_surge"))
    result = "dike_holds" if dike_holds(game, position) else "dike_breaks"
    return high_tide(game, position).then(*occasion_steps(position, result), Step("next_phase"))


def excess_cards(game, farm):
    limit = game.components["player"]["hand_limit"] + total(game, farm, "hand_limit")
    return sum(farm.hand) - limit


def turn_of_the_tide(game, position):
    excess = {seat: excess_cards(game, position.farms[seat]) for seat in position.turn_order}
    discards = [Step("discard", seat, cards) for seat, cards in excess.items() if cards > 0]
    lay = [Step("lay_flood_card")] * SEA_SPACES
    return position.then(*discards, *lay, Step("reveal_flood_card"), Step("next_phase"))


def back_of(game, value):
    return "low" if value in game.components["flood"]["low_cards"] else "high"


def look_at_flood_deck(game, position):
    backs = Counter(back_of(game, value) for value in position.flood_cards) - Counter(position.sea)
    if position.flood_top or not backs:
        return position
    position, back = game.deal(position, "flood_backs", backs)
    return replace(position, flood_top=back)


def show_flood_deck(game, position, step):
    return look_at_flood_deck(game, position) if game.shows_top_of_flood_deck else position


def lay_flood_card(game, position, step):
    position = look_at_flood_deck(game, position)
    position = replace(position, sea=(*position.sea, position.flood_top), flood_top=None)
    return position.then(Step("show_flood_deck"))


def reveal_flood_card(game, position, step):
    values = Counter(v for v in position.flood_cards if back_of(game, v) == position.sea[0])
    position, value = game.deal(position, "flood_values", values)
    return replace(
        position,
        sea=position.sea[1:],
        flood_cards=removing(position.flood_cards, value),
        flood=position.flood + value,
    )


def upkeep(game, position, step):
    steps = [
        Step(kind, seat, effect["amount"])
        for seat in position.turn_order
        for kind in ("upkeep_sell_sheep", "upkeep_buy_sheep")
        for _, effect in working(game, position.farms[seat], kind)
    ]
    steps += [Step("breed", seat) for seat in position.turn_order]
    for seat in position.turn_order:
        icons = income_icons(game, position.farms[seat])
        sure = [Step("gain_coins", seat, icons["coin"]), Step("draw_cards", seat, icons["card"])]
        choice = [Step("income", seat, icons["card_or_coin"])] if icons["card_or_coin"] else []
        steps += sure + choice if game.pays_sure_income_first else choice + sure
    if (position.stage, position.phase) != (STAGES, "upkeep_2"):
        steps.append(Step("prepare_work"))
    return position.then(*steps, Step("reveal_flood_card"), Step("next_phase"))


def breed(game, position, step):
    farm = position.farms[step.seat]
    extra = total(game, farm, "extra_lambs") if farm.sheep >= 2 else 0
    return position.then(Step("gain_sheep", step.seat, farm.sheep // 2 + extra))


def income_icons(game, farm):
    board = game.components["income"]
    return Counter(
        board["base"]
        + icons_uncovered(game, farm.fence_stock)
        + board["buildings"][: len(game.buildings(farm))]
        + [effect["icon"] for _, effect in working(game, farm, "income")]
    )


def income(game, position, step):
    icons = 1 if game.pays_sure_income_first else step.amount
    if icons < step.amount:
        position = position.then(Step("more_income", step.seat, step.amount - icons))
    for cards in range(icons + 1):
        after = position.gain(step.seat, coins=icons - cards)
        yield after.then(Step("draw_cards", step.seat, cards))


def prepare_work(game, position, step):
    """Upkeep steps 3 to 5: farmers, sheep market and first player."""
    farmers = tuple(sorted(game.components["player"]["farmers"]))
    for seat in position.turn_order:
        position = position.with_farm(seat, farmers=farmers, occupied=())
    return replace(position, market=starting_market(game), first_player=position.dike_order[0])


def high_tide(game, position):
    points = [dike_points(farm) for farm in position.farms]
    holds = dike_holds(game, position)
    if holds:
        position = replace(position, held=(*position.held, position.stage))
    for seat, own in enumerate(points):
        if holds:
            position = position.gain(seat, coins=own - min(points))
        else:
            position = position.gain(seat, breaches=max(points) - own)
    marker = position.value_marker + (1 if holds else -1)
    if 0 <= marker < len(game.components["value_track"]["sheep"]):
        return replace(position, value_marker=marker)
    return position
