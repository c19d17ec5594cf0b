// Tiles, hometowns and displays as rows of text.
#pragma once

#include "lowlands/games/tipperary/components.hpp"

namespace lowlands::tipperary {

inline constexpr NameList<kNumSpaces> kSpaceCodes{"M",  "M*", "W",  "P1", "P2", "G",  "D",
                                                  "R",  "B",  "H",  "T",  "S1", "S2", "S3",
                                                  "S4", "S5", "S6", "S7", "S8", "S9"};

// Sets of spaces, for what a diagram may show.
inline constexpr u64 kAnySpace = low_bits(kNumSpaces);
inline constexpr u64 kLandscapes =
    kAnySpace & ~(bit(kBonusMeadow) | bit(kWoodenSheep) | bit(kInnerTown) | bit(kTower));

struct Mark {
  int x;
  int y;
  Space space;
  bool symbol = false;

  auto operator<=>(const Mark&) const = default;
};
using Diagram = std::vector<Mark>;

struct Legend {
  u64 spaces;
  bool symbols;
};

// One landscape space.
Space read_space(const Reader& field);
// From `least` to `most` connected spaces in reading order, or none and a problem.
Diagram read_diagram(const Reader& field, Legend legend, int least, int most);
// The rows of the bounding box.
Value write_diagram(const Diagram& diagram);

Diagram diagram_of(const Display& display);
Diagram diagram_of(const Shape& shape);

// tables.cpp. The diagram comes back moved up against the axes.
Diagram oriented(Diagram diagram, int orientation);
Tile turned_every_way(const Diagram& diagram);

}  // namespace lowlands::tipperary
