// The short list of a turn: the best placements of each piece by a quick rating.
#include "lowlands/games/tipperary/bot/ratings.hpp"
#include "lowlands/games/tipperary/bot/towers.hpp"
#include "lowlands/games/tipperary/rules/placement.hpp"

namespace lowlands::tipperary {
namespace {

// How many placements are kept of each piece. benchmarks/turns.py measures what that loses.
constexpr int kKeptOfLandscapeTile = 64;
constexpr int kKeptOfWoodenSheep = 2;
constexpr int kKeptOfOtherPiece = 24;

class Ranking {
 public:
  void add(Placement placement, float points) {
    entries_.push_back({points, static_cast<int>(entries_.size()), placement});
  }

  // The best comes first, and of equals the one that was added first.
  void visit_best(int most, const State& state, const LineVisitor& visit) {
    const auto rank = [](const Entry& entry) { return std::pair(-entry.points, entry.number); };
    const std::span best = std::span(entries_).first(std::min<std::size_t>(most, entries_.size()));
    std::ranges::nth_element(entries_, entries_.begin() + std::ssize(best), {}, rank);
    std::ranges::sort(best, {}, rank);
    for (const Entry& entry : best) {
      const std::array<Move, 3> moves = moves_to(state, entry.placement);
      visit({std::ranges::find_if(moves, [](Move move) { return move != kNoMove; }), moves.end()});
    }
  }

 private:
  struct Entry {
    float points;
    int number;
    Placement placement;
  };
  std::vector<Entry> entries_;
};

// A sheep changes only the flocks, so that part of the evaluation is quick enough to rate it.
void for_each_best_meadow(const Components& c, const State& state, const LineVisitor& visit) {
  const Inputs inputs(c, state, state.turn);
  const Goal goal = find_goal(inputs, kProspectWeights.good_luck);
  Ranking meadows;
  for_each_placement(c, state, [&](Placement placement, const Shape& /*sheep*/) {
    meadows.add(placement, prospect_with_sheep(inputs, goal, placement.corner));
  });
  meadows.visit_best(kKeptOfWoodenSheep, state, visit);
}

// The ratings miss what a tile's spaces do for each other, so the two tiles are ranked apart.
void for_each_best_placement(const Components& c, const State& state, const LineVisitor& visit) {
  const Ratings ratings(c, state);
  std::array<Ranking, 2> pieces;
  for_each_placement(c, state, [&](Placement placement, const Shape& shape) {
    pieces[placement.choice >= kOrientations].add(placement, ratings.of(placement.corner, shape));
  });
  const int kept = state.prompt == Prompt::kTile ? kKeptOfLandscapeTile : kKeptOfOtherPiece;
  for (Ranking& ranking : pieces) ranking.visit_best(kept, state, visit);
}

}  // namespace

void Game::for_each_candidate(const State& state, const LineVisitor& visit) const {
  if (state.prompt == Prompt::kWoodenSheep) {
    if (state.may_take_bonus_tile()) visit(std::array{move_of(Verb::kTakeBonusTile)});
    for_each_best_meadow(c_, state, visit);
  } else if (state.prompt == Prompt::kTower && state.row == kNone) {
    for_each_tower_plan(c_, state, visit);
  } else {
    for_each_best_placement(c_, state, visit);
  }
}

}  // namespace lowlands::tipperary
