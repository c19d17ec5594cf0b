#include "lowlands/engine/plan.hpp"

namespace lowlands {

Plan plan(const State& state, const BeamBudget& budget, Stop& stop) {
  return plan(state.game().engine(), state.row(), budget, stop);
}

Plan plan(const Engine& engine, const Row& row, const BeamBudget& budget, Stop& stop) {
  require_within("width", budget.width, 1, kMaxBeamWidth);
  if (budget.max_memory < 1) {
    throw Error(cat("max_memory must be at least 1 byte, not ", budget.max_memory));
  }
  const Facts& facts = engine.facts();
  if (facts.players > 1 && !facts.traits.is_cooperative) {
    throw Error(cat("cannot plan: ", facts.players, " seats compete in this game; use ismcts"));
  }
  if (row.player == kChance) throw Error("cannot plan: chance decides next");
  return engine.plan(row, budget, stop);
}

}  // namespace lowlands
