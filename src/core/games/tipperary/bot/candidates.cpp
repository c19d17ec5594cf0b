// The short list of a turn: the best placements of each piece by a quick rating.
#include "lowlands/base/flatten.hpp"
#include "lowlands/games/tipperary/bot/ratings.hpp"
#include "lowlands/games/tipperary/bot/towers.hpp"
#include "lowlands/games/tipperary/game.hpp"
#include "lowlands/games/tipperary/rules/placement.hpp"

namespace lowlands::tipperary {
namespace {

// These multiply with the tile's placements, so few are kept unless the beam is wide.
constexpr int kKeptOfWoodenSheep = 3;
constexpr int kBeamForWoodenSheep = 8;
constexpr int kKeptOfBonusTile = 24;

class Ranking {
 public:
  Ranking() { entries_.reserve(kUsualPlacements); }

  void add(Placement placement, int rating) {
    const auto [choice, corner] = placement;
    entries_.push_back(-rating * (i64{1} << kPlacementBits) + (choice << 16 | corner.order()));
  }

  // The best comes first.
  void visit_best(int most, const State& state, const LineVisitor& visit) {
    const std::span best = std::span(entries_).first(std::min<std::size_t>(most, entries_.size()));
    std::ranges::nth_element(entries_, entries_.begin() + std::ssize(best));
    std::ranges::sort(best);
    for (const i64 entry : best) {
      const auto byte = [entry](int number) { return static_cast<u8>(entry >> 8 * number); };
      const std::array<Move, 3> moves = moves_to(state, {byte(2), {byte(0), byte(1)}});
      visit({std::ranges::find_if(moves, [](Move move) { return move != kNoMove; }), moves.end()});
    }
  }

 private:
  static constexpr int kUsualPlacements = 512;
  static constexpr int kPlacementBits = 24;
  // From the top: the rating negated, and a byte each for the choice, the row and the column.
  std::vector<i64> entries_;
};

}  // namespace

[[LOWLANDS_FLATTEN]] void Game::for_each_candidate(const State& state, int beam,
                                                   const LineVisitor& visit) const {
  // A sheep loses nothing by waiting until the bonus tile is known.
  if (state.may_take_bonus_tile()) return visit(std::array{move_of(Verb::kTakeBonusTile)});
  if (state.prompt == Prompt::kTower && state.row == kNone) {
    return for_each_tower_plan(c_, state, visit);
  }
  // The ratings miss what a tile's spaces do for each other, so the two tiles are ranked apart.
  const Ratings ratings(c_, state);
  std::array<Ranking, 2> pieces;
  for_each_placement(c_, state, [&](Placement placement, const Shape& shape) {
    pieces[placement.choice >= kOrientations].add(placement, ratings.of(placement.corner, shape));
  });
  // A search that doubles its beam has four times the time. The last tile is rated worst, since a
  // single space may then decide the rectangle.
  const bool is_last = state.round == c_.rounds;
  int kept = std::max(beam * beam / (is_last ? 2 : 8), 1);
  if (state.prompt == Prompt::kWoodenSheep) {
    kept = std::min(kept, std::max(kKeptOfWoodenSheep, beam / kBeamForWoodenSheep));
  }
  if (state.prompt == Prompt::kBonusTile) kept = std::min(kept, std::max(kKeptOfBonusTile, beam));
  // The column that a plan of towers meant must be among them.
  if (state.prompt == Prompt::kTower) kept = kCoordinates;
  for (Ranking& ranking : pieces) ranking.visit_best(kept, state, visit);
}

}  // namespace lowlands::tipperary
