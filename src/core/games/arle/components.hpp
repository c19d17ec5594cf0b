// The components as the rules use them. data/arle.toml has the values.
#pragma once

#include <algorithm>
#include <cstring>
#include <vector>

#include "lowlands/base/lanes.hpp"
#include "lowlands/base/reader.hpp"
#include "lowlands/games/arle/moves.hpp"

namespace lowlands::arle {

inline constexpr int kMaxParts = 6;
inline constexpr int kMaxTrades = 4;
inline constexpr int kMaxSteps = 8;
inline constexpr int kMaxTileSize = 4;
inline constexpr int kMaxDikes = 15;
inline constexpr int kMaxSales = 8;

// Counts of the first 32 items, which are all that can be paid or sold.
using Counts = std::array<u8, 32>;

// Whether `held` has at least `needed` of every item.
inline bool covers(const u8* held, const Counts& needed) {
  return lane_signs((load_counts(held) >= load_counts(needed.data())) &
                    (load_counts(held + 16) >= load_counts(&needed[16]))) == low_bits(kLanes);
}

// Counts Timber as Wood too, and Bricks as Clay. Pooled goods cover a pooled cost exactly when
// the cost can be paid with stand-ins.
inline Counts pooled(const u8* items) {
  // Whole lanes are stored, since a wide load after a narrow store would stall.
  constexpr CountLanes kPlain{0, 0, 0, 0, 0, 255, 255};
  static_assert(kWood == 5 && kClay == 6 && kTimber == 7 && kBrick == 8);
  const CountLanes own = load_counts(items);
  const CountLanes sum = own + (load_counts(items + 2) & kPlain);
  const CountLanes saturated = sum | std::bit_cast<CountLanes>(sum < own);
  return std::bit_cast<Counts>(std::array<CountLanes, 2>{saturated, load_counts(items + 16)});
}

struct Bundle {
  Counts counts{};
  Counts pooled{};
  u32 kinds = 0;  // A bit for each item in it.
};

// An index of Components::bundles. 0 is the empty bundle.
using BundleId = u8;

// Bundles of which the player pays one. None has all the kinds of goods that another has.
struct Cost {
  std::array<BundleId, kMaxWays> ways{};
  u8 size = 1;
};

struct Trade {
  BundleId pay;
  BundleId gain;
};

enum class Kind : u8 {
  kGain,
  kAdvance,
  kDikes,
  kChoose,
  kConvert,
  kMaster,
  kCutPeat,
  kDehydrate,
  kFlip,
  kPlace,
  kStable,
  kBuilding,
  kEquipment,
  kFieldsToForests,
  kExchangeForPlows,
  kImitate,
  kLoadPeat,
};

// What an effect is counted by: an Item, kPerTool plus a Tool, or one of the others.
inline constexpr u8 kPerTool = kItems;
inline constexpr u8 kPerDairyAnimal = kPerTool + kTools;
inline constexpr u8 kPerField = kPerDairyAnimal + 1;
inline constexpr u8 kPerStall = kPerField + 1;
inline constexpr u8 kOnce = kPerStall + 1;

struct Effect {
  Kind kind{};
  bool is_automatic = false;
  bool is_free = false;
  bool uses_animals = false;  // It may be paid with them, or needs them.
  u8 count = 1;
  u8 per = kOnce;
  u8 steps = 0;  // The length of the next two.
  std::array<u8, kMaxSteps> thresholds{};
  std::array<u8, kMaxSteps> amounts{};
  u8 tool = 0;
  BundleId goods = 0;
  BundleId needs = 0;
  u8 cut_peat = 0;
  Cost cost;
  u8 num_trades = 0;
  std::array<Trade, kMaxTrades> trades{};
  u32 replaceable = 0;  // The goods that have a fallback.
  std::array<u8, kGoods> fallback{};
  // Its moves have this verb and, for a kind that has `options`, those subjects.
  Verb verb{};
  u32 options = 0;
  // Every move that it may ever offer.
  Moves moves;
};

enum class Order : u8 { kListed, kAny, kOne };

// What a space or a building does.
struct Action {
  Order order = Order::kListed;
  u8 all_parts = 0;
  std::array<Effect, kMaxParts> effects;
};

struct Space {
  u8 fee = 0;
  u8 fee_fallback = kFood;  // Food stands for none.
};

// Points are in halves throughout.
struct Building {
  Cost cost;
  u8 different_materials = 0;
  int points = 0;
};

struct ToolTrack {
  Cost cost;
  u8 last = 0;
  std::array<u8, kMaxSteps> counts{};
  std::array<int, kMaxSteps> points{};
};

struct Equipment {
  Cost cost;
  u8 singles = 0;
  u8 doubles = 0;
};

struct Load {
  u8 size = 1;
  u8 peat = 0;
};

// One bundle of one sale.
struct Offer {
  Move move;
  BundleId items;
  u8 sale;
  u8 food;
};

struct Destination {
  u8 size = 1;
  u8 sales = 0;
  std::vector<Offer> offers;
  int moor_sale = -1;  // The sale that takes a moor, if any.
  u8 moor_food = 0;
};

struct Housing {
  int dikes = 0;
  int land = 1;
  int stall = 1;
  int stable = 1;
  int park = 0;
  // The smallest herd that can have a newborn.
  int parents = 255;
  int max_stalls = 0;
  int max_births = 0;
  int stall_litter = 0;  // The most that are born in one.
  int stable_litter = 0;
  std::vector<int> stall_births;  // By the animals in it.
  std::vector<int> stable_births;
  // For a number of Stalls, Stables and newborns, a bit for each number of animals that can stand
  // in those and have exactly that many.
  std::vector<u128> occupancies;

