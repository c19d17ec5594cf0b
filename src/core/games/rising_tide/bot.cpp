// A first heuristic: the move that leaves the most water cubes and objectives.
#include "lowlands/base/math.hpp"
#include "lowlands/games/rising_tide/game.hpp"

namespace lowlands::rising_tide {

Move Game::greedy(const State& state, const Moves& moves, Rng& rng) const {
  Move best = kNoMove;
  float most = -1;
  moves.for_each([&](Move move) {
    State child = state;
    apply(child, move);
    const float value = evaluate(child)[0] + 0.001F * rng.unit();
    if (value > most) {
      most = value;
      best = move;
    }
  });
  return best;
}

Move Game::guide(const State& state, const Moves& moves, Rng& rng) const {
  return greedy(state, moves, rng);
}

bool Game::is_quiet(const State& state) const { return state.prompt == Prompt::kAction; }

PerSeat Game::evaluate(const State& state) const {
  if (state.step == Step::kOver) return returns(state);
  return shared(logistic(0.1F * state.water_supply + scores(state)[0] - 4));
}

}  // namespace lowlands::rising_tide
