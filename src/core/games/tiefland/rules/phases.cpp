// The phases around the work: the turn of the tide, the upkeep and the high tide.
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

Perks income_of(const Components& c, const Farm& farm) {
  return income(c, farm, fences_built(c, farm));
}

void take_income(const Components& c, State& state, int chosen_cards) {
  const Perks icons = income_of(c, state.farm());
  gain_coins(state.farm(), icons[Perks::kIncome + int{kCoinIcon}]);
  deal_cards(c, state, Step::kIncomeCard, icons[Perks::kIncome + int{kCardIcon}] + chosen_cards);
}

void start_income(const Components& c, State& state, int seat) {
  state.turn = state.actor = seat;
  state.count = income_of(c, state.farm())[Perks::kIncome + int{kCardOrCoinIcon}];
  if (state.count == 0) return take_income(c, state, 0);
  prompt(state, Step::kIncome, 0b11);
}

void breed(const Components& c, State& state) {
  for (Farm& farm : state.farms) gain_sheep(farm, farm.sheep / 2);
  start_income(c, state, state.first);
}

void prepare_next_round(const Components& c, State& state) {
  int leader = 0;
  for (int seat = 0; seat < c.players; ++seat) {
    state.farms[seat].placed_farmers = 0;
    state.farms[seat].free_farmers = low_bits(kFarmers);
    leader = std::max(leader, kMaxPlayers * standing(state, seat) + seat);
  }
  state.market = c.market_sheep;
  state.first = leader % kMaxPlayers;
}

bool is_built(const State& state, int tile) { return tile != kNone && state.tiles[tile] > kFaceUp; }

}  // namespace

void check_hand_limits(const Components& c, State& state, int seat) {
  do {
    state.turn = state.actor = seat;
    const Cards hand = state.farm().hand;
    if (hand.total() > c.hand_limit) return prompt(state, Step::kDiscard, hand.kinds());
    seat = next_seat(c, seat);
  } while (seat != state.first);
  state.turn = state.actor = state.first;
  await(state, Step::kFloodBack);
}

void discard(const Components& c, State& state, int resource) {
  spend(state, Cards::of(resource));
  check_hand_limits(c, state, state.actor);
}

u32 unseen_flood_cards(const State& state, int back) {
  return state.flood_deck & low_bits(kFloodCardsPerBack) << (kFloodCardsPerBack * back);
}

int flood_cards_in_deck(const State& state, int back) {
  const int high = popcount(state.sea_backs);
  return popcount(unseen_flood_cards(state, back)) - (back == 1 ? high : state.sea - high);
}

void lay_flood_card(State& state, int back) {
  state.sea_backs |= back << state.sea;
  if (++state.sea == kSeaSpaces) await(state, Step::kFloodValue);
}

void reveal_flood_card(const Components& c, State& state, int value) {
  const u32 alike = unseen_flood_cards(state, state.sea_backs & 1) & c.flood_cards_of_value[value];
  state.flood_deck ^= bit(highest_bit(alike));
  state.flood += value;
  state.sea_backs >>= 1;
  if (--state.sea != 0) {
    // The first card of a stage is turned before its first round, and the second after it.
    state.round += static_cast<int>(state.sea == 1);
    return start_turn(c, state, state.first);
  }
  high_tide(c, state);
  if (state.round + 1 == kRounds) return storm_surge(c, state);
  ++state.round;
  check_hand_limits(c, state, state.first);
}

void offer_supply_trades(const Components& c, State& state, int seat, Step step) {
  if (!is_built(state, c.selling_tile) && !is_built(state, c.buying_tile)) return breed(c, state);
  state.turn = state.actor = seat;
  for (const Step offer : {Step::kSellSheep, Step::kBuySheep}) {
    if (offer >= step && supply_trade(c, state, offer) != nullptr) {
      state.step = offer;
      return prompt(state, offer, list_options(c, state));
    }
  }
  end_supply_trades(c, state);
}

void end_supply_trades(const Components& c, State& state) {
  const int seat = next_seat(c, state.actor);
  if (seat == state.first) return breed(c, state);
  offer_supply_trades(c, state, seat, Step::kSellSheep);
}

void choose_income(const Components& c, State& state, Move move) {
  const int cards = state.points + static_cast<int>(move == id::kIncomeCard);
  gain_coins(state.farm(), static_cast<int>(move == id::kIncomeCoin));
  state.points = --state.count != 0 ? cards : 0;
  if (state.count == 0) take_income(c, state, cards);
}

void end_income(const Components& c, State& state) {
  const int seat = next_seat(c, state.actor);
  if (seat != state.first) return start_income(c, state, seat);
  if (state.round + 1 < kRounds) prepare_next_round(c, state);
  state.turn = state.actor = state.first;
  await(state, Step::kFloodValue);
}

void high_tide(const Components& c, State& state) {
  int fewest = kMaxCount;
  int most = 0;
  for (int seat = 0; seat < c.players; ++seat) {
    fewest = std::min(fewest, dike_points(state, seat));
    most = std::max(most, dike_points(state, seat));
  }
  if (dike_holds(c, state)) {
    for (int seat = 0; seat < c.players; ++seat) {
      gain_coins(state.farms[seat], dike_points(state, seat) - fewest);
    }
    state.held |= bit(state.round / 2);
    state.value = std::min(state.value + 1, c.values - 1);
  } else {
    for (int seat = 0; seat < c.players; ++seat) {
      state.breaches[seat] =
          std::min(state.breaches[seat] + most - dike_points(state, seat), kMaxCount);
    }
    state.value = std::max(state.value - 1, 0);
  }
}

}  // namespace lowlands::tiefland
