// Planning a whole game, where nobody and nothing can upset the plan.
#pragma once

#include "lowlands/engine/position.hpp"

namespace lowlands {

inline constexpr i64 kMaxBeamWidth = 100'000'000;

// The best line to the end that a beam search finds. It throws Error if seats compete, if chance
// lies ahead, or if the beam outgrows its memory.
Plan plan(const State& state, const BeamBudget& budget, Stop& stop);
// The same for a state's row.
Plan plan(const Engine& engine, const Row& row, const BeamBudget& budget, Stop& stop);

}  // namespace lowlands
