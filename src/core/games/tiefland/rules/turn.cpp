// A turn of the work phase: placing a farmer, and the order of what follows.
#include "lowlands/games/tiefland/game.hpp"
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

// Bits of one action's six placements: the three farmers, then the same with a +2 token.
constexpr u64 kAnyFarmer = 63;

// From a bit for each of three actions, three bits apart, to all their placements.
constexpr auto kActionPlacements = [] {
  std::array<u32, 0x49 + 1> table{};
  for (unsigned actions = 0; actions < table.size(); ++actions) {
    for (const int index : Bits(actions & 0x49)) table[actions] |= kAnyFarmer << (2 * index);
  }
  return table;
}();

u64 build_placements(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const Tiles tiles = placeable_tiles(c, state) & affordable_tiles(c, farm);
  const Tiles* up_to = &c.tiles_up_to_level[farm.perks[Perks::kExtraPoints + int{kBuild}]];
  u64 placements = 0;
  for (int farmer = 0; farmer < kFarmers; ++farmer) {
    placements |= u64{(tiles & up_to[c.farmers[farmer]]) != 0} << farmer;
    placements |= u64{(tiles & up_to[c.farmers[farmer] + kTokenPoints]) != 0}
                  << (kFarmers + farmer);
  }
  return placements;
}

u64 fence_placements(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const bool can_pay = (farm.hand.total() | farm.perks[Perks::kFenceDiscount]) != 0;
  if (can_pay & (popcount(farm.fences) < c.fences)) return kAnyFarmer;
  const int extra = extra_points(farm, kFences);
  const bool token = farm.farmer_tokens != 0;
  const int most = c.farmers[highest_bit(farm.free_farmers)] + extra + (token ? kTokenPoints : 0);
  return c.placements_from[std::max(fewest_fence_points(c, state, most) - extra, 0)];
}

// Any pair will do: if it is of the resource wanted, so will one of its cards.
bool can_contribute(const Components& c, const State& state) {
  const Cards hand = state.farm().hand;
  return every(!dike_is_finished(c, state),
               ((hand.kinds() & yard_resources(state)) | hand.kinds(2)) != 0);
}

bool can_trade(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const u32 sheep = std::bit_cast<u32>(state.market);
  const bool can_sell = (farm.sheep != 0) & (sheep != std::bit_cast<u32>(c.market_spaces));
  const bool can_buy = (farm.sheep < farm.capacity) & (sheep != 0) &
                       (farm.coins - stacking_fee(farm, kMarket) >= buying_price(c, state));
  return can_sell | can_buy;
}

u64 farmer_options(const Components& c, const State& state) {
  constexpr u64 kEveryAction = 0x1041041;
  const Farm& farm = state.farm();
  u64 options = build_placements(c, state) << (6 * kBuild) |
                (all_if(can_contribute(c, state)) & kAnyFarmer << (6 * kDike)) |
                fence_placements(c, state) << (6 * kFences) |
                (all_if(can_trade(c, state)) & kAnyFarmer << (6 * kMarket)) |
                kAnyFarmer << (6 * kDraw);
  options &= farm.free_farmers * (farm.farmer_tokens != 0 ? 9 * kEveryAction : kEveryAction);
  // The fee is the number of farmers there, so with one coin only two of them are too many.
  const int coins = farm.coins + farm.perks[Perks::kFeeDiscount];
  const u32 on = farm.placed_farmers;
  const u32 one = on | on >> 1 | on >> 2;
  const u32 two = (on & on >> 1) | ((on | on >> 1) & on >> 2);
  const u32 barred = (one & all_if(coins == 0)) | (two & all_if(coins == 1));
  options &= ~u64{kActionPlacements[barred & 0x49] | kActionPlacements[barred >> 9 & 0x49] << 18};
  return options != 0 ? options : option(Step::kFarmer, id::kPass);
}

