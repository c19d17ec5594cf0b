// The ranges and the canonical form of a state's members. Reading a position ensures all of these,
// so only raw bytes can fail them.
#include "lowlands/games/arle/files/reading.hpp"

namespace lowlands::arle {
namespace {

bool has_sound_vehicles(const Components& c, const Farm& farm) {
  if (!std::ranges::is_sorted(farm.vehicles, std::greater{})) return false;
  std::array<u8, kItems - kHandcart> counts{};
  for (const u8 vehicle : farm.parked()) {
    const int item = vehicle_item(vehicle);
    if (item < kHandcart || item >= kItems) return false;
    const Equipment& piece = c.equipment_of(item);
    if (singles_taken(vehicle) > piece.singles || doubles_taken(vehicle) > piece.doubles) {
      return false;
    }
    ++counts[item - kHandcart];
  }
  return std::ranges::equal(counts, std::span(farm.stock).subspan(kHandcart));
}

// These two give the name of a member that is out of range, or "".
std::string_view unsound_member(const Components& c, const Farm& farm) {
  for (int tool = 0; tool < kTools; ++tool) {
    if (farm.tools[tool] > c.tools[tool].last) return "tools";
  }
  for (int peat = c.moor_peat + 1; peat <= kMaxMoorPeat; ++peat) {
    if (farm.moors[peat] != 0) return "dehydrated_moors";
  }
  if (farm.moors[kWetMoor] > c.start.moors[kWetMoor]) return "moors";
  if (farm.moors[kBoardwalk] > c.start.moors[kBoardwalk]) return "boardwalk_peat";
  if (farm.dikes > c.last_dike) return "dikes";
  if (farm.visited >= bit(kDestinations)) return "visited";
  if (farm.underway >= bit(kDestinations)) return "underway";
  if (farm.buildings >= bit(kBuildings)) return "buildings";
  if (farm.workers >= bit(kSpaces)) return "workers";
  return has_sound_vehicles(c, farm) ? "" : "vehicles";
}

std::string_view unsound_member(const Components& c, const State& state) {
  if (state.half_year >= c.half_years) return "half_year";
  if (state.phase > Phase::kOver) return "phase";
  if (state.turns_taken > c.turns()) return "turns";
  if (state.starter >= c.players) return "starting_player";
  if (state.turn >= c.players) return "actor";
  if (state.available >= bit(kBuildings)) return "buildings";
  if ((state.houses & ~buildings_of(kStarterHouse)) != 0) return "houses";
  if (state.action >= kSpaces + kBuildings || state.part >= kMaxParts) return "action";
  if (state.tools_moved >= bit(kTools)) return "action.tools_moved";
  if (state.must_act > (c.workers_must_act ? 1 : 0)) return "action.must_act";
  if (state.stowing > kMaxTileSize) return "loading";
  if (state.flipping != 0 && (state.flipping < kHandcart || state.flipping >= kItems)) {
    return "flipping";
  }
  if (state.destination > kDestinations) return "trip.destination";
  const int sales = state.destination == 0 ? 0 : c.destinations[state.destination - 1].sales;
  if (state.sold >= bit(sales)) return "trip.sales_made";
  if (state.late.stables > state.farm().stock[kStable]) return "late.stables";
  const Debt& debt = state.debt;
  if (std::ranges::max(debt.ways) >= c.bundles.size() ||
      !std::ranges::is_partitioned(debt.ways, [](BundleId way) { return way != 0; })) {
    return "debt.one_of";
  }
  if (debt.materials_paid > kMaterials >> kWood) return "debt.materials_paid";
  if (c.players == 1 && state.farms[1] != Farm{}) return "farms[1]";
  return state.unused == 0 ? "" : "unused";
}

}  // namespace

bool check_ranges(const Components& c, const State& state, Problems& problems) {
  for (int seat = 0; seat < c.players; ++seat) {
    const std::string_view name = unsound_member(c, state.farms[seat]);
    if (!problems.require(name.empty(), "farms[", seat, "].", name, ": is out of range")) {
      return false;
    }
  }
  const std::string_view name = unsound_member(c, state);
  return problems.require(name.empty(), name, ": is out of range");
}

}  // namespace lowlands::arle
