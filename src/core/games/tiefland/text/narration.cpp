// An account of a move or a chance outcome, and of what follows from it, for those who watch.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {
namespace {

std::string card_text(const State& state, int resource, int seat) {
  const std::string_view name = kResourceNames[resource];
  if (state.step == Step::kMarketCard) return cat("the market turns over 1 ", name);
  if (state.step > Step::kMarketCard) return cat("1 ", name, " goes to the display");
  const bool sees = seat == kAllSeeing || seat == state.actor;
  return cat("seat ", state.actor, " gets ", sees ? cat("1 ", name) : "a card");
}

using Clauses = std::vector<std::string>;

// "2 coins", or nothing for an amount below 1.
std::string some(int amount, std::string_view noun) {
  if (amount <= 0) return {};
  return noun == "sheep" || noun == "VP" ? cat(amount, ' ', noun) : counted(amount, noun);
}

// "a, b and c", of the parts that are not empty.
std::string listed(Clauses parts) {
  std::erase(parts, "");
  if (parts.size() < 2) return parts.empty() ? "" : parts[0];
  const std::string last = parts.back();
  parts.pop_back();
  return cat(join(parts, ", "), " and ", last);
}

std::string prefixed(std::string_view prefix, const std::string& text) {
  return text.empty() ? "" : cat(prefix, text);
}

// "seat 0 gains 2 coins, seat 2 gains 1 coin", of the seats of which there is something to say.
std::string by_seat(const Components& c, auto&& predicate) {
  Clauses parts;
  for (int seat = 0; seat < c.players; ++seat) {
    const std::string text = predicate(seat);
    if (!text.empty()) parts.push_back(cat("seat ", seat, ' ', text));
  }
  return join(parts, ", ");
}

void tell_high_tide(const Components& c, const State& before, const State& after, Clauses& told) {
  const std::string shares = by_seat(c, [&](int seat) {
    const int coins = after.farms[seat].coins - before.farms[seat].coins;
    const int tokens = after.breaches[seat] - before.breaches[seat];
    return prefixed("gets ", listed({some(coins, "coin"), some(tokens, "breach token")}));
  });
  told.push_back(cat("at high tide the dike of width ", c.dike_width[before.segments],
                     dike_holds(c, before) ? " holds" : " breaks", prefixed(": ", shares)));
  if (after.value == before.value) return;
  told.push_back(cat("a sheep is now worth ", c.sheep_value[after.value], " and a dike point ",
                     c.dike_value[after.value]));
}

std::string surge_text(const Components& c, const State& before, const State& after) {
  const std::string fates = by_seat(c, [&](int seat) {
    const Farm& farm = before.farms[seat];
    const SurgeGains gains = surge_gains(c, before, seat);
    const int lost = std::min(farm.sheep + gains.sheep, kMaxCount) - after.farms[seat].sheep;
    const int paid = farm.coins - after.farms[seat].coins;
    const int spared = lost + paid == 0 ? before.breaches[seat] : 0;
    return listed({prefixed("gains ", listed({some(gains.vp, "VP"), some(gains.sheep, "sheep"),
                                              some(gains.steps, "dike step")})),
                   prefixed("loses ", listed({some(lost, "sheep"), some(paid, "coin")})),
                   prefixed("discards ", some(spared, "breach token"))});
  });
  return cat("the storm surge ends the game", prefixed(": ", fates));
}

std::string flood_text(const Game& game, const State& state, Move move) {
  const Components& c = game.components();
  State after = state;
  game.resolve(after, move);
  Clauses told{cat("the flood rises by ", move - id::kFlood + 1, " to ", after.flood)};
  if (state.sea > 1) {
    told.push_back(cat("seat ", after.first, " starts round ", after.round + 1));
  } else {
    // The last card brings the high tide and the storm surge at once. They are told apart.
    State risen = state;
    risen.flood = after.flood;
    State ebbed = risen;
    high_tide(c, ebbed);
    tell_high_tide(c, risen, ebbed, told);
    if (after.step == Step::kOver) told.push_back(surge_text(c, ebbed, after));
  }
  return join(told, "; ");
}

State successor(const Game& game, State state, Move move) {
  if (move < Game::kNumMoves) {
    game.apply(state, move);
  } else {
    game.resolve(state, move);
  }
  return state;
}

// The farms and the dike after the move alone, without the breeding and income that it sets off.
State before_upkeep(const Game& game, State state, Move move) {
  const Components& c = game.components();
  if (phase_of(state) == Phase::kWork) {
    // While the next seat has a farmer, the work phase goes on.
    state.farms[next_seat(c, state.turn)].free_farmers |= 1;
    return successor(game, state, move);
  }
  Farm& farm = state.farm();
  if (move == id::kSellToSupply || move == id::kBuyFromSupply) {
    const int sold = move == id::kSellToSupply ? 1 : -1;
    gain_coins(farm, sold * supply_price(c, state));
    farm.sheep -= sold;
  }
  if (move == id::kIncomeCoin) gain_coins(farm, 1);
  return state;
}

// What the work brings beyond the move's own words: segments, steps, and rewards.
void tell_work(const Components& c, State before, const State& after, Move move, Clauses& told) {
  if (after.segments != before.segments) {
    told.push_back(
        cat("a segment is finished, and the dike is ", c.dike_width[after.segments], " wide"));
  }
  if (before.step == Step::kTrade) return;
  if (before.step == Step::kReward) {
    const Effect& reward = reached_token(c, before).items[move - id::kReward];
    if (reward.kind == EffectKind::kGainCoins) gain_coins(before.farm(), reward.amount);
    if (reward.kind == EffectKind::kGainSheep) gain_sheep(before.farm(), reward.amount);
    if (reward.kind == EffectKind::kFarmerToken) ++before.farm().farmer_tokens;
  }
  told.push_back(by_seat(c, [&](int seat) {
    const Farm& had = before.farms[seat];
    const Farm& has = after.farms[seat];
    return prefixed(
        "gains ", listed({some(after.steps[seat] - before.steps[seat], "dike step"),
                          some(has.coins - had.coins, "coin"), some(has.sheep - had.sheep, "sheep"),
                          some(has.farmer_tokens - had.farmer_tokens, "farmer +2 token")}));
  }));
}

void tell_upkeep(const Components& c, const State& before, const State& after, Clauses& told) {
  const auto lambs = [&](int seat) {
    return prefixed("gains ", some(after.farms[seat].sheep - before.farms[seat].sheep, "sheep"));
  };
  const auto wages = [&](int seat) {
    return prefixed("gains ", some(after.farms[seat].coins - before.farms[seat].coins, "coin"));
  };
  told.push_back(prefixed("breeding: ", by_seat(c, lambs)));
  told.push_back(prefixed("income: ", by_seat(c, wages)));
}

// All that it tells is public. Cards are told one by one, as they are drawn.
std::string consequences(const Game& game, const State& state, Move move) {
  const Phase phase = phase_of(state);
  if (state.step == Step::kFloodValue || (phase != Phase::kWork && phase != Phase::kUpkeep)) {
    return {};
  }
  const State between = before_upkeep(game, state, move);
  Clauses told;
  if (phase == Phase::kWork) tell_work(game.components(), state, between, move, told);
  tell_upkeep(game.components(), between, successor(game, state, move), told);
  std::erase(told, "");
  return prefixed("; ", join(told, "; "));
}

std::string outcome_text(const Game& game, const State& state, Move move, int seat) {
  const Components& c = game.components();
  if (move < id::kTile) return card_text(state, move - id::kCard, seat);
  if (move < id::kFloodBack)
    return cat("the ", fold(c.tile_names[move - id::kTile]), " is turned up");
  if (move < id::kFlood)
    return cat("a ", kBackNames[move - id::kFloodBack], " flood card is laid at sea");
  if (move < id::kMarker) return flood_text(game, state, move);
  if (move < id::kFarmyard) {
    return cat("the marker of seat ", move - id::kMarker + 1, " lies next in the stack");
  }
  if (move < id::kToken) {
    return cat("seat ", state.actor, " gets the farmyard ", c.farmyard_names[move - id::kFarmyard]);
  }
  return cat("the progress token ", quote(fold(c.token_names[move - id::kToken])),
             " goes on the dike track");
}

}  // namespace

std::string Game::narrate(const State& state, Move move, int seat) const {
  const std::string sequel = consequences(*this, state, move);
  if (move >= kNumMoves) return outcome_text(*this, state, move, seat) + sequel;
  std::string text = move_text(c_, state, move);
  return cat("seat ", state.actor, ' ', text.insert(text.find(' '), "s"), sequel);
}

}  // namespace lowlands::tiefland
