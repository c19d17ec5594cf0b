// What things are called in data files, positions and moves. A component set changes numbers and
// effects, never these, so that a move's name is the same in every set.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "lowlands/games/arle/game.hpp"
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {

using NameSpan = std::span<const std::string_view>;

// clang-format off
inline constexpr NameList<kItems> kItemNames{
    "food", "grain", "hide", "flax", "wool", "wood", "clay", "timber", "brick", "peat",
    "linen", "woolen", "leather", "summer_wear", "winter_wear", "leather_wear",
    "sheep", "cattle", "horse",
    "grain_field", "flax_field", "forest", "park", "stall", "depot", "stable", "double_stall",
    "peat_boat", "plow", "handcart", "wagon", "cart", "horse_cart", "carriage", "droshky"};
inline constexpr NameList<kSupplies> kSupplyNames{
    "field", "forest", "stall", "stable", "peat_boat", "handcart", "cart", "carriage"};
inline constexpr NameList<kTools> kToolNames{
    "fish_traps", "fleshing_beams", "weaving_looms", "slaughtering_tables", "spades",
    "shovels", "pottery_wheels", "ovens", "axes", "workbenches"};
inline constexpr NameList<kSpaces> kSpaceNames{
    "fisherman", "summer_grocer", "woolen_weaver", "colonist", "peat_cutter",
    "dike_builder", "clay_worker", "farmer", "forester", "woodcutter",
    "summer_master", "summer_carpenter", "builder", "warden", "summer_laborer",
    "peat_boatman", "tanner", "linen_weaver", "butcher", "cattle_trader",
    "winter_grocer", "builders_merchant", "potter", "baker", "wood_trader",
    "winter_master", "wainwright", "winter_carpenter", "dike_warden", "winter_laborer"};
inline constexpr NameList<kBuildings> kBuildingNames{
    "Farmer's House", "Plow Maker's Workshop", "Novice's Hut", "Workshop",
    "Weaving Parlor", "Colonist's House", "Carpenter's Workshop", "Schnapps Distillery",
    "Loading Station", "Litter Storage", "Wood Trader",
    "Turnery", "Smokehouse", "Smithy", "Cooperage", "Bakehouse",
    "Mill", "Weaving Mill", "Textile House", "Saddlery", "Joinery", "Waterfront House",
    "Potter's Inn", "Farmer's Inn", "Junk Dealer's Inn", "Gulf House Inn", "Milk House Inn",
    "Sluice Yard Inn",
    "Village Church", "Lutetsburg Castle", "Berum Castle"};
inline constexpr NameList<6> kCategoryNames{
    "starter_house", "small_house", "minor_craft", "major_craft", "inn", "large"};
inline constexpr NameList<kDestinations> kDestinationNames{
    "Hage", "Beemoor", "Dornum", "Norden", "Aurich", "Esens", "Emden", "Leer", "Bremen"};
inline constexpr NameList<11> kPhaseNames{
    "setup", "placement", "action", "end_of_work", "starter_houses", "vehicles_emptied",
    "breeding", "sustenance", "sustenance_due", "before_scoring", "over"};
inline constexpr NameList<12> kPromptNames{
    "none", "payment", "vehicle", "sale", "cut", "repeat", "newborn", "crowded", "worker",
    "choice", "house", "close"};
// clang-format on
inline constexpr NameList<2> kSeasonNames{"summer", "winter"};

constexpr NameSpan item_names(int first, int end) {
  return NameSpan(kItemNames).subspan(first, end - first);
}
inline constexpr NameSpan kGoodNames = item_names(0, kGoods);
inline constexpr NameSpan kAnimalNames = item_names(kSheep, kGoods);
inline constexpr NameSpan kTileNames = item_names(kGoods, kPeatBoat);
inline constexpr NameSpan kEquipmentNames = item_names(kPeatBoat, kItems);
inline constexpr NameSpan kVehicleNames = item_names(kHandcart, kItems);

template <std::size_t Size>
constexpr NameList<Size> names_of(const std::array<Item, Size>& items) {
  NameList<Size> names;
  for (std::size_t i = 0; i < Size; ++i) names[i] = kItemNames[items[i]];
  return names;
}
inline constexpr auto kCargoNames = names_of(kUnloaded);

constexpr Category category_of(int building) {
  int category = 0;
  while (building >= kFirstOfCategory[category + 1]) ++category;
  return static_cast<Category>(category);
}

// Of a space, or of kSpaces plus a building.
constexpr std::string_view action_key(int action) {
  return action < kSpaces ? kSpaceNames[action] : kBuildingNames[action - kSpaces];
}

// "horse_cart" as "Horse Cart".
std::string title(std::string_view name);

inline std::string action_name(int action) { return cat("the ", title(action_key(action))); }
std::string ways_phrase(const Components& c, const std::array<BundleId, kMaxWays>& ways);
std::string materials_phrase(int count);
std::string effect_phrase(const Components& c, const Effect& effect, int uses);
std::string debt_phrase(const Components& c, const Debt& debt);
std::string sales_phrase(const Components& c, int destination);
// What is left of the action under way.
std::string parts_phrase(const Components& c, const State& state);

// labels.cpp. What a farm has gained and lost: "+1 Sheep, -2 Food".
std::string changes(const Components& c, const Farm& before, const Farm& after);
// Lets the rules play the move and the automatic parts that follow it, and says what happened.
std::string tell(const Components& c, State& state, Move move);

}  // namespace lowlands::arle
