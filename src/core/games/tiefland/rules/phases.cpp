// The phases around the work: the turn of the tide, the upkeep and the high tide.
#include <utility>

#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

Perks income_of(const Components& c, const Farm& farm) {
  return income(c, farm, fences_built(c, farm));
}

void take_income(const Components& c, State& state, int chosen_cards) {
  const Perks icons = income_of(c, state.farm());
  gain_coins(state.farm(), icons.icons(kCoinIcon));
  deal_cards(c, state, Prompt::kIncomeCard, icons.icons(kCardIcon) + chosen_cards);
}

void offer_income(State& state, int choices) {
  state.income_choices() = choices;
  offer(state, Prompt::kIncome, kEitherOption);
}

void start_income(const Components& c, State& state, int seat) {
  state.turn = state.actor = seat;
  const int choices = income_of(c, state.farm()).icons(kCardOrCoinIcon);
  if (choices != 0 && !c.draws_income_first) return offer_income(state, choices);
  state.later_choices() = choices;
  take_income(c, state, 0);
}

void breed(const Components& c, State& state) {
  for (Farm& farm : state.farms) gain_sheep(farm, farm.sheep / 2);
  // Breeding brings no flock of one up to two.
  for (int seat = 0; c.tiles_with(EffectKind::kExtraLambs) != 0 && seat < c.players; ++seat) {
    Farm& farm = state.farms[seat];
    if (farm.sheep >= 2) gain_sheep(farm, sum_of(c, state, seat, EffectKind::kExtraLambs));
  }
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

// The next draw is the back of the deck's new top card, if that goes to sea too or is shown.
void lay_flood_card(const Components& c, State& state, int back) {
  state.set_flood_backs(state.sea_backs() | back << state.sea, kUnseenBack);
  ++state.sea;
  const bool draws_back =
      state.sea < kSeaSpaces || (c.shows_top_flood_card && popcount(state.flood_deck) > state.sea);
  await(state, draws_back ? Prompt::kFloodBack : Prompt::kFloodValue);
}

bool is_built(const State& state, int tile) { return tile != kNone && state.tiles[tile] > kFaceUp; }

}  // namespace

void resume(const Components& c, State& state) {
  switch (state.prompt) {
    case Prompt::kBreeding: return breed(c, state);
    case Prompt::kNextGain: return take_next_gain(c, state);
    case Prompt::kNamedCards: return receive_named_cards(c, state);
    case Prompt::kSurgeEffects: return take_surge_gains(c, state);
    default: return take_surge_losses(c, state);
  }
}

void check_hand_limits(const Components& c, State& state, int seat) {
  do {
    state.turn = state.actor = seat;
    const Cards hand = state.farm().hand;
    if (hand.total() > hand_limit(c, state, seat))
      return offer(state, Prompt::kDiscard, hand.kinds());
    seat = next_seat(c, seat);
  } while (seat != state.first);
  state.turn = state.actor = state.first;
  if (state.flood_top() == kUnseenBack) return await(state, Prompt::kFloodBack);
  lay_flood_card(c, state, state.flood_top());
}

void end_stage(const Components& c, State& state) {
  ++state.round;
  check_hand_limits(c, state, state.first);
}

void discard(const Components& c, State& state, int resource) {
  spend(state, Cards::of(resource));
  check_hand_limits(c, state, state.actor);
}

u32 unseen_flood_cards(const State& state, int back) {
  return state.flood_deck & low_bits(kFloodCardsPerBack) << (kFloodCardsPerBack * back);
}

int flood_cards_in_deck(const State& state, int back) {
  const int high = popcount(state.sea_backs());
  return popcount(unseen_flood_cards(state, back)) - (back == 1 ? high : state.sea - high) -
         static_cast<int>(state.flood_top() == back);
}

void show_flood_back(const Components& c, State& state, int back) {
  // Before the first card goes to sea, the players see its back and discard.
  const bool stays_on_top = c.shows_top_flood_card && (state.sea == 0 || state.sea == kSeaSpaces);
  if (!stays_on_top) return lay_flood_card(c, state, back);
  state.set_flood_backs(state.sea_backs(), back);
  if (state.sea == 0) return check_hand_limits(c, state, state.first);
  await(state, Prompt::kFloodValue);
}

void reveal_flood_card(const Components& c, State& state, int value) {
  const u32 alike =
      unseen_flood_cards(state, state.sea_backs() & 1) & c.flood_cards_of_value[value];
  state.flood_deck ^= bit(highest_bit(alike));
  state.flood += value;
  state.set_flood_backs(state.sea_backs() >> 1, state.flood_top());
  if (--state.sea != 0) {
    // The first card of a stage is turned before its first round, and the second after it.
    state.round += static_cast<int>(state.sea == 1);
    return start_turn(c, state, state.first);
  }
  high_tide(c, state);
  if (c.gain_count != 0) return start_occasion(c, state, Occasion::kHighTide);
  if (state.round + 1 == kRounds) return await(state, Prompt::kSurgeEffects);
  end_stage(c, state);
}

void offer_supply_trades(const Components& c, State& state, int seat, Prompt prompt) {
  if (!is_built(state, c.selling_tile) && !is_built(state, c.buying_tile))
    return await(state, Prompt::kBreeding);
  state.turn = state.actor = seat;
  for (const Prompt trade : {Prompt::kSellSheep, Prompt::kBuySheep}) {
    if (trade >= prompt && supply_trade(c, state, trade) != nullptr) {
      state.prompt = trade;
      return offer(state, trade, list_options(c, state));
    }
  }
  end_supply_trades(c, state);
}

void end_supply_trades(const Components& c, State& state) {
  const int seat = next_seat(c, state.actor);
  if (seat == state.first) return await(state, Prompt::kBreeding);
  offer_supply_trades(c, state, seat, Prompt::kSellSheep);
}

void choose_income(const Components& c, State& state, Move move) {
  const int card = static_cast<int>(is(move, Verb::kIncomeCard));
  gain_coins(state.farm(), 1 - card);
  const int choices = --state.income_choices();
  if (c.draws_income_first) {
    state.later_choices() = choices;
    return deal_cards(c, state, Prompt::kIncomeCard, card);
  }
  state.chosen_cards() += card;
  if (choices == 0) take_income(c, state, std::exchange(state.chosen_cards(), 0));
}

void end_income(const Components& c, State& state) {
  if (state.later_choices() != 0)
    return offer_income(state, std::exchange(state.later_choices(), 0));
  const int seat = next_seat(c, state.actor);
  if (seat != state.first) return start_income(c, state, seat);
  if (state.round + 1 < kRounds) prepare_next_round(c, state);
  state.turn = state.actor = state.first;
  await(state, Prompt::kFloodValue);
}

void high_tide(const Components& c, State& state) {
  const auto [fewest, most] = std::ranges::minmax(std::span(state.steps).first(c.players));
  const bool holds = dike_holds(c, state);
  for (int seat = 0; seat < c.players; ++seat) {
    const int points = dike_points(state, seat);
    if (holds) {
      gain_coins(state.farms[seat], points - fewest / 2);
    } else {
      state.breaches[seat] = std::min(state.breaches[seat] + most / 2 - points, kMaxCount);
    }
  }
  state.held |= int{holds} << (state.round / 2);
  state.value = std::clamp(state.value + (holds ? 1 : -1), 0, c.values - 1);
}

}  // namespace lowlands::tiefland
