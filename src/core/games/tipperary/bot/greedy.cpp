// The greedy bot and the search's priors, which both go by the ratings of placements.
#include "lowlands/base/math.hpp"
#include "lowlands/games/tipperary/bot/ratings.hpp"
#include "lowlands/games/tipperary/rules/placement.hpp"

namespace lowlands::tipperary {
namespace {

// Calls `visit(move, points)` for every whole placement, with the next move that leads to it.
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

constexpr float kUnrated = -1e6F;

}  // namespace

Move Game::greedy(const State& state, const Moves& moves, Rng& rng) const {
  if (moves.count() == 1) return moves.nth(0);
  // A sheep is better placed once the bonus tile is known.
  if (moves.contains(move_of(Verb::kTakeBonusTile))) return move_of(Verb::kTakeBonusTile);
  Move best = kNoMove;
  float most = kUnrated;
  int ties = 0;
  rate_placements(c_, state, [&](Move move, float points) {
    if (points < most) return;
    ties = points > most ? 1 : ties + 1;
    most = points;
    if (ties == 1 || rng.below(ties) == 0) best = move;
  });
  return best;
}

void Game::priors(const State& state, std::span<const Move> moves, std::span<float> weights) const {
  std::array<float, kNumMoves> best;
  best.fill(kUnrated);
  float most = kUnrated;
  rate_placements(c_, state, [&](Move move, float points) {
    best[move] = std::max(best[move], points);
    most = std::max(most, points);
  });
  best[move_of(Verb::kTakeBonusTile)] = most;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    weights[i] = exponential(std::max((best[moves[i]] - most) / kPriorScale, -8.0F));
  }
}

}  // namespace lowlands::tipperary
