// The names of spaces, gaps, moves and outcomes.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {
namespace {

// clang-format off
constexpr NameList<static_cast<int>(Verb::kEnd)> kVerbNames{
    "farmer", "pass", "build", "build nothing", "site", "buy", "sell", "ask opponent", "ask market",
    "reward", "income card", "income coin", "discard", "lift", "pay in", "pay", "waive", "pay 2",
    "contribute", "laborer", "sell to supply", "buy from supply", "done", "take", "draw", "fence",
    "card", "tile", "flood back", "flood", "marker", "farmyard", "token"};
// clang-format on

// In the order of a space's gaps.
constexpr NameList<4> kSideNames{"west", "east", "north", "south"};

// The id space has room for more pieces than a set needs.
std::string piece_name(const std::vector<std::string>& names, int index) {
  return index < std::ssize(names) ? names[index] : cat("unused ", index + 1);
}

std::string subject_name(const Components& c, Move move) {
  using enum Verb;
  const auto [verb, subject] = kMeanings<Verb>[move];
  // clang-format off
  switch (verb) {
    case kFarmer: {
      const auto [action, farmer, token] = Placement::of(move);
      return cat(c.farmers[farmer], token ? "+2 " : " ", kActionNames[action]);
    }
    case kSubstitute: {
      const auto [paid, owed] = Substitution::of(move);
      return cat(kResourceNames[paid], " for ", kResourceNames[owed]);
    }
    case kLaborer: {
      const auto [from, to] = Assignment::of(move);
      return cat(from == to ? "" : cat(kActionNames[from], ' '), "to ", kActionNames[to]);
    }
    case kBuy: case kSell: return cat(Trade::of(move).sheep, " row ", Trade::of(move).row + 1);
    case kContribute: return cards_text(Contribution::of(move).cards());
    case kDiscard: case kPayIn: case kWaive: case kTake: case kCard:
      return cat(kResourceNames[subject]);
    case kSite: return cat(kSpaceNames[subject]);
    case kLift: case kFence: return gap_name(subject);
    case kFloodBack: return cat(kBackNames[subject]);
    case kBuild: case kTile: return piece_name(c.tile_names, subject);
    case kFarmyard: return piece_name(c.farmyard_names, subject);
    case kToken: return piece_name(c.token_names, subject);
    default: return cat(subject + 1);
  }
  // clang-format on
}

}  // namespace

std::string gap_name(int gap) {
  if (gap < kSpaces) return cat(kSpaceNames[gap], " west");
  if (gap < kNorthGaps) return cat(kSpaceNames[gap - kRows], " east");
  if (gap < kSouthGaps) return cat(kSpaceNames[gap - kNorthGaps], " north");
  return cat(kSpaceNames[kRows * (gap - kSouthGaps) + kRows - 1], " south");
}

int find_gap(std::string_view name) {
  const std::string folded = loose(name);
  if (folded.size() < 4 || folded[2] != ' ') return -1;
  const int space = Names(kSpaceNames).find(folded.substr(0, 2));
  const int side = Names(kSideNames).find(folded.substr(3));
  if (space < 0 || side < 0) return -1;
  return nth_bit(border(bit(space)), side);
}

std::string listed(std::vector<std::string> parts) {
  std::erase(parts, "");
  if (parts.size() < 2) return parts.empty() ? "" : parts[0];
  return cat(join(std::span(parts).first(parts.size() - 1), ", "), " and ", parts.back());
}

std::string cards_text(Cards cards, int coins) {
  std::vector<std::string> parts;
  for (const int kind : Bits(cards.kinds()))
    parts.push_back(cat(cards[kind], ' ', kResourceNames[kind]));
  if (coins != 0) parts.push_back(counted(coins, "coin"));
  return parts.empty() ? "nothing" : listed(parts);
}

std::string terrain_text(const Tile& tile) {
  const auto [one, other] = tile.terrains;
  return cat(kTerrainNames[one], one == other ? "" : cat(" or ", kTerrainNames[other]));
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
  const Verb verb = kMeanings<Verb>[move].verb;
  const std::string name(kVerbNames[static_cast<int>(verb)]);
  return subjects_of(verb) == 1 ? name : cat(name, ' ', subject_name(c_, move));
}

MoveInfo Game::move_info(Move move) const {
  using enum Verb;
  const auto [verb, subject] = kMeanings<Verb>[move];
  MoveInfo info{verb == kSubstitute ? "substitute"
                                    : snake_case(kVerbNames[static_cast<int>(verb)])};
  // clang-format off
  switch (verb) {
    case kFarmer: {
      const auto [action, farmer, token] = Placement::of(move);
      info.with("action", kActionNames[action]).with("farmer", c_.farmers[farmer]);
      return info.with("token", token);
    }
    case kSubstitute: {
      const auto [paid, owed] = Substitution::of(move);
      return info.with("paid", kResourceNames[paid]).with("owed", kResourceNames[owed]);
    }
    case kLaborer: {
      const auto [from, to] = Assignment::of(move);
      info.with("from", from == to ? Value() : kActionNames[from]);
      return info.with("to", kActionNames[to]);
    }
    case kContribute: {
      const auto [resource, count] = Contribution::of(move);
      return info.with("resource", kResourceNames[resource]).with("count", count);
    }
    case kBuy: case kSell:
      return info.with("sheep", Trade::of(move).sheep).with("row", Trade::of(move).row + 1);
    case kDiscard: case kPayIn: case kWaive: case kTake: case kCard:
      return info.with("resource", kResourceNames[subject]);
    case kSite: return info.with("space", kSpaceNames[subject]);
    case kLift: case kFence: return info.with("gap", gap_name(subject));
    case kBuild: case kTile: return info.with("tile", subject_name(c_, move));
    case kFarmyard: case kToken: return info.with("name", subject_name(c_, move));
    case kFloodBack: return info.with("back", kBackNames[subject]);
    case kAsk: return info.with("opponent", subject + 1);
    case kReward: return info.with("choice", subject + 1);
    case kDraw: return info.with("count", subject + 1);
    case kFlood: return info.with("value", subject + 1);
    case kMarker: return info.with("seat", subject + 1);
    default: return info;
  }
  // clang-format on
}

std::string_view Game::prompt(const State& state) { return prompt_name(state.prompt); }

// A gap between two spaces has a second name.
Move Game::find_move(std::string_view text) {
  const std::string folded = loose(text);
  for (const Verb verb : {Verb::kFence, Verb::kLift}) {
    const std::string opening = cat(kVerbNames[static_cast<int>(verb)], ' ');
    const int gap = folded.starts_with(opening) ? find_gap(folded.substr(opening.size())) : -1;
    if (gap >= 0) return move_of(verb, gap);
  }
  return kNoMove;
}

}  // namespace lowlands::tiefland
