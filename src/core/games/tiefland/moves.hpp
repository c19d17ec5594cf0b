// Move ids. They are ordered so that the moves of any one decision lie within 64 ids.
#pragma once

#include "lowlands/base/moves.hpp"
#include "lowlands/games/tiefland/components.hpp"

namespace lowlands::tiefland {

// Each is the first id of its kind, and the comment gives the offset of the others.
namespace id {

inline constexpr Move kFarmer = 0;  // 6 * action + 3 * (with a +2 token) + farmer
inline constexpr Move kPass = kFarmer + 2 * kFarmers * kActions;
inline constexpr Move kBuild = kPass + 1;  // tile
inline constexpr Move kBuildNothing = kBuild + kMaxTiles;
inline constexpr Move kSite = kBuildNothing + 1;                   // space
inline constexpr Move kBuy = kSite + kSpaces;                      // 5 * row + sheep - 1
inline constexpr Move kSell = kBuy + kMarketRows * kMarketSpaces;  // 5 * row + sheep - 1
inline constexpr Move kAsk = kSell + kMarketRows * kMarketSpaces;  // seats further on - 1
inline constexpr Move kAskMarket = kAsk + kMaxPlayers - 1;
inline constexpr Move kReward = kAskMarket + 1;  // effect
inline constexpr Move kIncomeCard = kReward + 2;
inline constexpr Move kIncomeCoin = kIncomeCard + 1;
inline constexpr Move kDiscard = kIncomeCoin + 1;     // resource
inline constexpr Move kLift = kDiscard + kResources;  // gap
inline constexpr Move kPayIn = kLift + kGaps;         // resource
inline constexpr Move kPay = kPayIn + kResources;
inline constexpr Move kWaive = kPay + 1;                           // resource
inline constexpr Move kSubstitute = kWaive + kResources;           // see Substitution
inline constexpr Move kContribute = kSubstitute + 2 * kResources;  // 10 * resource + count - 1
inline constexpr Move kLaborer = kContribute + kResources * kMaxPoints;  // 5 * from + to
inline constexpr Move kSellToSupply = kLaborer + kActions * kActions;
inline constexpr Move kBuyFromSupply = kSellToSupply + 1;
inline constexpr Move kDone = kBuyFromSupply + 1;
inline constexpr Move kTake = kDone + 1;            // resource
inline constexpr Move kDraw = kTake + kResources;   // cards - 1
inline constexpr Move kFence = kDraw + kMaxPoints;  // gap

// Chance outcomes.
inline constexpr Move kCard = kFence + kGaps;                 // resource
inline constexpr Move kTile = kCard + kResources;             // tile
inline constexpr Move kFloodBack = kTile + kMaxTiles;         // 0 low, 1 high
inline constexpr Move kFlood = kFloodBack + 2;                // value - 1
inline constexpr Move kMarker = kFlood + kMaxFloodValue;      // seat - 1
inline constexpr Move kFarmyard = kMarker + kMaxPlayers - 1;  // farmyard
inline constexpr Move kToken = kFarmyard + kMaxFarmyards;     // progress token
inline constexpr Move kEnd = kToken + kMaxProgressTokens;

static_assert(kContribute - kLift <= 64 && kDone - kSubstitute < 64 && kCard - kDone <= 64);

}  // namespace id

struct Placement {
  Action action;
  int farmer;
  bool token;

  static constexpr Placement of(Move move) {
    const auto offset = static_cast<unsigned>(move - id::kFarmer);
    return {static_cast<Action>(offset / 6), static_cast<int>(offset % 3), offset % 6 >= 3};
  }
};

// Two cards of `paid` in place of one resource `owed`.
struct Substitution {
  int paid;
  int owed;

  // The six are ordered by the resource paid, then by the resource owed.
  static constexpr Substitution of(Move move) {
    const int offset = move - id::kSubstitute;
    return {offset >> 1, 0x102021 >> (4 * offset) & 3};
  }
  // Their bits, for sets of resources.
  static constexpr u64 among(u32 paid, u32 owed) {
    const u32 by_paid = ((paid & 1) | (paid & 2) << 1 | (paid & 4) << 2) * 3;
    return by_paid & (owed >> 1 | (owed & 1) << 2 | (owed & 4) << 1 | (owed & 3) << 4);
  }
};

struct Trade {
  bool sells;
  int row;
  int sheep;

  static constexpr Trade of(Move move) {
    const auto offset = static_cast<unsigned>(move - id::kBuy);
    return {move >= id::kSell, static_cast<int>(offset / kMarketSpaces % kMarketRows),
            static_cast<int>(offset % kMarketSpaces + 1)};
  }
};

struct Contribution {
  int resource;
  int count;

  static constexpr Contribution of(Move move) {
    const int offset = move - id::kContribute;
    return {offset / kMaxPoints, offset % kMaxPoints + 1};
  }
};

// With `from` equal to `to`, the laborer comes from the income board.
struct Assignment {
  int from;
  int to;

  static constexpr Assignment of(Move move) {
    return {(move - id::kLaborer) / kActions, (move - id::kLaborer) % kActions};
  }
};

}  // namespace lowlands::tiefland
