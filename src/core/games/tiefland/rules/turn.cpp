// A turn of the work phase: placing a farmer, and the order of what follows.
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

// All the placements on one action.
constexpr u64 kAnyFarmer = low_bits(kPlacements);

// The placements on the actions whose stacking fee the player cannot pay.
u64 unaffordable_placements(const Farm& farm) {
  // Farm::placed_farmers has a field of three bits for each action, and a result is in its lowest.
  const u32 on = farm.placed_farmers;
  const u32 one_farmer = on | on >> 1 | on >> 2;
  const u32 two_farmers = (on & on >> 1) | ((on | on >> 1) & on >> 2);
  // The fee is the number of farmers there, so two coins pay any.
  const int coins = farm.coins + farm.perks[Perks::kFeeDiscount];
  if (coins >= 2) return 0;
  const u32 too_dear = coins == 0 ? one_farmer : two_farmers;
  u64 placements = 0;
  for (int action = 0; action < kActions; ++action) {
    placements |= u64{has_bit(too_dear, kFarmers * action)} << (kPlacements * action);
  }
  return placements * kAnyFarmer;
}

u64 build_placements(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  Tiles tiles = placeable_tiles(c, state) & affordable_tiles(c, farm);
  if (c.tiles_dearer_than[0] != 0) [[unlikely]] {
    tiles &= tiles_within(c, farm.coins - stacking_fee(farm, kBuild));
  }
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
  // A product with these repeats a set of farmers on every action: plain, and with a token too.
  constexpr u64 kPlain = kEveryField<kPlacements, kActions>;
  constexpr u64 kPlainOrToken = kPlain | kPlain << kFarmers;
  const Farm& farm = state.farm();
  u64 options = build_placements(c, state) << (kPlacements * kBuild) |
                (all_if(can_contribute(c, state)) & kAnyFarmer << (kPlacements * kDike)) |
                fence_placements(c, state) << (kPlacements * kFences) |
                (all_if(can_trade(c, state)) & kAnyFarmer << (kPlacements * kMarket)) |
                kAnyFarmer << (kPlacements * kDraw);
  options &= farm.free_farmers * (farm.farmer_tokens != 0 ? kPlainOrToken : kPlain);
  options &= ~unaffordable_placements(farm);
  return options != 0 ? options : option(Prompt::kFarmer, Verb::kPass);
}

[[gnu::always_inline]] inline void start_action(const Components& c, State& state, int action,
                                                int points) {
  if (action == kDike) return start_contribution(c, state, Prompt::kContribute, points);
  state.points_left() = points;
  switch (action) {
    case kBuild: return offer(state, Prompt::kTile, tile_options(c, state));
    case kFences: return offer(state, Prompt::kFence, fence_options(c, state));
    case kMarket: return offer(state, Prompt::kTrade, trade_options(c, state));
    default: state.must_draw() = 1; return offer(state, Prompt::kDraw, draw_options(state));
  }
}

[[gnu::cold, gnu::noinline]] void answer_follow_up(const Components& c, State& state, bool takes) {
  const int action = next_effect(c, state).subject;
  const int points = follow_up_points(c, state);
  state.tile = kNone;
  drop_next_gain(c, state);
  takes ? start_action(c, state, action, points) : proceed(c, state);
}

void place_farmer(const Components& c, State& state, Move move) {
  Farm& farm = state.farm();
  if (is(move, Verb::kPass)) [[unlikely]] {
    farm.free_farmers &= farm.free_farmers - 1;
    return proceed(c, state);
  }
  const auto [action, farmer, token] = Placement::of(move);
  const int points = action_points(c, farm, move);
  farm.coins -= stacking_fee(farm, action);
  farm.farmer_tokens -= static_cast<int>(token);
  farm.free_farmers ^= bit(farmer);
  farm.placed_farmers |= bit(kFarmers * action + farmer);
  if (c.gain_count != 0) [[unlikely]] {
    set_off(c, state, action);
  }
  start_action(c, state, action, points);
}

}  // namespace

int follow_up_points(const Components& c, const State& state) {
  const Effect& effect = next_effect(c, state);
  return std::min(effect.amount + extra_points(state.farm(), effect.subject), kMaxPoints);
}

// An action can be carried out if it has a first move.
u64 follow_up_options(const Components& c, const State& state) {
  State taken = state;
  answer_follow_up(c, taken, true);
  const bool able =
      taken.options != 0 && (taken.prompt != Prompt::kContribute || !dike_is_finished(c, state));
  return able ? kEitherOption : option(Prompt::kReward, Verb::kReward, 1);
}

void start_turn(const Components& c, State& state, int seat) {
  state.turn = state.actor = seat;
  offer(state, Prompt::kFarmer, farmer_options(c, state));
}

