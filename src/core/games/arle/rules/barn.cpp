// The barn: equipment, and the room on vehicles.
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

// Gives one vehicle a new byte, 0 to remove it, and restores their order.
void set_vehicle(Farm& farm, int index, u8 vehicle) {
  auto& vehicles = farm.vehicles;
  for (; index > 0 && vehicles[index - 1] < vehicle; --index) vehicles[index] = vehicles[index - 1];
  for (; index + 1 < kMaxVehicles && vehicles[index + 1] > vehicle; ++index) {
    vehicles[index] = vehicles[index + 1];
  }
  vehicles[index] = vehicle;
}

}  // namespace

u32 equipment_with_room(const Components& c, const Farm& farm) {
  const int small = farm.small_equipment();
  const int large = farm.large_vehicles();
  if (small + large >= c.barn_spaces) return 0;
  constexpr u32 kSmall = low_bits(kCart - kPeatBoat);
  constexpr u32 kLarge = low_bits(kEquipmentKinds) & ~kSmall;
  return (small < c.small_spaces ? kSmall : 0) | (large < c.large_spaces ? kLarge : 0);
}

void add_equipment(State& state, int equipment) {
  --state.supply[supply_of(equipment)];
  ++state.farm().stock[equipment];
  if (equipment >= kHandcart) set_vehicle(state.farm(), kMaxVehicles - 1, empty_vehicle(equipment));
}

u32 idle_equipment(const Farm& farm) {
  u32 idle = held(farm, kPeatBoat, 2);
  for (const u8 vehicle : farm.parked()) {
    idle |= static_cast<u32>(!is_loaded(vehicle)) << (vehicle_item(vehicle) - kPeatBoat);
  }
  return idle;
}

void return_equipment(State& state, int equipment) {
  Farm& farm = state.farm();
  ++state.supply[supply_of(equipment)];
  --farm.stock[equipment];
  if (equipment < kHandcart) return;
  int index = 0;
  while (farm.vehicles[index] != empty_vehicle(equipment)) ++index;
  set_vehicle(farm, index, 0);
}

u32 loadable_sizes(const Components& c, const Farm& farm) {
  u32 sizes = 0;
  for (const u8 vehicle : farm.vehicles) sizes |= c.room[vehicle];
  return sizes;
}

u32 vehicle_choices(const Components& c, const State& state) {
  const auto& vehicles = state.farm().vehicles;
  u32 choices = 0;
  for (int i = 0; i < kMaxVehicles && vehicles[i] != 0; ++i) {
    const bool suits = state.stowing != 0 ? has_bit(c.room[vehicles[i]], state.stowing)
                                          : vehicle_item(vehicles[i]) == state.flipping;
    choices |= static_cast<u32>(suits && (i == 0 || vehicles[i] != vehicles[i - 1])) << i;
  }
  return choices;
}

void choose_vehicle(const Components& c, State& state, int index) {
  Farm& farm = state.farm();
  int vehicle = farm.vehicles[index];
  const int item = vehicle_item(farm.vehicles[index]);
  if (state.stowing == 0) {
    --farm.stock[item];
    ++farm.stock[item + 1];
    vehicle += empty_vehicle(item + 1) - empty_vehicle(item);
  } else if (state.stowing > 1 && c.equipment_of(item).doubles != 0) {
    // No two Single Spaces are adjacent on such a vehicle, so a bigger tile covers the Double.
    vehicle += kDoubleTaken + state.stowing - 2;
  } else {
    vehicle += state.stowing;
  }
  set_vehicle(farm, index, static_cast<u8>(vehicle));
  state.stowing = state.flipping = 0;
}

void seek_vehicle(const Components& c, State& state, int stowing, int flipping) {
  state.stowing = static_cast<u8>(stowing);
  state.flipping = static_cast<u8>(flipping);
  const u32 choices = vehicle_choices(c, state);
  if (popcount(choices) == 1) choose_vehicle(c, state, lowest_bit(choices));
}

}  // namespace lowlands::arle
