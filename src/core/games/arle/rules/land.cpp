// The Home Board: tiles, Dikes, moors and the Warden's flips.
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {

void lay_tile(State& state, int tile) {
  --state.supply[supply_of(tile)];
  ++state.farm().stock[tile];
  --state.farm().empty_land;
}

void remove_tile(State& state, int tile) {
  ++state.supply[supply_of(tile)];
  --state.farm().stock[tile];
  ++state.farm().empty_land;
}

void move_dikes(const Components& c, Farm& farm, int count) {
  const int moved = std::min(c.last_dike, farm.dikes + count);
  farm.empty_land += c.dike_land[moved] - c.dike_land[farm.dikes];
  farm.dikes = static_cast<u8>(moved);
}

u32 moors_of(const Farm& farm) {
  return nonzero(farm.bytes() + offsetof(Farm, moors)) & low_bits(kBoardwalk + 1);
}

void cut_peat(const Components& c, Farm& farm, int moor) {
  receive(c, farm, kPeat, 1);
  --farm.moors[moor];
  if (moor == kBoardwalk) {
    if (farm.moors[moor] == 0) farm.empty_land += c.boardwalk_land;
  } else if (moor == 1) {
    farm.empty_land += c.moor_land;
  } else {
    ++farm.moors[moor - 1];
  }
}

void remove_moor(const Components& c, Farm& farm, int moor) {
  farm.moors[moor] = moor == kBoardwalk ? 0 : farm.moors[moor] - 1;
  farm.empty_land += moor == kBoardwalk ? c.boardwalk_land : c.moor_land;
}

u32 flippable(const Farm& farm, Want want) {
  return those_below<kSupplies>(
      [&](int supply) {
        return (supply == 0 ? farm.moors[kWetMoor] : farm.stock[front_of(supply)]) != 0;
      },
      want);
}

void flip(const Components& c, State& state, int supply) {
  Farm& farm = state.farm();
  const int front = front_of(supply);
  if (supply == 0) {
    --farm.moors[kWetMoor];
    ++farm.moors[c.moor_peat];
  } else if (front >= kHandcart) {
    seek_vehicle(c, state, 0, front);
  } else {
    --farm.stock[front];
    ++farm.stock[front + 1];
  }
}

int count_empty_land(const Components& c, const Farm& farm) {
  int land = c.mainland + c.dike_land[farm.dikes] - popcount(farm.buildings);
  for (int tile = kGrainField; tile < kPeatBoat; ++tile) land -= farm.stock[tile];
  land -= c.moor_land * (farm.moors[kWetMoor] + farm.dehydrated_moors());
  return land - (farm.moors[kBoardwalk] != 0 ? c.boardwalk_land : 0);
}

int count_supply(const Components& c, const State& state, int supply) {
  return c.box[supply] - state.farms[0].tiles_from(supply) - state.farms[1].tiles_from(supply);
}

}  // namespace lowlands::arle
