// An account of a move or a chance outcome, and of what follows from it, for those who watch.
//
// The rules play the move on a copy, and what is told is the difference that they made.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {
namespace {

using Clauses = std::vector<std::string>;

// "2 coins", or nothing for an amount below 1.
std::string some(int amount, std::string_view noun) {
  if (amount <= 0) return {};
  return noun == "sheep" || noun == "VP" ? cat(amount, ' ', noun) : counted(amount, noun);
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

// How far one seat's public counts rose between two states.
struct Rise {
  Rise(const State& before, const State& after, int seat)
      : coins(after.farms[seat].coins - before.farms[seat].coins),
        sheep(after.farms[seat].sheep - before.farms[seat].sheep),
        tokens(after.farms[seat].farmer_tokens - before.farms[seat].farmer_tokens),
        steps(after.steps[seat] - before.steps[seat]),
        breaches(after.breaches[seat] - before.breaches[seat]) {}

  int coins, sheep, tokens, steps, breaches;
};

void tell_flood(const Components& c, const State& before, const State& after, Clauses& told) {
  if (before.sea > 1)
    return told.push_back(cat("seat ", after.first, " starts round ", after.round + 1));
  const std::string shares = by_seat(c, [&](int seat) {
    const Rise gains(before, after, seat);
    return prefixed("gets ",
                    listed({some(gains.coins, "coin"), some(gains.breaches, "breach token")}));
  });
  told.push_back(cat("at high tide the dike of width ", c.dike_width[before.segments],
                     after.held != before.held ? " holds" : " breaks", prefixed(": ", shares)));
  if (after.value == before.value) return;
  told.push_back(cat("a sheep is now worth ", c.sheep_value[after.value], " and a dike point ",
                     c.dike_value[after.value]));
}

// The tiles' effects lead from `before` to `between`, and the last dike check on to `after`.
std::string surge_text(const Components& c, const State& before, const State& between,
                       const State& after) {
  const std::string fates = by_seat(c, [&](int seat) {
    const Rise gains(before, between, seat);
    const Rise lost(after, between, seat);
    const int spared = lost.sheep + lost.coins == 0 ? before.breaches[seat] : 0;
    return listed(
        {prefixed("gains ", listed({some(after.surge_vp(seat), "VP"), some(gains.coins, "coin"),
                                    some(gains.sheep, "sheep"), some(gains.steps, "dike step")})),
         prefixed("loses ", listed({some(-after.surge_vp(seat), "VP"), some(lost.sheep, "sheep"),
                                    some(lost.coins, "coin")})),
         prefixed("discards ", some(spared, "breach token"))});
  });
  return cat("the storm surge ends the game", prefixed(": ", fates));
}

// The public gains between two states, less a reward of the actor's that has been named already.
std::string gains_text(const Components& c, const State& before, const State& after,
                       const Effect& named = {}) {
  return by_seat(c, [&](int seat) {
    const Rise gains(before, after, seat);
    const auto said = [&](EffectKind kind) {
      return seat == before.actor && named.kind == kind ? named.amount : 0;
    };
    return prefixed(
        "gains ", listed({some(gains.steps, "dike step"),
                          some(gains.coins - said(EffectKind::kGainCoins), "coin"),
                          some(gains.sheep - said(EffectKind::kGainSheep), "sheep"),
                          some(gains.tokens - said(EffectKind::kFarmerToken), "farmer +2 token")}));
  });
}

// What the work brings beyond the move's own words: segments, steps, and rewards.
void tell_work(const Components& c, const State& before, const State& after, Move move,
               Clauses& told) {
  if (after.segments != before.segments) {
    told.push_back(
        cat("a segment is finished, and the dike is ", c.dike_width[after.segments], " wide"));
  }
  if (before.prompt == Prompt::kTrade) return;
  const Effect named = is(move, Verb::kReward) && !before.offers_follow_up()
                           ? reached_token(c, before).items[subject_in(Verb::kReward, move)]
                           : Effect{};
  told.push_back(gains_text(c, before, after, named));
}

void tell_upkeep(const Components& c, const State& before, const State& after, Move move,
                 Clauses& told) {
  const auto lambs = [&](int seat) {
    return prefixed("gains ", some(Rise(before, after, seat).sheep, "sheep"));
  };
  const auto wages = [&](int seat) {
    const int said = static_cast<int>(is(move, Verb::kIncomeCoin) && seat == before.actor);
    return prefixed("gains ", some(Rise(before, after, seat).coins - said, "coin"));
  };
  told.push_back(prefixed("breeding: ", by_seat(c, lambs)));
  told.push_back(prefixed("income: ", by_seat(c, wages)));
}

// Plays on from a pause, and tells what that brings.
void tell_pause(const Components& c, State& state, Move move, Clauses& told) {
  const State paused = state;
  resume(c, state);
  if (paused.prompt == Prompt::kBreeding) return tell_upkeep(c, paused, state, move, told);
  if (paused.prompt == Prompt::kSurgeEffects) {
    const State between = state;
    resume(c, state);
    return told.push_back(surge_text(c, paused, between, state));
  }
  const std::string gains = gains_text(c, paused, state);
  if (paused.prompt == Prompt::kNamedCards) {
    told.push_back(cat("seat ", paused.actor, " takes ", cards_text(paused.pending)));
    return told.push_back(gains);
  }
  const int tile = c.gains[next_gain(c, paused)].tile;
  if (!works(paused, tile, next_effect(c, paused))) return told.push_back(gains);
  told.push_back(cat("the ", fold(c.tile_names[tile]), " takes effect", prefixed(": ", gains)));
}

// A card that goes into a hand is named if the seat's view of that hand shows it.
std::string card_text(const Game& game, const State& before, const State& after, Move move,
                      int seat) {
  const std::string card = cards_text(Cards::of(subject_in(Verb::kCard, move)));
  if (before.prompt == Prompt::kMarketCard) return cat("the market turns over ", card);
  if (before.prompt > Prompt::kMarketCard) return cat(card, " goes to the display");
  const bool sees = game.view(after, seat).known.farms[before.actor].hand.kinds() != 0;
  return cat("seat ", before.actor, " gets ", sees ? card : "a card");
}

std::string event_text(const Game& game, const State& before, const State& after, Move move,
                       int seat) {
  const Components& c = game.components();
  const auto [verb, subject] = kMeanings<Verb>[move];
  switch (verb) {
    case Verb::kCard: return card_text(game, before, after, move, seat);
    case Verb::kTile: return cat("the stack turns up the ", fold(c.tile_names[subject]));
    case Verb::kFloodBack:
      return cat("a ", kBackNames[subject], " flood card ",
                 after.sea > before.sea ? "is laid at sea" : "lies on top of the deck");
    case Verb::kFlood: return cat("the flood rises by ", subject + 1, " to ", after.flood);
    case Verb::kMarker: return cat("the marker of seat ", subject + 1, " lies next in the stack");
    case Verb::kFarmyard:
      return cat("seat ", before.actor, " gets the farmyard ", c.farmyard_names[subject]);
    case Verb::kToken:
      return cat("the progress token ", quote(fold(c.token_names[subject])),
                 " goes on the dike track");
    default: break;
  }
  const Deed deed = deed_of(c, before, move);
  return cat("seat ", before.actor, ' ', deed.indicative, ' ', deed.rest);
}

}  // namespace

// All but the event itself is public. Cards are told one by one, as they are drawn.
std::string Game::narrate(const State& state, Move move, int seat) const {
  State after = state;
  (move < kNumMoves ? play_move : play_outcome)(c_, after, move);
  Clauses told{event_text(*this, state, after, move, seat)};
  if (phase_of_prompt(state) == Phase::kWork) tell_work(c_, state, after, move, told);
  if (state.prompt == Prompt::kIncome || state.prompt == Prompt::kIncomeCard)
    tell_upkeep(c_, state, after, move, told);
  if (state.prompt == Prompt::kFloodValue) tell_flood(c_, state, after, told);
  while (is_pause(after.prompt)) tell_pause(c_, after, move, told);
  if (state.flood_top() != after.flood_top() && state.flood_top() != kUnseenBack) {
    told.push_back(cat("the ", kBackNames[state.flood_top()],
                       " flood card on top of the deck is laid at sea"));
  }
  std::erase(told, "");
  return join(told, "; ");
}

}  // namespace lowlands::tiefland
