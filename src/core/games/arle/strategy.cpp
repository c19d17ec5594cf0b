// The bots' judgement.
#include "lowlands/base/math.hpp"
#include "lowlands/games/arle/game.hpp"
#include "lowlands/games/arle/rules.hpp"

namespace lowlands::arle {

Move Game::greedy(const State& state, const Moves& moves, Rng& rng) const {
  Move best = kNoMove;
  float best_value = -1e9F;
  moves.for_each([&](Move move) {
    State child = state;
    apply(child, move);
    const float value = scores(child)[state.mover] + 0.25F * rng.unit();
    if (value > best_value) {
      best_value = value;
      best = move;
    }
  });
  return best;
}

Move Game::guide(const State& state, const Moves& moves, Rng& rng) const {
  return greedy(state, moves, rng);
}

bool Game::is_quiet(const State& state) const { return state.prompt == Prompt::kWorker; }

PerSeat Game::evaluate(const State& state) const {
  const PerSeat points = scores(state);
  const float rival = c_.players == 1 ? 0.5F * static_cast<float>(c_.solo_target) : points[1];
  const float first = logistic((points[0] - rival) / 10);
  return {first, 1 - first};
}

}  // namespace lowlands::arle
