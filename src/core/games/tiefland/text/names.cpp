// The names of spaces, gaps, moves and outcomes.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {
namespace {

// The id space has room for more pieces than a set needs.
std::string piece_name(const std::vector<std::string>& names, int index) {
  return index < std::ssize(names) ? names[index] : cat("unused ", index + 1);
}

std::string outcome_name(const Components& c, Move move) {
  if (move < id::kTile) return cat("card ", kResourceNames[move - id::kCard]);
  if (move < id::kFloodBack) return cat("tile ", piece_name(c.tile_names, move - id::kTile));
  if (move < id::kFlood) return cat("flood back ", kBackNames[move - id::kFloodBack]);
  if (move < id::kMarker) return cat("flood ", move - id::kFlood + 1);
  if (move < id::kFarmyard) return cat("marker ", move - id::kMarker + 1);
  if (move < id::kToken) {
    return cat("farmyard ", piece_name(c.farmyard_names, move - id::kFarmyard));
  }
  return cat("token ", piece_name(c.token_names, move - id::kToken));
}

}  // namespace

Phase phase_of(const State& state) {
  switch (state.step) {
    case Step::kMarker:
    case Step::kFarmyard:
    case Step::kProgressToken:
    case Step::kStartingTile:
    case Step::kStartingDisplay:
    case Step::kStartingCard: return Phase::kSetup;
    case Step::kDiscard:
    case Step::kFloodBack: return Phase::kTurnOfTheTide;
    case Step::kFloodValue: return state.sea == kSeaSpaces ? Phase::kTurnOfTheTide : Phase::kUpkeep;
    case Step::kSellSheep:
    case Step::kBuySheep:
    case Step::kIncome:
    case Step::kIncomeCard: return Phase::kUpkeep;
    case Step::kOver: return Phase::kOver;
    default: return Phase::kWork;
  }
}

std::string space_name(int space) {
  return cat(static_cast<char>('a' + space / kRows), space % kRows + 1);
}

std::string gap_name(int gap) {
  if (gap < kSpaces) return cat(space_name(gap), " west");
  if (gap < kNorthGaps) return cat(space_name(gap - kRows), " east");
  if (gap < kSouthGaps) return cat(space_name(gap - kNorthGaps), " north");
  return cat(space_name(kRows * (gap - kSouthGaps) + kRows - 1), " south");
}

const std::vector<std::string>& space_names() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all(kSpaces);
    for (int space = 0; space < kSpaces; ++space) all[space] = space_name(space);
    return all;
  }();
  return names;
}

std::string cards_text(Cards cards) {
  std::string text;
  for (u32 left = cards.kinds(); left != 0; left &= left - 1) {
    const int resource = lowest_bit(left);
    if (!text.empty()) text += popcount(left) == 1 ? " and " : ", ";
    text += cat(cards[resource], ' ', kResourceNames[resource]);
  }
  return text.empty() ? "nothing" : text;
}

Cards read_cards(const Reader& reader, int most) {
  Cards cards;
  for (int resource = 0; resource < kResources; ++resource) {
    const int count = reader.optional(kResourceNames[resource]).integer(0, most);
    if (!reader.require(cards.total() + count <= most, "expected at most ", most, " in all")) break;
    cards += Cards::of(resource, count);
  }
  return cards;
}

Value write_cards(Cards cards) {
  Value table = Value::table();
  for (int resource = 0; resource < kResources; ++resource) {
    table.set(kResourceNames[resource], cards[resource]);
  }
  return table;
}

std::vector<int> dike_order(const Components& c, const State& state) {
  std::vector<int> seats;
  for (int seat = 0; seat < c.players; ++seat) {
    const auto behind = [&](int other) { return standing(state, other) < standing(state, seat); };
    seats.insert(std::ranges::find_if(seats, behind), seat);
  }
  return seats;
}

std::string Game::move_name(Move move) const {
  if (move < id::kPass) {
    const auto [action, farmer, token] = Placement::of(move);
    return cat("farmer ", c_.farmers[farmer], token ? "+2 " : " ", kActionNames[action]);
  }
  if (move == id::kPass) return "pass";
  if (move < id::kBuildNothing) return cat("build ", piece_name(c_.tile_names, move - id::kBuild));
  if (move == id::kBuildNothing) return "build nothing";
  if (move < id::kBuy) return cat("site ", space_name(move - id::kSite));
  if (move < id::kAsk) {
    const auto [sells, row, sheep] = Trade::of(move);
    return cat(sells ? "sell " : "buy ", sheep, " row ", row + 1);
  }
  if (move < id::kAskMarket) return cat("ask opponent ", move - id::kAsk + 1);
  if (move == id::kAskMarket) return "ask market";
  if (move < id::kIncomeCard) return cat("reward ", move - id::kReward + 1);
  if (move < id::kDiscard) return move == id::kIncomeCard ? "income card" : "income coin";
  if (move < id::kLift) return cat("discard ", kResourceNames[move - id::kDiscard]);
  if (move < id::kPayIn) return cat("lift ", gap_name(move - id::kLift));
  if (move < id::kPay) return cat("pay in ", kResourceNames[move - id::kPayIn]);
  if (move == id::kPay) return "pay";
  if (move < id::kSubstitute) return cat("waive ", kResourceNames[move - id::kWaive]);
  if (move < id::kContribute) {
    const auto [paid, owed] = Substitution::of(move);
    return cat("pay 2 ", kResourceNames[paid], " for ", kResourceNames[owed]);
  }
  if (move < id::kLaborer) {
    const auto [resource, count] = Contribution::of(move);
    return cat("contribute ", count, ' ', kResourceNames[resource]);
  }
  if (move < id::kSellToSupply) {
    const auto [from, to] = Assignment::of(move);
    if (from == to) return cat("laborer to ", kActionNames[to]);
    return cat("laborer ", kActionNames[from], " to ", kActionNames[to]);
  }
  if (move < id::kDone) return move == id::kSellToSupply ? "sell to supply" : "buy from supply";
  if (move == id::kDone) return "done";
  if (move < id::kDraw) return cat("take ", kResourceNames[move - id::kTake]);
  if (move < id::kFence) return cat("draw ", move - id::kDraw + 1);
  if (move < id::kCard) return cat("fence ", gap_name(move - id::kFence));
  return outcome_name(c_, move);
}

}  // namespace lowlands::tiefland
