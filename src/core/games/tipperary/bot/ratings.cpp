#include "lowlands/games/tipperary/bot/ratings.hpp"

#include "lowlands/base/flatten.hpp"
#include "lowlands/games/tipperary/bot/goal.hpp"

namespace lowlands::tipperary {

[[LOWLANDS_FLATTEN, gnu::noinline]] Ratings::Ratings(const Components& c, const State& state) {
  const Player& player = state.player();
  const Landscape land(player.display, hometown(c, state, state.turn));
  rate_flocks(land, player.flock);
  if (state.prompt == Prompt::kWoodenSheep) {
    // Of equal meadows, the best lets its flock grow on.
    for (const Patch& side : land.open.shifts()) add(ground_, side & land.meadows, kPoint / 2);
    add(ground_, land.meadows.beside() & land.meadows, kPoint / 4);
    return;
  }
  rate_ground(land, Means(c, state, state.turn));

  // Whiskey is worth the track's next step, and a piece of one space as much as a tile's spaces.
  const int next = std::min(player.barrel + 1, c.last_whiskey_space());
  const int gain = c.whiskey_track[next].points - c.whiskey_track[player.barrel].points;
  const int whiskey = kPoint * std::clamp(gain, 0, Patch::kSpaces);
  for (const Patch& side : land.distilleries.shifts()) add(features_[kGrain], side, whiskey);
  for (const Patch& side : land.grain.shifts()) add(features_[kStill], side, whiskey);
  const auto single = static_cast<int>(kPoint * c.mean_tile_size);
  if (state.bonus_pile_size() > 0) add(features_[kBogs], land.bog_sites(), single);
  if (state.tower_supply == 0) return;
  add(features_[kRuins], land.tower_sites(), single);
  add(features_[kRuins], land.ruins.beside() & ~land.tower_sites(), single / 3);
}

// A point for each side that meets the display, and half a point for each of three goals that holds
// the space: a modest one, a fair one and a bold one. At the end only the goals matter.
void Ratings::rate_ground(const Landscape& land, const Means& means) {
  const Patch empty = ~land.taken;
  const bool is_last = means.tiles <= 1;
  for (const Patch& side : land.taken.shifts()) {
    add(ground_, side & empty, is_last ? kPoint / 4 : kPoint);
  }
  const Goals goals(land, means);
  const float tiles = std::clamp(static_cast<float>(means.tiles), 0.5F, Goals::kTilesInSight);
  for (const float luck : {0.5F, 1.0F, 1.5F}) {
    add(ground_, goals.best(luck * tiles) & empty, kPoint / 2);
  }
  add(ground_, land.unexplored, kPoint / 2);
}

// A point for joining a flock, and one for each sheep that the largest gains by it.
void Ratings::rate_flocks(const Landscape& land, int largest) {
  std::array<u8, Patch::kSpaces> joined{};
  const Patch free = ~land.taken | land.meadows;
  land.for_each_flock([&](const Flock& flock) {
    (flock.spaces.beside() & free).for_each([&](int index) { joined[index] += flock.sheep; });
  });
  (land.pastures.beside() & free).for_each([&](int index) {
    const int gain = std::max(joined[index] + 1 - largest, 0);
    features_[kSheep][index] = static_cast<i16>(kPoint * (1 + gain));
  });
}

}  // namespace lowlands::tipperary
