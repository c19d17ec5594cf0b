// Floods, water flow and pump paths, on bitboards.
#include "lowlands/games/rising_tide/rules/rules.hpp"

namespace lowlands::rising_tide {
namespace {

constexpr auto kEachBasin = [] {
  std::array<Basins, 32> basins{};
  for (int basin = 0; basin < 32; ++basin) basins[basin] = bit(basin);
  return basins;
}();

// Returns how many cubes had to leave.
int displace(Population& population, const Water& water) {
  int lost = 0;
  for (int n = 0; n < kRegionCapacity; ++n) {
    const Basins crowded = population.over[n] & water.over[kRegionCapacity - 1 - n];
    lost += popcount(crowded);
    population.over[n] ^= crowded;
  }
  return lost;
}

}  // namespace

// Every basin is visited so that the loop becomes a few vector instructions with no branch.
Basins spread(const State& state, Basins sources) {
  Basins reached = 0;
#pragma GCC unroll 1
  for (int basin = 0; basin < 32; ++basin) {
    reached |= state.open[basin] & -static_cast<Basins>((sources & kEachBasin[basin]) != 0);
  }
  return reached;
}

Water flooded(const State& state, int region) {
  Water water = state.water;
  Basins flooding = bit(region);
  for (Basins waiting = flooding; waiting != 0;) {
    const Basins reached = state.open[lowest_bit(waiting)] & state.low & ~flooding;
    const Basins full = reached & water.over[kRegionCapacity - 1];
    water.add_one(reached & ~full);
    flooding |= full;
    waiting = (waiting & (waiting - 1)) | full;
  }
  return water;
}

Water flowed(const State& state, Water water) {
  const Basins exposed = state.low & ~state.shielded;
  for (int n = kMaxSeaLevel - 1; n > 0; --n) {
    water.over[n - 1] |= water.over[n] | (spread(state, water.over[n]) & exposed);
  }
  return water;
}

Basins pump_reach(const State& state, int station) {
  const Basins wet = state.wet();
  Basins reach = wet & bit(station);
  for (Basins edge = reach; edge != 0; reach |= edge) edge = spread(state, edge) & wet & ~reach;
  return reach;
}

Basins ready_stations(const State& state) {
  return state.buildings[kStation] & state.wet() & ~state.operated;
}

void remove_cube(State& state, int region) {
  state.water.remove_one(bit(region));
  ++state.water_supply;
}

bool place_water(const Components& c, State& state, const Water& water) {
  const int supply = c.water_cubes - water.total();
  if (supply < 0) {
    end_game(state, Ending::kNoWaterCubes);
    return false;
  }
  state.water = water;
  state.water_supply = supply;
  if (state.population.over[0] == 0) return true;
  state.population_lost += displace(state.population, water);
  if (state.population_lost < c.loss_limit) return true;
  end_game(state, Ending::kPopulationLoss);
  return false;
}

}  // namespace lowlands::rising_tide
