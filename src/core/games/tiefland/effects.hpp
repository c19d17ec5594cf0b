// The effects of tiles and progress tokens. docs/games/lowlands-tiles.md says what each one means.
#pragma once

#include <array>

#include "lowlands/base/bits.hpp"

namespace lowlands::tiefland {

inline constexpr int kMaxEffects = 3;

enum Action : u8 { kBuild, kDike, kFences, kMarket, kDraw, kActions };

enum class EffectKind : u8 {
  // Gains. A progress token may have those before kDikeSteps, so every chain of gains ends.
  kGainCoins,
  kDrawCards,
  kGainResource,
  kGainSheep,
  kFreeFences,
  kLaborer,
  kFarmerToken,
  kDikeSteps,
  kTakeAction,
  kBuildFeature,
  kGainVp,
  // Lasting effects.
  kExtraPoint,
  kFeeDiscount,
  kWorkshop,
  kFenceDiscount,
  kDikeAfterBuilding,
  kSaleBonus,
  kBuyDiscount,
  kUpkeepSellSheep,
  kUpkeepBuySheep,
  kExtraLambs,
  kIncome,
  kHandLimit,
  kHouseSheep,
  kNeighboursHouse,
  kPasturesHouse,
  kDiscardBreaches,
  kNote,
};
inline constexpr int kEffectKinds = static_cast<int>(EffectKind::kNote) + 1;

// What sets a gain off. The values below kActions are a farmer's placement on that action.
enum Event : u8 {
  kAtOnce = kActions,
  kFeatureBuilt,
  kBuildingBuilt,
  kUpkeepBegins,
  kDikeHolds,
  kDikeBreaks,
  kSurgeBegins,
  kSurgeScores,
  kEvents,
};

// What a gain is given for each of.
enum class Count : u8 {
  kWood,
  kClay,
  kStone,
  kBushes,
  kTrees,
  kLakes,
  kCoins,
  kSheep,
  kDikePoints,
  kBreaches,
  kFarmerTokens,
  kCards,
  kLaborers,
  kFences,
  kPastures,
  kPastureSpaces,
  kLargestPasture,
  kSpareRoom,
  kTiles,
  kFeatures,
  kBuildings,
  kSheepBuildings,
  kActionBuildings,
  kUnusedSpaces,
  kNeighbouringTiles,
  kEmptyNeighbours,
  kSegments,
  kTidesHeld,
  kNothing,
};

enum class Where : u8 { kAnywhere, kInside, kOutside };

struct Effect {
  EffectKind kind = EffectKind::kGainCoins;
  i8 amount = 0;
  u8 per = 1;
  u8 subject = 0;  // The action, resource or icon.
  Where where = Where::kAnywhere;
  Count for_each = Count::kNothing;
  u16 events = 0;  // A bit for each Event.

  constexpr bool is_gain() const { return kind <= EffectKind::kGainVp; }
  // Whether it is taken as part of laying its tile. Other gains wait, or count in the scoring.
  constexpr bool is_immediate() const {
    return has_bit(events, kAtOnce) && kind != EffectKind::kTakeAction;
  }
  constexpr bool scores() const { return has_bit(events, kSurgeScores); }
  constexpr bool waits() const { return is_gain() && !is_immediate() && !scores(); }
  constexpr bool works(bool inside) const {
    return where != (inside ? Where::kOutside : Where::kInside);
  }
};

struct Effects {
  std::array<Effect, kMaxEffects> items{};
  u8 size = 0;

  const Effect* begin() const { return items.data(); }
  const Effect* end() const { return items.data() + size; }
};

// Bits of State::effects: the immediate gains of a feature and of a building, the contribution
// after building, and that gains wait which laying a tile has set off.
inline constexpr u8 kFeatureEffects = 0b0010'0011;
inline constexpr u8 kBuildingEffects = 0b0100'1100;
inline constexpr u8 kContributionOffered = 0b0001'0000;
inline constexpr u8 kBuiltGains = 0b1000'0000;

constexpr u8 effect_bit(bool of_building, int index) {
  return index < 2 ? 1 << (index + 2 * int{of_building}) : 32 << int{of_building};
}
constexpr int effect_index(int position) { return position > 4 ? 2 : position & 1; }

}  // namespace lowlands::tiefland
