// The pieces of the rules that `lowlands bench` times.
#include "lowlands/games/rising_tide/game.hpp"

namespace lowlands::rising_tide {

std::vector<Probe<Game>> Game::probes() {
  return {{"water flow", "one Water Flows step over the whole map",
           [](const Game& /*game*/, const State& state) -> u64 {
             return flowed(state, state.water).over[0];
           }},
          {"flood", "a flood in one of the deepest regions, with its chain reactions",
           [](const Game& /*game*/, const State& state) -> u64 {
             const Basins full = state.water.over[kRegionCapacity - 1] & state.low;
             return flooded(state, lowest_bit(full != 0 ? full : state.low)).over[0];
           }},
          {"pump path", "every region that a station in one wet region could pump",
           [](const Game& /*game*/, const State& state) -> u64 {
             return pump_reach(state, lowest_bit(state.wet() != 0 ? state.wet() : state.low));
           }}};
}

}  // namespace lowlands::rising_tide
