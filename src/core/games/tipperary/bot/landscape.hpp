// What the bots see in a display.
#pragma once

#include "lowlands/games/tipperary/bot/patch.hpp"
#include "lowlands/games/tipperary/rules/rules.hpp"

namespace lowlands::tipperary {

// What is still to come to a seat's display.
struct Means {
  Means(const Components& c, const State& state, int seat);
  bool operator==(const Means&) const = default;

  int tiles;
  float tile_size;  // On average.
  int towers;
  int bonus_tiles;

  // The pieces of one space, which alone can fill a small hole.
  int singles() const { return towers + bonus_tiles; }
};

struct Flock {
  Patch spaces;
  int sheep = 0;
};

struct Landscape {
  Landscape(const Display& display, const HometownSide& hometown);

  void for_each_flock(auto&& visit) const {
    for (Patch rest = pastures; rest.any();) {
      const Patch flock = rest.first().spread(rest);
      rest = rest & ~flock;
      visit(Flock{flock, flock.count() + (flock & doubles).count()});
    }
  }
  // Where a ruin would earn a tower.
  Patch tower_sites() const;
  // The bogs that could still found a protected site, and where another bog would do so.
  Patch lone_bogs() const { return bogs & ~bogs.beside(); }
  Patch bog_sites() const { return bogs.beside() & ~(bogs & bogs.beside()).beside(); }

  Patch taken;
  Patch open;   // Empty, and connected to the outside.
  Patch holes;  // Empty, and cut off from it.
  Patch meadows;
  Patch pastures;
  Patch doubles;
  Patch grain;
  Patch distilleries;
  Patch ruins;
  Patch bogs;
  Patch unexplored;
};

}  // namespace lowlands::tipperary
