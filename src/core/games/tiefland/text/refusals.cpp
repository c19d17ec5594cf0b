// Why a move is not legal, from what the mover knows.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {
namespace {

constexpr Words<static_cast<int>(Step::kDrawCard)> kTasks{"place a farmer",
                                                          "choose a tile to build",
                                                          "choose a feature to build, or nothing",
                                                          "pay the cost",
                                                          "choose the tile's site",
                                                          "contribute to the dike",
                                                          "contribute to the dike, or be done",
                                                          "help with the dike, or be done",
                                                          "ask for help",
                                                          "place a fence, or be done",
                                                          "lift a fence or pay for the new ones",
                                                          "place a free fence, or be done",
                                                          "buy or sell sheep",
                                                          "take or draw cards",
                                                          "assign or move a laborer, or be done",
                                                          "choose the progress token's reward",
                                                          "sell a sheep to the supply, or be done",
                                                          "buy a sheep from the supply, or be done",
                                                          "choose a card or a coin as income",
                                                          "discard down to the hand limit"};

constexpr bool within(Move move, Move first, Move end) { return move >= first && move < end; }

std::string refuse_placement(const Components& c, const State& state, Move move) {
  if (move == id::kPass) return "a player passes only when no farmer can be placed";
  const Farm& farm = state.farm();
  const auto [action, farmer, token] = Placement::of(move);
  if (!has_bit(farm.free_farmers, farmer)) return "that farmer has been used this round";
  if (token && farm.farmer_tokens == 0) return "the player has no farmer +2 token";
  if (stacking_fee(farm, action) > farm.coins) {
    return cat("the player cannot pay the stacking fee of ",
               counted(stacking_fee(farm, action), "coin"));
  }
  switch (action) {
    case kBuild: return "no face-up tile can be built with these points, cards and spaces";
    case kDike:
      return dike_is_finished(c, state) ? "the dike is finished"
                                        : "the hand holds nothing that the construction yard takes";
    case kFences:
      return "these points and cards cannot change the fences and keep the sheep housed";
    default: return "no sheep can be bought or sold";
  }
}

std::string refuse_tile(const Components& c, const State& state, int index) {
  if (state.tiles[index] != kFaceUp) return "that tile is not face up";
  const Tile& tile = c.tiles[index];
  const Farm& farm = state.farm();
  if (state.step == Step::kFeature && tile.is_building()) return "only a feature may be built now";
  const int level = state.step == Step::kFeature ? state.count : state.points;
  if (tile.level > level) return cat("its level is ", tile.level, ", and the limit is ", level);
  if (tile.is_building() && popcount(farm.buildings) == kMaxBuildings) {
    return "the farm has its four buildings";
  }
  if (tile.stack == kStormStack && farm.perks.has(Perks::kStormBuilding)) {
    return "the farm has its storm surge building";
  }
  if (!has_bit(placeable_tiles(c, state), index)) return "the farm has no space for it";
  return cat("the hand cannot pay ", cards_text(tile.cost));
}

std::string refuse_site(const Components& c, const State& state, int space) {
  const Terrain terrain = c.tiles[state.tile].terrain;
  if (has_bit(state.farm().tiled, space)) return "that space has a tile";
  if (!has_bit(c.terrain[state.farm().farmyard][terrain], space)) {
    return cat("the tile needs a space that shows ", kTerrainNames[terrain]);
  }
  return "the sheep need that space";
}

std::string refuse_payment(const State& state, Move move) {
  const std::string cost = cards_text(state.pending);
  if (within(move, id::kWaive, id::kSubstitute)) {
    if (state.count == 0) return "no laborer is left to take a resource off the cost";
    if (state.pending[move - id::kWaive] == 0) return cat("the cost is ", cost);
  } else if (state.count != 0) {
    return "a laborer must first waive a resource";
  } else if (move == id::kPay) {
    return cat("the hand needs pairs to pay ", cost);
  } else {
    const auto [paid, owed] = Substitution::of(move);
    if (state.pending[owed] == 0) return cat("the cost is ", cost);
    if (state.farm().hand[paid] < 2) return cat("the hand has no pair of ", kResourceNames[paid]);
  }
  return "the rest of the cost could not be paid";
}

std::string refuse_contribution(const Components& c, const State& state, Move move) {
  if (move == id::kDone) return "at least one resource must be contributed";
  const bool is_pair = move < id::kContribute;
  const Contribution part =
      is_pair ? Contribution{Substitution::of(move).owed, 1} : Contribution::of(move);
  const std::string_view begun = kResourceNames[state.yard_resource % kResources];
  if (!has_bit(yard_resources(state), part.resource)) {
    return state.yard != 0 ? cat("the segment is being built of ", begun)
                           : cat("the last segment was built of ", begun);
  }
  if (part.count > state.count) return cat("only ", state.count, " more may be contributed");
  if (part.count > c.yard_size - state.yard) {
    return cat("the segment needs only ", c.yard_size - state.yard, " more");
  }
  return "the hand does not hold the cards";
}

std::string refuse_lift(const Components& c, const State& state, Move move) {
  if (move < id::kPayIn) {
    if (!has_bit(state.farm().fences, move - id::kLift)) return "that gap has no fence";
    if (has_bit(state.placed, move - id::kLift)) return "that fence has just been placed";
    return "the action could not then end with the sheep housed";
  }
  const int owed = new_fences(state) - new_fence_limit(c, state);
  if (owed > 0) return cat(counted(owed, "more fence"), " must be lifted first");
  const int due = fences_due(state);
  if (due <= 0) return "the new fences cost nothing";
  if (move == id::kPay) return "the resource to pay in must be named";
  return cat("the hand cannot pay for ", counted(due, "fence"), " that way");
}

std::string refuse_fence(const State& state, Move move) {
  if (move != id::kDone && has_bit(state.farm().fences, move - id::kFence)) {
    return "that gap has a fence";
  }
  if (move == id::kDone && state.placed == 0) return "the action must change the fences";
  return "the action could not then end with the sheep housed and every fence moved or paid for";
}

std::string refuse_trade(const Components& c, const State& state, Move move) {
  const auto [sells, row, sheep] = Trade::of(move);
  const Farm& farm = state.farm();
  if (row >= c.market_rows) return cat("the market has ", counted(c.market_rows, "row"));
  if (sheep > state.points) return cat("the farmer has ", counted(state.points, "point"));
  if (sells) {
    if (sheep > farm.sheep) return cat("the farm has ", farm.sheep, " sheep");
    return cat("that row has ", counted(c.market_spaces[row] - state.market[row], "empty space"));
  }
  if (sheep > state.market[row]) return cat("that row has ", state.market[row], " sheep");
  if (farm.sheep + sheep > farm.capacity) {
    return cat("the farm has room for ", farm.capacity - farm.sheep, " more");
  }
  return cat("the price is ", counted(sheep * buying_price(c, state), "coin"));
}

std::string refuse_draw(const State& state, Move move) {
  if (move == id::kDone) return "the action takes at least one card";
  if (move < id::kDraw) return cat("the display has no ", kResourceNames[move - id::kTake]);
  return cat("the player has ", counted(state.points, "point"), " left");
}

std::string refuse_laborer(const State& state, Move move) {
  const auto [from, to] = Assignment::of(move);
  const Farm& farm = state.farm();
  if (to == kMarket && farm.laborers_on(kMarket) != 0) return "the market holds only one laborer";
  return from == to ? "no laborer is left on the income board"
                    : cat("no laborer is on ", kActionNames[from]);
}

// Empty for a move that belongs to another step.
std::string refuse(const Components& c, const State& state, Move move) {
  const auto in = [move](Move first, Move end) { return within(move, first, end); };
  const bool done = move == id::kDone;
  switch (state.step) {
    case Step::kFarmer: return move <= id::kPass ? refuse_placement(c, state, move) : "";
    case Step::kTile:
    case Step::kFeature:
      return in(id::kBuild, id::kBuildNothing) ? refuse_tile(c, state, move - id::kBuild) : "";
    case Step::kPay: return in(id::kPay, id::kContribute) ? refuse_payment(state, move) : "";
    case Step::kSite: return in(id::kSite, id::kBuy) ? refuse_site(c, state, move - id::kSite) : "";
    case Step::kContribute:
    case Step::kContributeExtra:
    case Step::kHelp:
      return done || in(id::kSubstitute, id::kLaborer) ? refuse_contribution(c, state, move) : "";
    case Step::kAsk:
      if (in(id::kAsk, id::kAskMarket))
        return cat("the player has ", counted(c.players - 1, "opponent"));
      return move == id::kAskMarket ? "the market helps only in a two-player game, for a coin" : "";
    case Step::kFence:
    case Step::kFreeFence: return done || move >= id::kFence ? refuse_fence(state, move) : "";
    case Step::kLift:
      return in(id::kLift, id::kWaive) || in(id::kSubstitute, id::kContribute)
                 ? refuse_lift(c, state, move)
                 : "";
    case Step::kTrade: return in(id::kBuy, id::kAsk) ? refuse_trade(c, state, move) : "";
    case Step::kDraw: return in(id::kDone, id::kFence) ? refuse_draw(state, move) : "";
    case Step::kLaborer:
      return in(id::kLaborer, id::kSellToSupply) ? refuse_laborer(state, move) : "";
    case Step::kDiscard: return in(id::kDiscard, id::kLift) ? "the hand has no such card" : "";
    default: return "";
  }
}

}  // namespace

std::string Game::why_illegal(const View& view, Move move) const {
  const State& state = view.known;
  std::string reason = refuse(c_, state, move);
  if (!reason.empty()) return reason;
  return cat("seat ", state.actor, " must now ", kTasks[static_cast<int>(state.step)]);
}

}  // namespace lowlands::tiefland
