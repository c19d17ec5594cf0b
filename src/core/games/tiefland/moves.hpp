// Move ids. They are ordered so that the moves of any one decision lie within 64 ids.
#pragma once

#include "lowlands/games/tiefland/components.hpp"
#include "lowlands/kit/move_runs.hpp"

namespace lowlands::tiefland {

// A comment gives the verb's subject, if it has more than one.
enum class Verb : u8 {
  kFarmer,  // See Placement.
  kPass,
  kBuild,  // The tile.
  kBuildNothing,
  kSite,  // The space.
  kBuy,   // See Trade, also for the next.
  kSell,
  kAsk,  // The opponent, counted from the next seat.
  kAskMarket,
  kReward,  // The token's effect.
  kIncomeCard,
  kIncomeCoin,
  kDiscard,  // The resource.
  kLift,     // The gap.
  kPayIn,    // The resource.
  kPay,
  kWaive,       // The resource.
  kSubstitute,  // See Substitution.
  kContribute,  // See Contribution.
  kLaborer,     // See Assignment.
  kSellToSupply,
  kBuyFromSupply,
  kDone,
  kTake,   // The resource.
  kDraw,   // The number of cards, less 1.
  kFence,  // The gap.
  // Chance. The subject is what is drawn; flood values and the markers' seats count from 1.
  kCard,
  kTile,
  kFloodBack,
  kFlood,
  kMarker,
  kFarmyard,
  kToken,
  kEnd,
};

// An action's placements are the three farmers, and then the same with a +2 token.
inline constexpr int kPlacements = 2 * kFarmers;

constexpr int subjects_of(Verb verb) {
  using enum Verb;
  // clang-format off
  switch (verb) {
    case kFarmer: return kPlacements * kActions;
    case kBuild: case kTile: return kMaxTiles;
    case kSite: return kSpaces;
    case kBuy: case kSell: return kMarketRows * kMarketSpaces;
    case kAsk: case kMarker: return kMaxPlayers - 1;
    case kReward: case kFloodBack: return 2;
    case kDiscard: case kPayIn: case kWaive: case kTake: case kCard: return kResources;
    case kLift: case kFence: return kGaps;
    case kSubstitute: return kResources * (kResources - 1);
    case kContribute: return kResources * kMaxPoints;
    case kLaborer: return kActions * kActions;
    case kDraw: return kMaxPoints;
    case kFlood: return kMaxFloodValue;
    case kFarmyard: return kMaxFarmyards;
    case kToken: return kMaxProgressTokens;
    default: return 1;
  }
  // clang-format on
}

// The rules mostly know which verb to expect, and then need no look-up in kMeanings.
constexpr int subject_in(Verb verb, Move move) { return move - move_of(verb); }
constexpr bool is(Move move, Verb verb) {
  return static_cast<unsigned>(subject_in(verb, move)) < static_cast<unsigned>(subjects_of(verb));
}

static_assert(move_of(Verb::kContribute) - move_of(Verb::kLift) <= 64 &&
              move_of(Verb::kDone) - move_of(Verb::kSubstitute) < 64 &&
              move_of(Verb::kCard) - move_of(Verb::kDone) <= 64);

struct Placement {
  Action action;
  int farmer;
  bool token;

  static constexpr Placement of(Move move) {
    const auto offset = static_cast<unsigned>(subject_in(Verb::kFarmer, move));
    return {static_cast<Action>(offset / kPlacements), static_cast<int>(offset % kFarmers),
            offset % kPlacements >= kFarmers};
  }
};

// Two cards of `paid` in place of one resource `owed`.
struct Substitution {
  int paid;
  int owed;

  static constexpr Substitution of(Move move);
};
// By subject.
inline constexpr std::array<Substitution, subjects_of(Verb::kSubstitute)> kSubstitutions{
    {{0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}}};
constexpr Substitution Substitution::of(Move move) {
  return kSubstitutions[subject_in(Verb::kSubstitute, move)];
}

// [paid][owed]: a bit for each substitution between two sets of resources.
inline constexpr auto kSubstitutionsAmong = [] {
  std::array<std::array<u8, bit(kResources)>, bit(kResources)> table{};
  for (unsigned sets = 0; sets < bit(2 * kResources); ++sets) {
    const unsigned paid = sets >> kResources;
    const unsigned owed = sets & low_bits(kResources);
    for (int subject = 0; const Substitution& pair : kSubstitutions) {
      table[paid][owed] |= (has_bit(paid, pair.paid) && has_bit(owed, pair.owed)) << subject++;
    }
  }
  return table;
}();

struct Trade {
  bool sells;
  int row;
  int sheep;

  static constexpr Trade of(Move move) {
    const auto offset = static_cast<unsigned>(subject_in(Verb::kBuy, move));
    return {is(move, Verb::kSell), static_cast<int>(offset / kMarketSpaces % kMarketRows),
            static_cast<int>(offset % kMarketSpaces + 1)};
  }
};

struct Contribution {
  int resource;
  int count;

  static constexpr Contribution of(Move move) {
    const int offset = subject_in(Verb::kContribute, move);
    return {offset / kMaxPoints, offset % kMaxPoints + 1};
  }
  constexpr Cards cards() const { return Cards::of(resource, count); }
};

// With `from` equal to `to`, the laborer comes from the income board.
struct Assignment {
  int from;
  int to;

  static constexpr Assignment of(Move move) {
    return {subject_in(Verb::kLaborer, move) / kActions,
            subject_in(Verb::kLaborer, move) % kActions};
  }
};

}  // namespace lowlands::tiefland
