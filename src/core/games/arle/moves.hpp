// Move ids: a run for each verb.
#pragma once

#include "lowlands/games/arle/state.hpp"
#include "lowlands/kit/move_runs.hpp"

namespace lowlands::arle {

enum class Verb : u8 {
  kPlace,
  kBlock,
  kPass,
  kDone,
  kEndTurn,
  kEndWork,
  kTakeStock,
  kSustain,
  kFinish,
  // The choices of an action.
  kImitate,
  kBuild,
  kLay,  // By kLaid.
  kBuildStable,
  kEquip,
  kTake,
  kTakeGoods,
  kConvert,  // By the first good that the trade takes.
  kAdvance,
  kMoveDikes,
  kCut,       // By Farm::moors, less 1.
  kFlip,      // By supply, with the Moor in place of the Field.
  kReplace,   // A Grain or a Flax Field.
  kExchange,  // By kExchanged.
  // Any-time actions.
  kLoad,
  kTravel,
  kTrade,
  kUse,
  kRelease,
  kReturn,
  // Details of the above.
  kSell,      // By the first item sold, up to the Flax Field, then as below.
  kSellMoor,  // By Farm::moors.
  kVehicle,
  kPay,
  kBreed,
  // Chance.
  kDraw,  // By the bits of kDrawable.
  kEnd,
};

inline constexpr std::array<Item, 4> kLaid{kGrainField, kFlaxField, kForest, kStall};
inline constexpr std::array<Item, 3> kExchanged{kPeatBoat, kHandcart, kWagon};

inline constexpr int kSellPeatBoat = kFlaxField + 1;
inline constexpr int kSellPlow = kSellPeatBoat + 1;
inline constexpr int kSellAsAnimal = kSellPlow + 1;
inline constexpr int kSellFabrics = kSellAsAnimal + kAnimals;
inline constexpr int kSellClothing = kSellFabrics + 1;

inline constexpr u32 kDrawable =
    buildings_of(kSmallHouse) | buildings_of(kMinorCraft) | buildings_of(kInn);

constexpr int subjects_of(Verb verb) {
  switch (verb) {
    case Verb::kPlace:
    case Verb::kBlock:
    case Verb::kImitate: return kSpaces;
    case Verb::kBuild: return kBuildings;
    case Verb::kLay: return kLaid.size();
    case Verb::kEquip:
    case Verb::kReturn: return kEquipmentKinds;
    case Verb::kTake:
    case Verb::kConvert:
    case Verb::kPay: return kGoods;
    case Verb::kAdvance: return kTools;
    case Verb::kCut: return kBoardwalk;
    case Verb::kFlip: return kSupplies;
    case Verb::kReplace: return 2;
    case Verb::kExchange: return kExchanged.size();
    case Verb::kLoad: return kLoads;
    case Verb::kTravel: return kDestinations;
    case Verb::kTrade: return kTrackGoods;
    case Verb::kUse: return kHouses;
    case Verb::kRelease:
    case Verb::kBreed: return kAnimals;
    case Verb::kSell: return kSellClothing + 1;
    case Verb::kSellMoor: return kBoardwalk + 1;
    case Verb::kVehicle: return kMaxVehicles;
    case Verb::kDraw: return popcount(kDrawable);
    default: return 1;
  }
}

inline constexpr int kMoveCount = move_of(Verb::kDraw);
using Moves = MoveSet<kMoveCount>;

constexpr Verb verb_of(Move move) { return kMeanings<Verb>[move].verb; }
constexpr int subject_of(Move move) { return kMeanings<Verb>[move].subject; }
inline int drawn_building(Move outcome) { return nth_bit(kDrawable, subject_of(outcome)); }

}  // namespace lowlands::arle
