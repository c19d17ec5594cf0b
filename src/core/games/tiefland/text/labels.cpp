// A move in plain words, for the seat that chooses it.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {
namespace {

std::string placement_text(const Components& c, const State& state, Move move) {
  const auto [action, farmer, token] = Placement::of(move);
  const int fee = stacking_fee(state.farm(), action);
  return cat("place farmer ", c.farmers[farmer], token ? " with a +2 token" : "", " on ",
             kActionNames[action], " for ",
             counted(action_points(c, state.farm(), move), "action point"),
             fee > 0 ? cat(", paying ", counted(fee, "coin")) : "");
}

std::string tile_text(const Components& c, int index) {
  const Tile& tile = c.tiles[index];
  return cat("build the ", fold(c.tile_names[index]), " (level ", tile.level, ", ",
             cards_text(tile.cost), ", ", tile.vp, " VP)");
}

std::string trade_text(const Components& c, const State& state, Move move) {
  const auto [sells, row, sheep] = Trade::of(move);
  const int price = sells ? selling_price(c, state) : buying_price(c, state);
  return cat(sells ? "sell " : "buy ", sheep, sells ? " sheep to row " : " sheep from row ",
             row + 1, " for ", counted(sheep * price, "coin"));
}

std::string payment_text(const State& state, Move move) {
  const Farm& farm = state.farm();
  if (move >= id::kSubstitute) {
    const auto [paid, owed] = Substitution::of(move);
    return cat("pay 2 ", kResourceNames[paid], " in place of 1 ", kResourceNames[owed]);
  }
  if (move >= id::kWaive) {
    return cat("let a laborer take 1 ", kResourceNames[move - id::kWaive], " off the cost");
  }
  if (state.step == Step::kPay) return cat("pay ", cards_text(plain_payment(farm, state.pending)));
  const Cards cost = move == id::kPay ? Cards{} : Cards::of(move - id::kPayIn, fences_due(state));
  return cat("pay ", cards_text(plain_payment(farm, cost)), " for ",
             counted(new_fences(state), "new fence"));
}

std::string done_text(const State& state) {
  switch (state.step) {
    case Step::kFence:
    case Step::kFreeFence: return "place no more fences";
    case Step::kDraw: return "take no more cards";
    case Step::kLaborer: return "leave the laborers where they are";
    case Step::kSellSheep: return "sell no sheep to the supply";
    case Step::kBuySheep: return "buy no sheep from the supply";
    default: return state.contributed == 0 ? "contribute nothing" : "contribute no more";
  }
}

}  // namespace

std::string move_text(const Components& c, const State& state, Move move) {
  if (move < id::kPass) return placement_text(c, state, move);
  if (move == id::kPass) return "set a farmer aside, as none can be placed";
  if (move < id::kBuildNothing) return tile_text(c, move - id::kBuild);
  if (move == id::kBuildNothing) return "build no feature";
  if (move < id::kBuy) {
    return cat("lay the ", fold(c.tile_names[state.tile]), " on ", space_name(move - id::kSite));
  }
  if (move < id::kAsk) return trade_text(c, state, move);
  if (move < id::kAskMarket) return cat("ask seat ", asked_seat(c, state, move), " for help");
  if (move == id::kAskMarket) return "pay 1 coin to ask the market for help";
  if (move < id::kIncomeCard) {
    return cat("choose to ", effect_text(reached_token(c, state).items[move - id::kReward]));
  }
  if (move < id::kDiscard)
    return cat("take a ", move == id::kIncomeCard ? "card" : "coin", " as income");
  if (move < id::kLift) return cat("discard 1 ", kResourceNames[move - id::kDiscard]);
  if (move < id::kPayIn) return cat("lift the fence at ", gap_name(move - id::kLift));
  if (move < id::kContribute) return payment_text(state, move);
  if (move < id::kLaborer) {
    const auto [resource, count] = Contribution::of(move);
    return cat("contribute ", count, ' ', kResourceNames[resource], " to the dike");
  }
  if (move < id::kSellToSupply) {
    const auto [from, to] = Assignment::of(move);
    if (from == to) return cat("assign a laborer to ", kActionNames[to]);
    return cat("move a laborer from ", kActionNames[from], " to ", kActionNames[to]);
  }
  if (move < id::kDone) {
    return cat(move == id::kSellToSupply ? "sell a sheep to" : "buy a sheep from",
               " the supply for ", counted(supply_price(c, state), "coin"));
  }
  if (move == id::kDone) return done_text(state);
  if (move < id::kDraw)
    return cat("take 1 ", kResourceNames[move - id::kTake], " from the display");
  if (move < id::kFence)
    return cat("draw ", counted(move - id::kDraw + 1, "card"), " from the deck");
  return cat("place a fence at ", gap_name(move - id::kFence));
}

std::string Game::label(const View& view, Move move) const {
  return move_text(c_, view.known, move);
}

}  // namespace lowlands::tiefland
