// A position of Fields of Arle. Places on the Home Board do not matter, so a farm is counts.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "lowlands/base/bits.hpp"

namespace lowlands::arle {

inline constexpr int kMaxPlayers = 2;
inline constexpr int kSpaces = 30;
inline constexpr int kBuildings = 31;
inline constexpr int kDestinations = 9;
inline constexpr int kMaxVehicles = 8;
// The most alternatives that one cost may have.
inline constexpr int kMaxWays = 4;

// All that a farm holds a number of. Tiles come in pairs, front then back, that share a supply.
// clang-format off
enum Item : u8 {
  kFood, kGrain, kHide, kFlax, kWool,
  kWood, kClay, kTimber, kBrick, kPeat,
  kLinen, kWoolen, kLeather, kSummerWear, kWinterWear, kLeatherWear,
  kSheep, kCattle, kHorse,
  kGrainField, kFlaxField, kForest, kPark, kStall, kDepot, kStable, kDoubleStall,
  kPeatBoat, kPlow, kHandcart, kWagon, kCart, kHorseCart, kCarriage, kDroshky,
  kItems,
};
enum Tool : u8 {
  kFishTraps, kFleshingBeams, kWeavingLooms, kSlaughteringTables, kSpades,
  kShovels, kPotteryWheels, kOvens, kAxes, kWorkbenches,
  kTools,
};
// clang-format on

inline constexpr int kTrackGoods = kWood;
inline constexpr int kGoods = kGrainField;
inline constexpr int kAnimals = 3;
inline constexpr int kEquipmentKinds = kItems - kPeatBoat;
inline constexpr int kSupplies = (kItems - kGoods) / 2;
inline constexpr u32 kLivestock = bit(kSheep) | bit(kCattle) | bit(kHorse);
inline constexpr u32 kMaterials = bit(kWood) | bit(kClay) | bit(kTimber) | bit(kBrick);

constexpr int supply_of(int tile) { return (tile - kGoods) / 2; }
constexpr int front_of(int supply) { return kGoods + 2 * supply; }
constexpr bool is_large(int equipment) { return equipment >= kCart; }

// Buildings are numbered by category, so a category is a run of bits.
enum Category : u8 { kStarterHouse, kSmallHouse, kMinorCraft, kMajorCraft, kInn, kLargeBuilding };
inline constexpr std::array<int, 7> kFirstOfCategory{0, 4, 11, 16, 22, 28, kBuildings};
inline constexpr int kHouses = kFirstOfCategory[kMinorCraft];
constexpr u32 buildings_of(Category category) {
  return low_bits(kFirstOfCategory[category + 1]) - low_bits(kFirstOfCategory[category]);
}
inline constexpr std::array<Category, 3> kDrawn{kSmallHouse, kMinorCraft, kInn};

// Indices of Farm::moors. Between these two, index n counts the dehydrated moors with n Peat.
inline constexpr int kWetMoor = 0;
inline constexpr int kMaxMoorPeat = 4;
inline constexpr int kBoardwalk = kMaxMoorPeat + 1;

// What is put on a vehicle and what comes off it. The Loading Station's Peat is last.
inline constexpr int kLoads = 5;
inline constexpr std::array<Item, kLoads> kLoaded{kWood, kClay, kLinen, kWoolen, kLeather};
inline constexpr std::array<Item, kLoads + 1> kUnloaded{kTimber,     kBrick,       kSummerWear,
                                                        kWinterWear, kLeatherWear, kPeat};

// A vehicle is a byte: 1 (Handcart) to 6 in bits 4-6, whether its Double Space is taken in bit 3,
// and the Single Spaces taken in bits 0-2.
inline constexpr u8 kDoubleTaken = 8;
inline constexpr u8 kLoadBits = 2 * kDoubleTaken - 1;
constexpr u8 empty_vehicle(int item) { return static_cast<u8>((item - kPlow) << 4); }
constexpr int vehicle_item(u8 vehicle) { return kPlow + (vehicle >> 4); }
constexpr int singles_taken(u8 vehicle) { return vehicle % kDoubleTaken; }
constexpr int doubles_taken(u8 vehicle) { return (vehicle & kLoadBits) / kDoubleTaken; }
constexpr int spaces_taken(u8 vehicle) {
  return singles_taken(vehicle) + 2 * doubles_taken(vehicle);
}
constexpr bool is_loaded(u8 vehicle) { return (vehicle & kLoadBits) != 0; }

struct Farm {
  std::array<u8, kItems> stock;
  u8 empty_land;  // Derived.
  u8 dikes;       // How many have been moved.
  u8 bottlenecks;
  std::array<u8, kTools> tools;           // Steps along each track.
  std::array<u8, kMaxVehicles> vehicles;  // Descending, then zeros. `stock` counts them too.
  std::array<u8, kBoardwalk + 1> moors;   // The last is the Peat on the Small Boardwalk.
  std::array<u8, kLoads + 1> cargo;       // By kUnloaded.
  u16 visited;                            // Destinations on the Travel Experience Track.
  u16 underway;                           // Destinations on vehicles.
  u32 buildings;
  u32 workers;  // The spaces that this farm occupies.

