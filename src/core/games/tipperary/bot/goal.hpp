// The rectangles that a display could grow into, and what each would take.
#pragma once

#include "lowlands/games/tipperary/bot/landscape.hpp"

namespace lowlands::tipperary {

// Effort is counted in half spaces. A gap takes two, and one more for each side on which it meets
// the display, since a tile must match that side.
class Goals {
 public:
  // Three views of the effort. The network learns how far to believe each.
  enum Measure : u8 {
    kGaps,     // The sides are not counted.
    kHopeful,  // A hole counts double if the seat has no single piece for it.
    kStrict,   // Such a hole is never filled.
    kMeasures,
  };
  // From bad luck with the tiles to good.
  static constexpr int kLucks = 8;
  static constexpr int kEvenLuck = 3;
  // With more tiles to come, one rectangle is as good an aim as another.
  static constexpr float kTilesInSight = 3;

  Goals(const Landscape& land, const Means& means);

  // The area that the seat would end with, at each luck.
  std::array<float, kLucks> areas(Measure measure) const;
  // The rectangle to aim for with so many tiles.
  Patch best(float tiles) const;

 private:
  static constexpr int kShortest = 4;
  static constexpr int kLengths = 8;
  static constexpr int kLongest = kShortest + kLengths - 1;
  // A rectangle begins in the first half of the window's rows, and of its columns.
  static constexpr int kStarts = Patch::kSide / 2;
  static constexpr int kRows = kStarts + kLongest;

  // A lane for each column in which a rectangle may begin.
  using Row = i16 __attribute__((vector_size(kStarts * sizeof(i16))));
  // For each width, entry y sums the rows above y.
  using Sums = std::array<std::array<Row, kRows>, kLengths>;

  static void sum_up(std::span<const Patch> layers, int outside, Sums& sums);
  std::array<Row, kMeasures> efforts(int width, int top, int height) const;
  float capacity(Measure measure, float tiles) const;

  Means means_;
  int first_top_ = 0;
  Sums gaps_;
  Sums sides_;
  Sums holes_;
  // By width and height, from the shortest.
  std::array<std::array<std::array<i16, kLengths>, kLengths>, kMeasures> least_;
};

}  // namespace lowlands::tipperary
