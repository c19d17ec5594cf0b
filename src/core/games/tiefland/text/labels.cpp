// A move in plain words, for the seat that chooses it.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {
namespace {

// What the move `reward` takes from a progress token.
std::string effect_text(const Effect& effect) {
  switch (effect.kind) {
    case EffectKind::kGainCoins: return cat("gain ", counted(effect.amount, "coin"));
    case EffectKind::kDrawCards: return cat("draw ", counted(effect.amount, "card"));
    case EffectKind::kGainResource:
      return cat("take ", cards_text(Cards::of(effect.subject, effect.amount)));
    case EffectKind::kGainSheep: return cat("gain ", effect.amount, " sheep");
    case EffectKind::kFreeFences: return cat("place ", counted(effect.amount, "free fence"));
    case EffectKind::kLaborer: return "assign or move a laborer";
    default: return "gain a farmer +2 token";
  }
}

std::string placement_text(const Components& c, const State& state, Move move) {
  const auto [action, farmer, token] = Placement::of(move);
  const int fee = stacking_fee(state.farm(), action);
  return cat("farmer ", c.farmers[farmer], token ? " with a +2 token" : "", " on ",
             kActionNames[action], " for ",
             counted(action_points(c, state.farm(), move), "action point"),
             fee > 0 ? cat(", paying ", counted(fee, "coin")) : "");
}

std::string tile_text(const Components& c, int index) {
  const Tile& tile = c.tiles[index];
  return cat("the ", fold(c.tile_names[index]), " (level ", tile.level, ", ",
             cards_text(tile.cost, tile.coins), ", ", tile.vp, " VP)");
}

std::string trade_text(const Components& c, const State& state, Move move) {
  const auto [sells, row, sheep] = Trade::of(move);
  const int price = sells ? selling_price(c, state) : buying_price(c, state);
  return cat(sheep, sells ? " sheep to row " : " sheep from row ", row + 1, " for ",
             counted(sheep * price, "coin"));
}

std::string payment_text(const State& state, Move move) {
  if (is(move, Verb::kSubstitute)) {
    const auto [paid, owed] = Substitution::of(move);
    return cat("2 ", kResourceNames[paid], " in place of 1 ", kResourceNames[owed]);
  }
  if (state.prompt == Prompt::kPay) return cards_text(plain_payment(state.farm(), state.pending));
  const Cards cost =
      is(move, Verb::kPay) ? Cards{} : Cards::of(subject_in(Verb::kPayIn, move), fences_due(state));
  return cat(cards_text(plain_payment(state.farm(), cost)), " for ",
             counted(new_fences(state), "new fence"));
}

Deed follow_up_deed(const Components& c, const State& state, bool takes) {
  const std::string action = cat("the ", kActionNames[next_effect(c, state).subject],
                                 " action of the ", fold(c.tile_names[state.tile]));
  if (!takes) return {"decline", "declines", action};
  return {"take", "takes",
          cat(action, " for ", counted(follow_up_points(c, state), "action point"))};
}

Deed done_deed(const State& state) {
  switch (state.prompt) {
    case Prompt::kFence:
    case Prompt::kFreeFence: return {"place", "places", "no more fences"};
    case Prompt::kDraw: return {"take", "takes", "no more cards"};
    case Prompt::kLaborer: return {"leave", "leaves", "the laborers where they are"};
    case Prompt::kSellSheep: return {"sell", "sells", "no sheep to the supply"};
    case Prompt::kBuySheep: return {"buy", "buys", "no sheep from the supply"};
    default: return {"contribute", "contributes", state.contributed == 0 ? "nothing" : "no more"};
  }
}

}  // namespace

Deed deed_of(const Components& c, const State& state, Move move) {
  const auto [verb, subject] = kMeanings<Verb>[move];
  const std::string card = cards_text(Cards::of(subject % kResources));
  const auto price = [&] { return counted(supply_price(c, state), "coin"); };
  switch (verb) {
    case Verb::kFarmer: return {"place", "places", placement_text(c, state, move)};
    case Verb::kPass: return {"set", "sets", "a farmer aside, as none can be placed"};
    case Verb::kBuild: return {"build", "builds", tile_text(c, subject)};
    case Verb::kBuildNothing: return {"build", "builds", "no feature"};
    case Verb::kSite:
      return {"lay", "lays",
              cat("the ", fold(c.tile_names[state.tile]), " on ", kSpaceNames[subject])};
    case Verb::kBuy: return {"buy", "buys", trade_text(c, state, move)};
    case Verb::kSell: return {"sell", "sells", trade_text(c, state, move)};
    case Verb::kAsk: return {"ask", "asks", cat("seat ", asked_seat(c, state, move), " for help")};
    case Verb::kAskMarket: return {"pay", "pays", "1 coin to ask the market for help"};
    case Verb::kReward:
      if (state.offers_follow_up()) return follow_up_deed(c, state, subject == 0);
      return {"choose", "chooses", cat("to ", effect_text(reached_token(c, state).items[subject]))};
    case Verb::kIncomeCard: return {"take", "takes", "a card as income"};
    case Verb::kIncomeCoin: return {"take", "takes", "a coin as income"};
    case Verb::kDiscard: return {"discard", "discards", card};
    case Verb::kLift: return {"lift", "lifts", cat("the fence at ", gap_name(subject))};
    case Verb::kPayIn:
    case Verb::kPay:
    case Verb::kSubstitute: return {"pay", "pays", payment_text(state, move)};
    case Verb::kWaive: return {"let", "lets", cat("a laborer take ", card, " off the cost")};
    case Verb::kContribute:
      return {"contribute", "contributes",
              cards_text(Contribution::of(move).cards()) + " to the dike"};
    case Verb::kLaborer: {
      const auto [from, to] = Assignment::of(move);
      if (from == to) return {"assign", "assigns", cat("a laborer to ", kActionNames[to])};
      return {"move", "moves",
              cat("a laborer from ", kActionNames[from], " to ", kActionNames[to])};
    }
    case Verb::kSellToSupply: return {"sell", "sells", "a sheep to the supply for " + price()};
    case Verb::kBuyFromSupply: return {"buy", "buys", "a sheep from the supply for " + price()};
    case Verb::kTake: return {"take", "takes", card + " from the display"};
    case Verb::kDraw: return {"draw", "draws", counted(subject + 1, "card") + " from the deck"};
    case Verb::kFence: return {"place", "places", cat("a fence at ", gap_name(subject))};
    default: return done_deed(state);
  }
}

std::string Game::label(const View& view, Move move) const {
  const Deed deed = deed_of(c_, view.known, move);
  return cat(deed.imperative, ' ', deed.rest);
}

}  // namespace lowlands::tiefland
