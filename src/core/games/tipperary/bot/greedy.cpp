// The rollout policy and the search's priors, which go by the ratings of placements, and the greedy
// bot, which has the network judge the best few.
#include "lowlands/games/tipperary/bot/ratings.hpp"
#include "lowlands/games/tipperary/game.hpp"
#include "lowlands/games/tipperary/rules/placement.hpp"
#include "lowlands/kit/evaluator.hpp"

namespace lowlands::tipperary {
namespace {

constexpr int kBeamOfGreedy = 6;
constexpr int kUnrated = -1;

// Calls `visit(move, rating)` for every whole placement, with the next move that leads to it.
void rate_placements(const Components& c, const State& state, auto&& visit) {
  const Ratings ratings(c, state);
  for_each_placement(c, state, [&](Placement placement, const Shape& shape) {
    const auto [choice, row, column] = moves_to(state, placement);
    visit(choice != kNoMove ? choice
          : row != kNoMove  ? row
                            : column,
          ratings.of(placement.corner, shape));
  });
}

}  // namespace

Move Game::rollout_move(const State& state, const Moves& moves, Rng& rng) const {
  if (moves.count() == 1) return moves.nth(0);
  if (state.may_take_bonus_tile()) return move_of(Verb::kTakeBonusTile);
  Move best = kNoMove;
  int most = kUnrated;
  int ties = 0;
  rate_placements(c_, state, [&](Move move, int rating) {
    if (rating < most) return;
    ties = rating > most ? 1 : ties + 1;
    most = rating;
    if (ties == 1 || rng.below(ties) == 0) best = move;
  });
  return best;
}

Move Game::greedy(const State& state, const Moves& moves, Rng& rng) const {
  if (moves.count() == 1) return moves.nth(0);
  Evaluator evaluator(*this);
  Move best = kNoMove;
  float most = 0;
  for_each_candidate(state, kBeamOfGreedy, [&](std::span<const Move> line) {
    State next = state;
    for (const Move move : line) apply(next, move);
    while (!evaluator.can_judge(next)) apply(next, rollout_move(next, legal_moves(next), rng));
    const float merit = evaluator.merit(evaluator(next), state.turn);
    if (best == kNoMove || merit > most) std::tie(best, most) = std::pair(line[0], merit);
  });
  return best;
}

void Game::priors(const State& state, std::span<const Move> moves, std::span<float> weights) const {
  // A move that is two points better gets e times the attention.
  constexpr float kScale = 2 * Ratings::kPoint;
  std::array<int, kNumMoves> best;
  best.fill(kUnrated);
  int most = kUnrated;
  rate_placements(c_, state, [&](Move move, int rating) {
    best[move] = std::max(best[move], rating);
    most = std::max(most, rating);
  });
  best[move_of(Verb::kTakeBonusTile)] = most;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    weights[i] = exponential(std::max(static_cast<float>(best[moves[i]] - most) / kScale, -8.0F));
  }
}

}  // namespace lowlands::tipperary