  bool operator==(const Farm&) const = default;

  // For loads that run past the end of a member. `stock` comes first.
  const u8* bytes() const { return reinterpret_cast<const u8*>(this); }
  std::span<const u8> parked() const { return {vehicles.begin(), std::ranges::find(vehicles, 0)}; }
  int tiles_from(int supply) const { return stock[front_of(supply)] + stock[front_of(supply) + 1]; }
  int animals() const { return stock[kSheep] + stock[kCattle] + stock[kHorse]; }
  int stalls() const { return stock[kStall] + 2 * stock[kDoubleStall]; }
  u32 small_houses() const { return buildings & buildings_of(kSmallHouse); }
  int fields() const { return stock[kGrainField] + stock[kFlaxField]; }
  int dehydrated_moors() const { return moors[1] + moors[2] + moors[3] + moors[4]; }
  int small_equipment() const {
    return stock[kPeatBoat] + stock[kPlow] + stock[kHandcart] + stock[kWagon];
  }
  int large_vehicles() const {
    return stock[kCart] + stock[kHorseCart] + stock[kCarriage] + stock[kDroshky];
  }
};

// The part of a payment in which the player has a choice. What it buys has already arrived.
struct Debt {
  std::array<u8, kMaxWays> ways;  // Two or more bundles to pick one from, then zeros.
  u8 wood;                        // Pieces of Wood or Timber. The farm has that many of both.
  u8 clay;                        // Likewise Clay or Bricks.
  u8 materials;                   // Different Building Materials,
  u8 materials_paid;              // other than these: bit 0 is Wood.
  u8 animals;

  bool is_due() const { return (ways[0] | wood | clay | materials | animals) != 0; }
};

// What Small Houses have brought between the end of a winter's Work Phase and its breeding. No
// animal moves by then, so such a Stable holds what its Stall did, and beyond that only such
// animals.
struct Latecomers {
  u8 stables;
  std::array<u8, kAnimals> animals;

  bool operator==(const Latecomers&) const = default;
};

enum class Phase : u8 {
  kSetup,
  kPlacement,
  kAction,
  kEndOfWork,
  kStarterHouses,
  kVehiclesEmptied,  // Only for the owner of a Small House: for anyone else it changes nothing.
  kBreeding,
  kSustenance,
  kSustenanceDue,  // Only while its Debt is open.
  kBeforeScoring,
  kOver,
};

// The decision at hand. Those from kCrowded on may come with any-time actions: see has_window.
enum class Prompt : u8 {
  kNone,
  kPayment,
  kVehicle,
  kSale,
  kCut,
  kRepeat,
  kNewborn,
  kCrowded,
  kWorker,
  kChoice,
  kHouse,
  kClose,
};

struct State {
  std::array<Farm, kMaxPlayers> farms;
  u32 available;                     // The buildings on the Game Board.
  u16 tools_moved;                   // By the Master part that is under way.
  std::array<u8, kSupplies> supply;  // Derived.

  u8 half_year;    // From 0, so even in summer.
  u8 turns_taken;  // Those finished in this half year.
  u8 starter;
  u8 turn;  // Whose turn it is. Nobody else decides anything in it.
  Phase phase;
  Prompt prompt;  // Derived.
  u8 houses;      // Starter Houses still to be used before this November.

  u8 action;  // A space, or kSpaces plus a building. 0 when `parts` and `left` are.
  u8 parts;   // A bit for each of its effects that has not begun.
  u8 part;    // The effect that is under way,
  u8 left;    // and how many more times it may be used.

  u8 stowing;      // The size of a tile that waits for its vehicle.
  u8 flipping;     // The kind of vehicle, as an Item, of which one is being flipped.
  u8 destination;  // 1 more than the destination whose sales are being made,
  u8 sold;         // and a bit for each one made.
  u8 cuts;         // Peat that a conversion still lets the player cut.
  std::array<u8, kAnimals> newborn;
  Latecomers late;
  Debt debt;
  u8 must_act;  // 1 from the placing of a worker until it has acted.
  u8 unused;

  Farm& farm() { return farms[turn]; }
  const Farm& farm() const { return farms[turn]; }
  u32 occupied() const { return farms[0].workers | farms[1].workers; }
  u32 buildings_in_play() const { return available | farms[0].buildings | farms[1].buildings; }
  bool is_in_supply(int tile) const { return supply[supply_of(tile)] != 0; }
  bool has_action() const { return (parts | left) != 0; }
  bool is_summer() const { return half_year % 2 == 0; }
  bool is_late() const {
    return !is_summer() && (phase == Phase::kVehiclesEmptied || phase == Phase::kBreeding);
  }
  bool is_work_phase() const { return phase >= Phase::kPlacement && phase <= Phase::kEndOfWork; }
};

}  // namespace lowlands::arle
