// Rates a placement space by space, without playing it: the greedy bot, and the search's priors.
#include "lowlands/base/math.hpp"
#include "lowlands/games/tipperary/bot/evaluation.hpp"
#include "lowlands/games/tipperary/rules/placement.hpp"

namespace lowlands::tipperary {
namespace {

class Ratings {
 public:
  Ratings(const Components& c, const State& state);

  float of(Cell corner, const Shape& shape) const {
    float total = 0;
    for (const Shape::Part part : shape.spaces()) {
      const int index = Patch::index(corner.moved(part.right, part.down));
      total += ground_[index] + features_[kLayers[part.space]][index] + worth_[part.space] +
               (part.symbol ? kSpaceWeights.symbol : 0);
    }
    return total;
  }

 private:
  // The last entry stands for all that is outside the window.
  using Map = std::array<float, Patch::kSpaces + 1>;
  enum Layer : u8 { kPlain, kOneSheep, kTwoSheep, kGrain, kStill, kRuins, kBogs, kNumLayers };
  static constexpr std::array<Layer, kNumSpaces> kLayers{
      kPlain, kPlain, kOneSheep, kOneSheep, kTwoSheep, kGrain, kStill, kRuins, kBogs};

  static void add(Map& map, const Patch& where, float amount) {
    where.for_each([&](int index) { map[index] += amount; });
  }
  void rate_ground(const Inputs& inputs, bool is_tile);
  void rate_flocks(const Inputs& inputs, int largest);

  Map ground_{};
  std::array<Map, kNumLayers> features_{};
  std::array<float, kNumSpaces> worth_{};
};

Ratings::Ratings(const Components& c, const State& state) {
  const SpaceWeights& w = kSpaceWeights;
  const Inputs inputs(c, state, state.turn);
  const Player& player = state.player();
  if (state.prompt != Prompt::kWoodenSheep) rate_ground(inputs, state.prompt == Prompt::kTile);
  if (state.prompt == Prompt::kTower) return;
  rate_flocks(inputs, player.flock);
  if (player.barrel < c.last_whiskey_space()) {
    for (const Patch& side : inputs.distilleries.shifts()) add(features_[kGrain], side, w.whiskey);
    for (const Patch& side : inputs.grain.shifts()) add(features_[kStill], side, w.whiskey);
  }
  add(features_[kRuins], inputs.ruins.beside(), w.ruin_pair);
  add(features_[kRuins], inputs.tower_sites, w.tower);
  add(features_[kBogs], inputs.bog_sites, w.bonus_tile);

  const float time_left = static_cast<float>(inputs.tiles_left) / c.rounds;
  for (int space = 0; space < kNumSpaces; ++space) {
    worth_[space] = w.sheep * sheep_on(Space(space)) + w.stone_circle * stone_points(Space(space));
    if (space >= kGrainField && space <= kBog) worth_[space] = w.feature * time_left;
  }
}

void Ratings::rate_ground(const Inputs& inputs, bool is_tile) {
  const SpaceWeights& w = kSpaceWeights;
  const Goal goal = find_goal(inputs);
  const bool last = inputs.tiles_left == 0;
  const float inside = last ? static_cast<float>(goal.longer_side)
                            : w.inside_goal + w.inside_goal_late / inputs.tiles_left;
  ground_.fill(w.outside_goal);
  goal.spaces.for_each([&](int index) { ground_[index] = inside; });
  const Patch empty = ~inputs.taken;
  inputs.taken.for_each([&](int index) { ground_[index] = 0; });
  const bool can_enclose = inputs.unexplored.count() <= inputs.towers + !is_tile;
  add(ground_, inputs.unexplored, last && can_enclose ? 4 : w.exploration);
  if (last) return;
  const auto sides = inputs.taken.shifts();
  for (const Patch& side : sides) add(ground_, side & empty, w.contact);
  add(ground_, ((sides[0] & sides[1]) | (sides[2] & sides[3])) & empty, w.pocket);
  const Patch sites =
      inputs.tower_sites | inputs.bog_sites | inputs.grain.beside() | inputs.distilleries.beside();
  add(ground_, sites & empty, w.blocks_site);
}

void Ratings::rate_flocks(const Inputs& inputs, int largest) {
  const SpaceWeights& w = kSpaceWeights;
  std::array<u8, Patch::kSpaces> joined{};
  const Patch free = ~inputs.taken | inputs.meadows;
  inputs.for_each_flock([&](const Patch& flock, int sheep) {
    const Patch rim = flock.beside() & free;
    rim.for_each([&](int index) { joined[index] += sheep; });
    if (sheep == largest) add(ground_, rim, w.blocks_flock);
  });
  (inputs.pastures.beside() & free).for_each([&](int index) {
    for (int sheep = 1; sheep <= 2; ++sheep) {
      const int gain = joined[index] + sheep - largest;
      features_[kOneSheep + sheep - 1][index] =
          w.other_flock + w.largest_flock * static_cast<float>(std::max(gain, 0));
    }
  });
}

// Calls `visit(move, points)` for every whole placement, with the next move that leads to it.
void rate_placements(const Components& c, const State& state, auto&& visit) {
  const Ratings ratings(c, state);
  for_each_placement(c, state, [&](Placement placement, const Shape& shape) {
    const float points = ratings.of(placement.corner, shape);
    if (state.is_choosing_tile()) {
      visit(move_of(Verb::kTile, placement.choice), points);
    } else if (state.row == kNone) {
      visit(move_of(Verb::kRow, placement.corner.row), points);
    } else {
      visit(move_of(Verb::kColumn, placement.corner.column), points);
    }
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
