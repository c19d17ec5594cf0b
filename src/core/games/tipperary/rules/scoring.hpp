// The five categories of the scoring pad.
#pragma once

#include "lowlands/games/tipperary/components.hpp"

namespace lowlands::tipperary {

struct Rectangle {
  Cell corner;
  int width;
  int height;

  int area() const { return width * height; }
};

struct Scorepad {
  int area;
  int sheep;
  int exploration;
  int whiskey;
  int stone_circles;

  int total() const { return area + sheep + exploration + whiskey + stone_circles; }
};

// One of the largest without a gap.
Rectangle largest_rectangle(const Display& display);
// How many of the spaces that surround the hometown are empty.
int unexplored(const Display& display, const HometownSide& hometown);
int stone_circle_points(const Display& display);

}  // namespace lowlands::tipperary
