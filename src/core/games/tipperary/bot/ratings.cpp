#include "lowlands/games/tipperary/bot/ratings.hpp"

namespace lowlands::tipperary {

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
  for (const Patch& side : inputs.taken.shifts()) add(ground_, side & empty, w.contact);
  add(ground_, inputs.taken.flanked() & empty, w.pocket);
  const Patch sites =
      inputs.tower_sites | inputs.bog_sites | inputs.grain.beside() | inputs.distilleries.beside();
  add(ground_, sites & empty, w.blocks_site);
}

void Ratings::rate_flocks(const Inputs& inputs, int largest) {
  const SpaceWeights& w = kSpaceWeights;
  std::array<u8, Patch::kSpaces> joined{};
  const Patch free = ~inputs.taken | inputs.meadows;
  inputs.for_each_flock([&](const Patch& flock) {
    const int sheep = inputs.sheep_in(flock);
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

}  // namespace lowlands::tipperary
