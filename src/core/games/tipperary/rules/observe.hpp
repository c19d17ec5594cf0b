// The sizes that an observation and its layout share.
#pragma once

#include "lowlands/games/tipperary/state.hpp"

namespace lowlands::tipperary {

// A display is observed as a square grid around the hometown, and a list of what lies beyond.
inline constexpr int kGridSide = 24;
inline constexpr int kGridFirst = -10;  // The x and y of its top left.
inline constexpr int kGridBytes = kGridSide * kGridSide;
// Each entry is a row, a column and a space. The hometown is always on the grid.
inline constexpr int kBeyondBytes = 3 * kReach;
// A tile is observed as its parts: for each its space, row, column and symbol.
inline constexpr int kTileBytes = 4 * kTileSize;
inline constexpr int kPhases = static_cast<int>(Phase::kOver) + 1;

}  // namespace lowlands::tipperary
