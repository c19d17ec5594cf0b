// The bots' judgement: a forecast of the scorepad, and moves chosen by trying them.
#include "lowlands/base/math.hpp"
#include "lowlands/games/lowlands/game.hpp"
#include "lowlands/games/lowlands/rules.hpp"

namespace lowlands::tiefland {
namespace {

// The seat's score if its flock bred on and the dike stayed as it is.
float forecast(const Components& c, const State& state, int seat) {
  const Farm& farm = state.farms[seat];
  const int upkeeps = state.step == Step::kOver ? 0 : kRounds - state.round;
  int flock = farm.sheep;
  for (int i = 0; i < upkeeps; ++i) flock = std::min<int>(flock + flock / 2, farm.capacity);
  int points = scorepad(c, state, seat).total() + (flock - farm.sheep) * c.sheep_value[state.value];
  if (upkeeps > 0) points += surge_gains(c, state, seat).vp - state.breaches[seat];
  const int prospects = farm.capacity + dike_points(state, seat) + farm.hand.total() / 2;
  return static_cast<float>(points) + 0.15F * static_cast<float>(upkeeps * prospects);
}

}  // namespace

PerSeat Game::evaluate(const State& state) const {
  PerSeat shares{};
  for (int seat = 0; seat < c_.players; ++seat) shares[seat] = forecast(c_, state, seat);
  softmax(std::span(shares.data(), c_.players), 3.0F + static_cast<float>(kRounds - state.round));
  return shares;
}

// At random, but never with pairs where plain cards will do, and never wasting a point on a draw.
Move Game::guide(const State& state, const Moves& moves, Rng& rng) const {
  if (state.step == Step::kDraw) return id::kDraw + state.points - 1;
  Moves plain = moves;
  for (Move move = id::kSubstitute; move < id::kContribute; ++move) {
    if (moves.contains(move)) plain.bits ^= bit(move - moves.first);
  }
  return random_move(plain.bits != 0 ? plain : moves, rng);
}

// The move with which the best of a few guided endings of the turn begins.
Move Game::greedy(const State& state, const Moves& moves, Rng& rng) const {
  constexpr int kEndings = 4;
  Move best = moves.nth(0);
  if (moves.count() == 1) return best;
  float best_value = -1e9F;
  const u64 luck = rng.next();
  moves.for_each([&](Move move) {
    for (int ending = 0; ending < kEndings; ++ending) {
      State next = state;
      Generator generator{.key = luck};
      for (Move step = move;; step = guide(next, legal_moves(next), rng)) {
        apply(next, step);
        deal(next, generator);
        if (next.step == Step::kOver || is_quiet(next)) break;
      }
      const float value = forecast(c_, next, state.actor);
      if (value > best_value) {
        best = move;
        best_value = value;
      }
    }
  });
  return best;
}

}  // namespace lowlands::tiefland
