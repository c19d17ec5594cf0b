// The inputs of the evaluation: what the bots see in a display.
#pragma once

#include "lowlands/games/tipperary/bot/patch.hpp"
#include "lowlands/games/tipperary/bot/weights.hpp"
#include "lowlands/games/tipperary/game.hpp"

namespace lowlands::tipperary {

struct Inputs {
  Inputs(const Components& c, const State& state, int seat);

  int sheep_in(const Patch& flock) const { return flock.count() + (flock & doubles).count(); }
  void for_each_flock(auto&& visit) const {
    for (Patch rest = pastures; rest.any();) {
      const Patch flock = rest.first().spread(rest);
      rest = rest & ~flock;
      visit(flock);
    }
  }
  Patch largest_flock() const {
    Patch most;
    for_each_flock(
        [&](const Patch& flock) { most = sheep_in(flock) > sheep_in(most) ? flock : most; });
    return most;
  }

  int tiles_left;
  int towers;
  Patch taken;
  Patch holes;  // Empty, and cut off from the outside.
  Patch open;   // Empty, and not a hole.
  Patch meadows;
  Patch pastures;
  Patch doubles;
  Patch grain;
  Patch distilleries;
  Patch ruins;
  Patch bogs;
  Patch unexplored;
  // Where a ruin would earn a tower, and a bog a bonus tile.
  Patch tower_sites;
  Patch bog_sites;
};

// The rectangle that a display is most worth growing into, and a rating of it in points.
struct Goal {
  float points;
  Patch spaces;
  int longer_side;
};
// `luck` is 1 for ordinary tiles to come, and more for better ones.
Goal find_goal(const Inputs& inputs, float luck = 1);

// The part of the evaluation that a wooden sheep can change, with one on this meadow.
float prospect_with_sheep(Inputs inputs, const Goal& goal, Cell meadow);

}  // namespace lowlands::tipperary