void place_farmer(const Components& c, State& state, Move move) {
  Farm& farm = state.farm();
  if (move == id::kPass) [[unlikely]] {
    farm.free_farmers &= farm.free_farmers - 1;
    return proceed(c, state);
  }
  const auto [action, farmer, token] = Placement::of(move);
  const int points = action_points(c, farm, move);
  farm.coins -= stacking_fee(farm, action);
  farm.farmer_tokens -= static_cast<int>(token);
  farm.free_farmers ^= bit(farmer);
  farm.placed_farmers |= bit(kFarmers * action + farmer);
  if (action == kDike) return start_contribution(c, state, Step::kContribute, points);
  state.points = points;
  switch (action) {
    case kBuild: return prompt(state, Step::kTile, tile_options(c, state));
    case kFences: return prompt(state, Step::kFence, fence_options(c, state));
    case kMarket: return prompt(state, Step::kTrade, trade_options(c, state));
    default: state.count = 1; return prompt(state, Step::kDraw, draw_options(state));
  }
}

}  // namespace

void start_turn(const Components& c, State& state, int seat) {
  state.turn = state.actor = seat;
  prompt(state, Step::kFarmer, farmer_options(c, state));
}

void proceed(const Components& c, State& state) {
  if ((state.laborer_icons | state.token_steps | state.effects) != 0) {
    return resolve_next_effect(c, state);
  }
  if (state.points != 0) return prompt(state, Step::kDraw, draw_options(state));
  if (state.contributed != 0) return settle_help(c, state);
  const int seat = next_seat(c, state.turn);
  if (state.farms[seat].free_farmers != 0) return start_turn(c, state, seat);
  offer_supply_trades(c, state, state.first, Step::kSellSheep);
}

u64 list_options(const Components& c, const State& state) {
  const Step step = state.step;
  switch (step) {
    case Step::kFarmer: return farmer_options(c, state);
    case Step::kTile: return tile_options(c, state);
    case Step::kFeature: return feature_options(c, state);
    case Step::kPay: return pay_options(state);
    case Step::kSite: return site_options(c, state);
    case Step::kContribute:
    case Step::kContributeExtra:
    case Step::kHelp: return contribute_options(c, state, step);
    case Step::kAsk: return ask_options(c, state);
    case Step::kFence: return fence_options(c, state);
    case Step::kLift: return lift_options(c, state);
    case Step::kFreeFence: return free_fence_options(state);
    case Step::kTrade: return trade_options(c, state);
    case Step::kDraw: return draw_options(state);
    case Step::kLaborer: return laborer_options(state.farm());
    case Step::kSellSheep: return option(step, id::kSellToSupply) | option(step, id::kDone);
    case Step::kBuySheep: return option(step, id::kBuyFromSupply) | option(step, id::kDone);
    case Step::kReward:
    case Step::kIncome: return 0b11;
    case Step::kDiscard: return state.farm().hand.kinds();
    default: return 0;
  }
}

void play_move(const Components& c, State& state, Move move) {
  switch (state.step) {
    case Step::kFarmer: return place_farmer(c, state, move);
    case Step::kTile:
      state.points -= c.tiles[move - id::kBuild].level;
      return choose_tile(c, state, move - id::kBuild);
    case Step::kFeature:
      state.count = 0;
      if (move == id::kBuildNothing) return proceed(c, state);
      return choose_tile(c, state, move - id::kBuild);
    case Step::kPay: return pay(c, state, move);
    case Step::kSite: return lay_tile(c, state, move - id::kSite);
    case Step::kContribute:
    case Step::kContributeExtra:
    case Step::kHelp: return contribute(c, state, move);
    case Step::kAsk: return ask(c, state, move);
    case Step::kFence: return place_fence(c, state, move);
    case Step::kLift: return lift_fence(c, state, move);
    case Step::kFreeFence: return place_free_fence(c, state, move);
    case Step::kTrade: return trade(c, state, move);
    case Step::kDraw: return draw(c, state, move);
    case Step::kLaborer: return assign_laborer(c, state, move);
    case Step::kReward: return choose_reward(c, state, move - id::kReward);
    case Step::kSellSheep:
    case Step::kBuySheep: return trade_with_supply(c, state, move);
    case Step::kIncome: return choose_income(c, state, move);
    case Step::kDiscard: return discard(c, state, move - id::kDiscard);
    default: __builtin_unreachable();
  }
}

void Game::apply(State& state, Move move) const { play_move(c_, state, move); }

}  // namespace lowlands::tiefland
