"""Buying and selling sheep."""

from dataclasses import replace

from .effects import spare_steps
from .pasture import free_room, total


def starting_market(game):
    return tuple(row["sheep"] for row in game.market_rows)


def sale_price(game, position, farm):
    return game.value(position, "sheep") + total(game, farm, "sale_bonus")


def purchase_price(game, farm, asked):
    return max(0, asked - total(game, farm, "buy_discount"))


def market_action(game, position, step):
    farm = position.farms[step.seat]
    laborers = farm.laborers.count("market")
    buy_at = purchase_price(game, farm, game.value(position, "sheep") - laborers)
    sell_at = sale_price(game, position, farm) + laborers
    room = free_room(game, farm)

    def trade(row, sheep, coins):
        market = list(position.market)
        market[row] -= sheep
        after = replace(position, market=tuple(market)).gain(step.seat, sheep=sheep, coins=coins)
        return after.then(*spare_steps(step.seat, step.amount - abs(sheep)))

    for row, offered in enumerate(position.market):
        for count in range(1, step.amount + 1):
            if count <= offered and count <= room and count * buy_at <= farm.coins:
                yield trade(row, count, -count * buy_at)
            if count <= farm.sheep and offered + count <= game.market_rows[row]["spaces"]:
                yield trade(row, -count, count * sell_at)


def upkeep_sell_sheep(game, position, step):
    yield position
    farm = position.farms[step.seat]
    if farm.sheep:
        coins = sale_price(game, position, farm) + step.amount
        yield position.gain(step.seat, sheep=-1, coins=coins)


def upkeep_buy_sheep(game, position, step):
    yield position
    farm = position.farms[step.seat]
    price = purchase_price(game, farm, step.amount)
    if farm.coins >= price and free_room(game, farm):
        yield position.gain(step.seat, sheep=1, coins=-price)
