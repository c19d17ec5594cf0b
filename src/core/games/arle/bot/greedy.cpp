// The bots' judgement: each decision looks to the end of its action, and asks the network there.
#include "lowlands/base/math.hpp"
#include "lowlands/games/arle/bot/lookahead.hpp"

namespace lowlands::arle {
namespace {

// In points. A move this much worse than the best gets 1/e of its attention.
constexpr float kPriorScale = 1.5F;
// The least attention that any legal move gets, against 1 for the best.
constexpr float kLeastPrior = 0.001F;

constexpr float kUnseen = -1e9F;

}  // namespace

Move Game::greedy(const State& state, const Moves& /*moves*/, Rng& /*rng*/) const {
  Move best = kNoMove;
  float most = 0;
  for_each_successor(state, [&](const State&, float potential, std::span<const Move> line) {
    if (best != kNoMove && potential <= most) return;
    best = line[0];
    most = potential;
  });
  return best;
}

// Self-play needs this only for settling up, so it does not depend on the shipped weights.
Move Game::rollout_move(const State& state, const Moves& moves, Rng& rng) const {
  return is_settling_up(state) ? settling_move(c_, state) : greedy(state, moves, rng);
}

bool Game::is_quiet(const State& state) const {
  return is_at_rest(state) && !is_settling_up(state);
}

bool Game::is_judged(const State& state) const {
  return at_turn_start(state) && !is_settling_up(state);
}

void Game::priors(const State& state, std::span<const Move> moves, std::span<float> weights) const {
  std::array<float, kNumMoves> potentials;
  potentials.fill(kUnseen);
  for_each_successor(state, [&](const State&, float potential, std::span<const Move> line) {
    potentials[line[0]] = std::max(potentials[line[0]], potential);
  });
  const float most = *std::ranges::max_element(potentials);
  for (std::size_t i = 0; i < moves.size(); ++i) {
    weights[i] = kLeastPrior + exponential((potentials[moves[i]] - most) / kPriorScale);
  }
}

int Game::stage(const State& state) const {
  const int steps = c_.turns() + static_cast<int>(Phase::kOver);
  const int step = state.half_year * steps + state.turns_taken + static_cast<int>(state.phase);
  // Within a step, each Starter House is a stage, and so is the end of an action under way.
  return 16 * step - 2 * popcount(state.houses) + (is_at_rest(state) ? 1 : 0);
}

}  // namespace lowlands::arle