void proceed(const Components& c, State& state) {
  if ((state.laborer_icons | state.token_steps | state.effects) != 0) {
    return resolve_next_effect(c, state);
  }
  if (state.points_left() != 0) return offer(state, Prompt::kDraw, draw_options(state));
  if (state.contributed != 0) return settle_help(c, state);
  if (state.occasion != Occasion::kNone) [[unlikely]] {
    return continue_occasion(c, state);
  }
  const int seat = next_seat(c, state.turn);
  if (state.farms[seat].free_farmers != 0) return start_turn(c, state, seat);
  if (c.gain_count != 0) return start_occasion(c, state, Occasion::kUpkeep);
  offer_supply_trades(c, state, state.first, Prompt::kSellSheep);
}

u64 list_options(const Components& c, const State& state) {
  const Prompt prompt = state.prompt;
  switch (prompt) {
    case Prompt::kFarmer: return farmer_options(c, state);
    case Prompt::kTile: return tile_options(c, state);
    case Prompt::kFeature: return feature_options(c, state);
    case Prompt::kPay: return pay_options(state);
    case Prompt::kSite: return site_options(c, state);
    case Prompt::kContribute:
    case Prompt::kContributeExtra:
    case Prompt::kHelp: return contribute_options(c, state, prompt);
    case Prompt::kAsk: return ask_options(c, state);
    case Prompt::kFence: return fence_options(c, state);
    case Prompt::kLift: return lift_options(c, state);
    case Prompt::kFreeFence: return free_fence_options(state);
    case Prompt::kTrade: return trade_options(c, state);
    case Prompt::kDraw: return draw_options(state);
    case Prompt::kLaborer: return laborer_options(state.farm());
    case Prompt::kSellSheep:
      return option(prompt, Verb::kSellToSupply) | option(prompt, Verb::kDone);
    case Prompt::kBuySheep:
      return option(prompt, Verb::kBuyFromSupply) | option(prompt, Verb::kDone);
    case Prompt::kReward: return state.tile == kNone ? kEitherOption : follow_up_options(c, state);
    case Prompt::kIncome: return kEitherOption;
    case Prompt::kDiscard: return state.farm().hand.kinds();
    default: return 0;
  }
}

void play_move(const Components& c, State& state, Move move) {
  switch (state.prompt) {
    case Prompt::kFarmer: return place_farmer(c, state, move);
    case Prompt::kTile:
      state.points_left() -= c.tiles[subject_in(Verb::kBuild, move)].level;
      return choose_tile(c, state, subject_in(Verb::kBuild, move));
    case Prompt::kFeature:
      state.max_level() = 0;
      if (is(move, Verb::kBuildNothing)) return proceed(c, state);
      return choose_tile(c, state, subject_in(Verb::kBuild, move));
    case Prompt::kPay: return pay(c, state, move);
    case Prompt::kSite: return lay_tile(c, state, subject_in(Verb::kSite, move));
    case Prompt::kContribute:
    case Prompt::kContributeExtra:
    case Prompt::kHelp: return contribute(c, state, move);
    case Prompt::kAsk: return ask(c, state, move);
    case Prompt::kFence: return place_fence(c, state, move);
    case Prompt::kLift: return lift_fence(c, state, move);
    case Prompt::kFreeFence: return place_free_fence(c, state, move);
    case Prompt::kTrade: return trade(c, state, move);
    case Prompt::kDraw: return draw(c, state, move);
    case Prompt::kLaborer: return assign_laborer(c, state, move);
    case Prompt::kReward:
      if (state.tile != kNone) return answer_follow_up(c, state, move == move_of(Verb::kReward));
      return choose_reward(c, state, subject_in(Verb::kReward, move));
    case Prompt::kSellSheep:
    case Prompt::kBuySheep: return trade_with_supply(c, state, move);
    case Prompt::kIncome: return choose_income(c, state, move);
    case Prompt::kDiscard: return discard(c, state, subject_in(Verb::kDiscard, move));
    default: __builtin_unreachable();
  }
}

// An answer to a call for help is a turn, and so are a follow-up action and a seat's income. So is
// each trade with the supply and each discard, since a position does not record whether another
// went before it.
bool Game::at_turn_start(const State& state) const {
  switch (state.prompt) {
    case Prompt::kFarmer:
    case Prompt::kSellSheep:
    case Prompt::kBuySheep:
    case Prompt::kDiscard: return true;
    case Prompt::kHelp: return state.contributed == 0;
    case Prompt::kReward: return state.offers_follow_up();
    case Prompt::kIncome:
      return state.income_choices() ==
             income(c_, state.farm(), fences_built(c_, state.farm())).icons(kCardOrCoinIcon);
    default: return false;
  }
}

void Game::apply(State& state, Move move) const {
  play_move(c_, state, move);
  while (is_pause(state.prompt)) [[unlikely]]
    resume(c_, state);
}

}  // namespace lowlands::tiefland
