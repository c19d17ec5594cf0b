// Objectives, and the result of the game.
#include "lowlands/games/rising_tide/game.hpp"

namespace lowlands::rising_tide {

bool is_met(const State& state, const Objective& objective) {
  if (objective.goal == Goal::kStructure) return has_bit(state.built, objective.count);
  if (objective.goal == Goal::kPopulation) {
    return state.population.total(objective.regions) >= objective.count;
  }
  if (objective.goal == Goal::kDry) {
    return (state.water.over[0] & objective.regions) == 0 &&
           !(objective.locations - state.diked).any();
  }
  const Building building = objective.goal == Goal::kPorts ? kPort : kStation;
  return popcount(state.buildings[building] & objective.regions) >= objective.count;
}

u64 met_objectives(const Components& c, const State& state) {
  u64 met = 0;
  for (const int index : Bits(state.objectives)) {
    met |= u64{is_met(state, c.objectives[index])} << index;
  }
  return met;
}

bool has_won(const Components& c, const State& state) {
  for (const int index : Bits(state.objectives)) {
    if (!is_met(state, c.objectives[index])) return false;
  }
  return true;
}

PerSeat Game::scores(const State& state) const {
  return shared(c_, static_cast<float>(popcount(met_objectives(c_, state))));
}

PerSeat Game::returns(const State& state) const {
  return shared(c_, state.ending == Ending::kWon ? 1.0F : 0.0F);
}

}  // namespace lowlands::rising_tide
