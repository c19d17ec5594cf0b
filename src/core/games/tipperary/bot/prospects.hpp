// What one display has and may yet bring, as inputs of the learned evaluation.
#pragma once

#include "lowlands/games/tipperary/bot/goal.hpp"

namespace lowlands::tipperary {

// The spaces on which a feature would have some effect.
struct Sites {
  int in_goal;
  int elsewhere;
  int in_corners;      // Where a tile tends to fit well.
  int for_bonus_tile;  // Holes and meadows.

  int open() const { return in_goal + elsewhere; }
};

struct FlockProspects {
  int sheep;
  Sites rim;
  int meadows;       // Beside it.
  int next_meadows;  // Beside those.
  int next_open;     // The open spaces that one wooden sheep would bring to its rim.
  // The sheep of the other flocks that it could join.
  int by_meadow;
  int by_open_space;
  int by_two_spaces;
};

// The empty spaces of a region, by how hard they are to fill.
struct Gaps {
  int all;
  int sides;  // That meet the display.
  int corners;
  int channels;
  int dead_ends;
  int narrow;  // In no empty square of four.
  int holes;
  int groups;
  int lone;
};

// For a seat that has no tile to come, all is 0 but its points.
struct Prospects {
  // Those for area, exploration and stone circles that it can count on.
  float points;
  float area;
  std::array<std::array<float, Goals::kLucks>, Goals::kMeasures> areas;
  int spaces;
  int wasted;  // Outside the goal.
  int shorter_side;
  int longer_side;
  int tips;  // Spaces with one neighbour.
  Gaps around;
  Gaps in_goal;
  Gaps unexplored;
  int unexplored_outside_goal;

  // The largest, and of the rest the one with most sheep and room.
  std::array<FlockProspects, 2> flocks;
  int sheep;
  int meadows;

  enum Kind : u8 { kByGrain, kByStill, kByTwoGrain, kByTwoStills, kLine, kPair, kByBog, kKinds };
  std::array<Sites, kKinds> sites;
  // How many grain fields, distilleries, ruins and lone bogs have an open space beside them.
  std::array<int, 4> exposed;
};

// It lasts until this thread next asks about the seat.
const Prospects& prospects_of(const Components& c, const State& state, int seat,
                              const Means& means);

}  // namespace lowlands::tipperary
