// Why a move is not legal, from what the mover knows.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {
namespace {

constexpr NameList<static_cast<int>(Prompt::kDrawCard)> kTasks{
    "place a farmer",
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

std::string refuse_placement(const Components& c, const State& state, Move move) {
  if (is(move, Verb::kPass)) return "a player passes only when no farmer can be placed";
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
  if (state.prompt == Prompt::kFeature && tile.is_building())
    return "only a feature may be built now";
  const int level = state.prompt == Prompt::kFeature ? state.max_level() : state.points_left();
  if (tile.level > level) return cat("its level is ", tile.level, ", and the limit is ", level);
  if (tile.is_building() && popcount(farm.buildings) == kMaxBuildings) {
    return "the farm has its four buildings";
  }
  if (tile.stack == kStormStack && farm.perks.has(Perks::kStormBuilding)) {
    return "the farm has its storm surge building";
  }
  if (!has_bit(placeable_tiles(c, state), index)) return "the farm has no space for it";
  if (tile.coins > farm.coins) return cat("it costs ", counted(tile.coins, "coin"));
  return cat("the hand cannot pay ", cards_text(tile.cost));
}

std::string refuse_site(const Components& c, const State& state, int space) {
  const Tile& tile = c.tiles[state.tile];
  if (has_bit(state.farm().tiled, space)) return "that space has a tile";
  if (!has_bit(sites_for(c, state.farm(), tile), space)) {
    return cat("the tile needs a space that shows ", terrain_text(tile));
  }
  return "the sheep need that space";
}

std::string refuse_payment(const State& state, Move move) {
  const std::string cost = cards_text(state.pending);
  if (is(move, Verb::kWaive)) {
    if (state.waivers() == 0) return "no laborer is left to take a resource off the cost";
    if (state.pending[subject_in(Verb::kWaive, move)] == 0) return cat("the cost is ", cost);
  } else if (state.waivers() != 0) {
    return "a laborer must first waive a resource";
  } else if (is(move, Verb::kPay)) {
    return cat("the hand needs pairs to pay ", cost);
  } else {
    const auto [paid, owed] = Substitution::of(move);
    if (state.pending[owed] == 0) return cat("the cost is ", cost);
    if (state.farm().hand[paid] < 2) return cat("the hand has no pair of ", kResourceNames[paid]);
  }
  return "the rest of the cost could not be paid";
}

std::string refuse_contribution(const Components& c, const State& state, Move move) {
  if (is(move, Verb::kDone)) return "at least one resource must be contributed";
  const bool is_pair = is(move, Verb::kSubstitute);
  const Contribution part =
      is_pair ? Contribution{Substitution::of(move).owed, 1} : Contribution::of(move);
  const std::string_view begun = kResourceNames[state.yard_resource % kResources];
  if (!has_bit(yard_resources(state), part.resource)) {
    return state.yard != 0 ? cat("the segment is being built of ", begun)
                           : cat("the last segment was built of ", begun);
  }
  if (part.count > state.allowance())
    return cat("only ", state.allowance(), " more may be contributed");
  if (part.count > c.yard_size - state.yard) {
    return cat("the segment needs only ", c.yard_size - state.yard, " more");
  }
  return "the hand does not hold the cards";
}

std::string refuse_lift(const Components& c, const State& state, Move move) {
  if (is(move, Verb::kLift)) {
    if (!has_bit(state.farm().fences, subject_in(Verb::kLift, move)))
      return "that gap has no fence";
    if (has_bit(state.placed, subject_in(Verb::kLift, move)))
      return "that fence has just been placed";
    return "the action could not then end with the sheep housed";
  }
  const int owed = new_fences(state) - new_fence_limit(c, state);
  if (owed > 0) return cat(counted(owed, "more fence"), " must be lifted first");
  const int due = fences_due(state);
  if (due <= 0) return "the new fences cost nothing";
  if (is(move, Verb::kPay)) return "the resource to pay in must be named";
  return cat("the hand cannot pay for ", counted(due, "fence"), " that way");
}

std::string refuse_fence(const State& state, Move move) {
  if (!is(move, Verb::kDone) && has_bit(state.farm().fences, subject_in(Verb::kFence, move))) {
    return "that gap has a fence";
  }
  if (is(move, Verb::kDone) && state.placed == 0) return "the action must change the fences";
  return "the action could not then end with the sheep housed and every fence moved or paid for";
}

std::string refuse_trade(const Components& c, const State& state, Move move) {
  const auto [sells, row, sheep] = Trade::of(move);
  const Farm& farm = state.farm();
  if (row >= c.market_rows) return cat("the market has ", counted(c.market_rows, "row"));
  if (sheep > state.points_left())
    return cat("the farmer has ", counted(state.points_left(), "point"));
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
  if (is(move, Verb::kDone)) return "the action takes at least one card";
  if (is(move, Verb::kTake))
    return cat("the display has no ", kResourceNames[subject_in(Verb::kTake, move)]);
  return cat("the player has ", counted(state.points_left(), "point"), " left");
}

std::string refuse_laborer(const State& state, Move move) {
  const auto [from, to] = Assignment::of(move);
  const Farm& farm = state.farm();
  if (to == kMarket && farm.laborers_on(kMarket) != 0) return "the market holds only one laborer";
  return from == to ? "no laborer is left on the income board"
                    : cat("no laborer is on ", kActionNames[from]);
}

// Empty for a move that belongs to another prompt.
std::string refuse(const Components& c, const State& state, Move move) {
  using enum Verb;
  const auto in = [move](auto... verbs) { return (is(move, verbs) || ...); };
  switch (state.prompt) {
    case Prompt::kFarmer: return in(kFarmer, kPass) ? refuse_placement(c, state, move) : "";
    case Prompt::kTile:
    case Prompt::kFeature: return in(kBuild) ? refuse_tile(c, state, subject_in(kBuild, move)) : "";
    case Prompt::kPay: return in(kPay, kWaive, kSubstitute) ? refuse_payment(state, move) : "";
    case Prompt::kSite: return in(kSite) ? refuse_site(c, state, subject_in(kSite, move)) : "";
    case Prompt::kContribute:
    case Prompt::kContributeExtra:
    case Prompt::kHelp:
      return in(kDone, kSubstitute, kContribute) ? refuse_contribution(c, state, move) : "";
    case Prompt::kAsk:
      if (in(kAsk)) return cat("the player has ", counted(c.players - 1, "opponent"));
      return in(kAskMarket) ? "the market helps only in a two-player game, for a coin" : "";
    case Prompt::kFence:
    case Prompt::kFreeFence: return in(kDone, kFence) ? refuse_fence(state, move) : "";
    case Prompt::kLift:
      return in(kLift, kPayIn, kPay, kSubstitute) ? refuse_lift(c, state, move) : "";
    case Prompt::kTrade: return in(kBuy, kSell) ? refuse_trade(c, state, move) : "";
    case Prompt::kDraw: return in(kDone, kTake, kDraw) ? refuse_draw(state, move) : "";
    case Prompt::kLaborer: return in(kLaborer) ? refuse_laborer(state, move) : "";
    case Prompt::kReward:
      if (!state.offers_follow_up()) return "";
      return in(kReward) ? "the follow-up action cannot be carried out"
                         : "a follow-up action must first be taken or declined";
    case Prompt::kDiscard: return in(kDiscard) ? "the hand has no such card" : "";
    default: return "";
  }
}

}  // namespace

std::string Game::why_illegal(const View& view, Move move) const {
  const State& state = view.known;
  std::string reason = refuse(c_, state, move);
  if (!reason.empty()) return reason;
  return cat("seat ", state.actor, " must now ", kTasks[static_cast<int>(state.prompt)]);
}

std::string Game::question(const State& state) const {
  if (state.offers_follow_up()) {
    return cat("take the action of the ", fold(c_.tile_names[state.tile]), ", or decline");
  }
  return std::string(kTasks[static_cast<int>(state.prompt)]);
}

}  // namespace lowlands::tiefland
