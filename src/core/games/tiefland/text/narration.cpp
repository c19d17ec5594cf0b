// An account of a move or a chance outcome, and of what follows from it, for those who watch.
//
// The rules play the move on a copy, and what is told is the difference that they made.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {
namespace {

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
  std::vector<std::string> parts;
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

// The same for all seats, as data: a list of those whose counts changed, with the changes.
Value rises(const Components& c, const State& before, const State& after) {
  Value seats = Value::list();
  for (int seat = 0; seat < c.players; ++seat) {
    const Rise rise(before, after, seat);
    Value own = Value::table({{"seat", seat}});
    for (const auto& [name, amount] :
         {std::pair{"coins", rise.coins},
          {"sheep", rise.sheep},
          {"farmer_tokens", rise.tokens},
          {"dike_steps", rise.steps},
          {"breach_tokens", rise.breaches},
          {"surge_vp", after.surge_vp(seat) - before.surge_vp(seat)}}) {
      if (amount != 0) own.set(name, amount);
    }
    if (own.keys().size() > 1) seats.push(std::move(own));
  }
  return Value::table({{"changes", seats}});
}

void tell_flood(const Components& c, const State& before, const State& after, Story& story) {
  if (before.sea > 1) {
    return story.add("round", after.first, Value::table({{"round", after.round + 1}}),
                     cat("seat ", after.first, " starts round ", after.round + 1));
  }
  const std::string shares = by_seat(c, [&](int seat) {
    const Rise gains(before, after, seat);
    return prefixed("gets ",
                    listed({some(gains.coins, "coin"), some(gains.breaches, "breach token")}));
  });
  const int width = c.dike_width[before.segments];
  const bool holds = after.held != before.held;
  story.add("high_tide", kNone, rises(c, before, after).set("width", width).set("holds", holds),
            cat("at high tide the dike of width ", width, holds ? " holds" : " breaks",
                prefixed(": ", shares)));
  if (after.value == before.value) return;
  const int sheep = c.sheep_value[after.value];
  const int dike = c.dike_value[after.value];
  story.add("values", kNone, Value::table({{"sheep", sheep}, {"dike", dike}}),
            cat("a sheep is now worth ", sheep, " and a dike point ", dike));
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
               Story& story) {
  if (after.segments != before.segments) {
    const int width = c.dike_width[after.segments];
    story.add("segment", kNone, Value::table({{"width", width}}),
              cat("a segment is finished, and the dike is ", width, " wide"));
  }
  if (before.prompt == Prompt::kTrade) return;
  const Effect named = is(move, Verb::kReward) && !before.offers_follow_up()
                           ? reached_token(c, before).items[subject_in(Verb::kReward, move)]
                           : Effect{};
  story.add("gains", kNone, rises(c, before, after), gains_text(c, before, after, named));
}

void tell_upkeep(const Components& c, const State& before, const State& after, Move move,
                 Story& story) {
  const auto lambs = [&](int seat) {
    return prefixed("gains ", some(Rise(before, after, seat).sheep, "sheep"));
  };
  const auto wages = [&](int seat) {
    const int said = static_cast<int>(is(move, Verb::kIncomeCoin) && seat == before.actor);
    return prefixed("gains ", some(Rise(before, after, seat).coins - said, "coin"));
  };
  State bred = before;
  for (int seat = 0; seat < c.players; ++seat) bred.farms[seat].sheep = after.farms[seat].sheep;
  story.add("breeding", kNone, rises(c, before, bred), prefixed("breeding: ", by_seat(c, lambs)));
  story.add("income", kNone, rises(c, bred, after), prefixed("income: ", by_seat(c, wages)));
}

// Plays on from a pause, and tells what that brings.
void tell_pause(const Components& c, State& state, Move move, Story& story) {
  const State paused = state;
  resume(c, state);
  if (paused.prompt == Prompt::kBreeding) return tell_upkeep(c, paused, state, move, story);
  if (paused.prompt == Prompt::kSurgeEffects) {
    const State between = state;
    resume(c, state);
    return story.add("storm_surge", kNone, rises(c, paused, state),
                     surge_text(c, paused, between, state));
  }
  const std::string gains = gains_text(c, paused, state);
  if (paused.prompt == Prompt::kNamedCards) {
    story.add("cards", paused.actor, write_cards(paused.pending),
              cat("seat ", paused.actor, " takes ", cards_text(paused.pending)));
  } else if (const int tile = c.gains[next_gain(c, paused)].tile;
             works(paused, tile, next_effect(c, paused))) {
    return story.add("tile_effect", paused.actor,
                     rises(c, paused, state).set("tile", c.tile_names[tile]),
                     cat("the ", fold(c.tile_names[tile]), " takes effect", prefixed(": ", gains)));
  }
  story.add("gains", kNone, rises(c, paused, state), gains);
}

std::string card_text(const State& before, Move move, bool is_unseen) {
  const std::string card = cards_text(Cards::of(subject_in(Verb::kCard, move)));
  if (before.prompt == Prompt::kMarketCard) return cat("the market turns over ", card);
  if (before.prompt > Prompt::kMarketCard) return cat(card, " goes to the display");
  return cat("seat ", before.actor, " gets ", is_unseen ? "a card" : card);
}

std::string step_text(const Components& c, const State& before, const State& after, Move move,
                      bool is_unseen) {
  const auto [verb, subject] = kMeanings<Verb>[move];
  switch (verb) {
    case Verb::kCard: return card_text(before, move, is_unseen);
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

// All but the step itself is public. Cards are told one by one, as they are drawn.
void Game::narrate(const State& state, Move move, int seat, Story& story) const {
  State after = state;
  (move < kNumMoves ? play_move : play_outcome)(c_, after, move);
  const bool hides = seat != kAllSeeing && is_unseen({state, seat});
  auto& step = story.step();
  step.text = step_text(c_, state, after, move, hides);
  if (hides) step.arguments = Value::table({{"resource", Value()}});
  if (is(move, Verb::kFarmyard) || (is(move, Verb::kCard) && state.prompt < Prompt::kMarketCard))
    step.seat = state.actor;
  if (phase_of_prompt(state) == Phase::kWork) tell_work(c_, state, after, move, story);
  if (state.prompt == Prompt::kIncome || state.prompt == Prompt::kIncomeCard)
    tell_upkeep(c_, state, after, move, story);
  if (state.prompt == Prompt::kFloodValue) tell_flood(c_, state, after, story);
  while (is_pause(after.prompt)) tell_pause(c_, after, move, story);
  if (state.flood_top() != after.flood_top() && state.flood_top() != kUnseenBack) {
    const std::string_view back = kBackNames[state.flood_top()];
    story.add("sea", kNone, Value::table({{"back", back}}),
              cat("the ", back, " flood card on top of the deck is laid at sea"));
  }
}

}  // namespace lowlands::tiefland
