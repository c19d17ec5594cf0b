// Buying and selling sheep: at the market, and with the supply in the upkeep.
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

int discounted(const Farm& farm, int price) {
  return std::max(price - farm.perks[Perks::kBuyDiscount], 0);
}

}  // namespace

u64 trade_options(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const int price = buying_price(c, state);
  int affordable = 0;
  for (int sheep = 1; sheep <= kMarketSpaces; ++sheep) affordable += sheep * price <= farm.coins;
  const int bought = std::min({int{state.points_left()}, farm.capacity - farm.sheep, affordable});
  const int sold = std::min(state.points_left(), farm.sheep);
  u64 buys = 0;
  u64 sales = 0;
  for (int row = 0; row < kMarketRows; ++row) {
    const int sheep = state.market[row];
    buys |= low_bits(std::min(bought, sheep)) << (kMarketSpaces * row);
    sales |= low_bits(std::min(sold, c.market_spaces[row] - sheep)) << (kMarketSpaces * row);
  }
  return buys | options_from(Prompt::kTrade, Verb::kSell, sales);
}

void trade(const Components& c, State& state, Move move) {
  const auto [sells, row, sheep] = Trade::of(move);
  Farm& farm = state.farm();
  const int sold = sells ? sheep : -sheep;
  const int selling = selling_price(c, state);
  const int buying = buying_price(c, state);
  gain_coins(farm, sold * (sells ? selling : buying));
  farm.sheep -= sold;
  state.market[row] += sold;
  state.points_left() -= sheep;
  proceed(c, state);
}

const Effect* supply_trade(const Components& c, const State& state, Prompt prompt) {
  const bool sells = prompt == Prompt::kSellSheep;
  const int tile = sells ? c.selling_tile : c.buying_tile;
  if (!owns(state, state.actor, tile)) return nullptr;
  const Farm& farm = state.farm();
  const EffectKind kind = sells ? EffectKind::kUpkeepSellSheep : EffectKind::kUpkeepBuySheep;
  for (const Effect& effect : c.tiles[tile].effects) {
    if (effect.kind != kind) continue;
    const bool able =
        sells ? farm.sheep > 0
              : farm.sheep < farm.capacity && farm.coins >= discounted(farm, effect.amount);
    if (able && works(state, tile, effect)) return &effect;
  }
  return nullptr;
}

int supply_price(const Components& c, const State& state) {
  const auto amount = supply_trade(c, state, state.prompt)->amount;
  if (state.prompt == Prompt::kBuySheep) return discounted(state.farm(), amount);
  return c.sheep_value[state.value] + amount + state.farm().perks[Perks::kSaleBonus];
}

void trade_with_supply(const Components& c, State& state, Move move) {
  Farm& farm = state.farm();
  const int price = supply_price(c, state);
  if (is(move, Verb::kSellToSupply)) {
    --farm.sheep;
    gain_coins(farm, price);
  } else if (is(move, Verb::kBuyFromSupply)) {
    ++farm.sheep;
    farm.coins -= price;
  }
  if (state.prompt == Prompt::kBuySheep) return end_supply_trades(c, state);
  offer_supply_trades(c, state, state.actor, Prompt::kBuySheep);
}

}  // namespace lowlands::tiefland