  int most_births(int stalls, int stables) const {
    return stalls * stall_litter + stables * stable_litter;
  }
  std::size_t row(int stalls, int stables) const {
    return static_cast<std::size_t>(stables * (max_stalls + 1) + stalls) * (max_births + 1);
  }
};

// A value for each number from 0 to 255.
template <class T>
using ByCount = std::array<T, 256>;

struct Components {
  Components(int seats, int rules_version, const Reader& root);

  int players;
  // These two are all that rules version 2 changes.
  bool workers_must_act;
  bool animals_need_homes_at_once;

  int half_years = 0;
  int workers = 0;
  Farm start{};
  std::array<u8, kSupplies> box{};
  std::array<u8, kGoods> limit{};
  std::vector<Bundle> bundles{1};

  std::array<Action, kSpaces + kBuildings> actions;
  std::array<Space, kSpaces> spaces;
  std::array<u32, 2> season{};  // The spaces of summer and of winter.
  ByCount<u32> paid_in_food{};  // The spaces whose fee this much Food pays.
  u32 with_fee_fallback = 0;
  u32 imitators = 0;
  u32 always_workable = 0;  // The spaces at which any farm can act.
  std::array<Building, kBuildings> buildings;
  u32 built_of_timber = 0;  // The buildings that cannot be paid for without it.
  u32 built_of_brick = 0;
  u32 first_game = 0;
  std::array<int, kDrawn.size()> draws{};
  std::array<ToolTrack, kTools> tools;

  int last_dike = 0;
  std::array<u8, kMaxDikes + 1> dike_land{};
  int moor_land = 0;
  int boardwalk_land = 0;
  int moor_peat = 1;
  // The land that a farm would have with no Dike moved and nothing on it, not even a moor.
  int mainland = 0;
  Housing housing;

  int small_spaces = 0;  // With the shared ones.
  int large_spaces = 0;
  int barn_spaces = 0;
  std::array<Equipment, kEquipmentKinds> equipment;
  std::array<Load, kLoads> loads;
  std::array<Destination, kDestinations> destinations;
  // By a vehicle's byte, a bit for each size of tile that it has room for.
  std::array<u8, 128> room{};
  int boat_peat = 1;
  u32 boat_goods = 0;

  ByCount<u8> sheep_milk{};
  ByCount<u8> cattle_milk{};
  ByCount<u8> fleece{};
  std::array<BundleId, 3> harvest{};  // Of a Grain Field, a Flax Field and a Forest.
  int november_food = 0;
  int november_peat = 0;
  int may_food = 0;

  std::array<i16, kItems> item_points{};
  ByCount<i16> track_points{};
  ByCount<i16> food_points{};
  int depot_factor = 1;
  std::array<int, kMaxDikes + 1> dike_points{};
  int wet_moor_points = 0;
  int dehydrated_moor_points = 0;
  int boardwalk_points = 0;
  std::array<i16, 1 << kDestinations> travel_points{};  // By the set of destinations.
  std::array<int, kAnimals> animal_points{};
  int no_large_vehicle_points = 0;
  int bottleneck_points = 0;
  int solo_target = 0;

  int most_tiles = 0;  // In any one supply.
  int most_tools = 0;  // On any one track.
  int max_length = 0;

  int turns() const { return workers * players; }
  u32 in_season(const State& state) const { return season[state.half_year % 2]; }
  const Equipment& equipment_of(int item) const { return equipment[item - kPeatBoat]; }
  const Action& action_of(int building) const { return actions[kSpaces + building]; }
  int tool_count(const Farm& farm, int tool) const { return tools[tool].counts[farm.tools[tool]]; }
};

}  // namespace lowlands::arle
