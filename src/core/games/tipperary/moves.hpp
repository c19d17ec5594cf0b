// Move ids. A piece is placed by naming a row and then a column; a landscape tile is first chosen
// and turned. The row and column are the top and the left of the piece as it lies.
#pragma once

#include "lowlands/base/moves.hpp"
#include "lowlands/games/tipperary/components.hpp"

namespace lowlands::tipperary {

// + kOrientations * (0 or 1, for the area's first or second tile) + the orientation
inline constexpr Move kChooseTile = 0;
inline constexpr Move kTakeBonusTile = kChooseTile + 2 * kOrientations;
inline constexpr Move kStop = kTakeBonusTile + 1;
inline constexpr Move kRow = kStop + 1;               // + Cell::row
inline constexpr Move kColumn = kRow + kCoordinates;  // + Cell::column
inline constexpr Move kMovesEnd = kColumn + kCoordinates;

inline constexpr Move kSideUp = kMovesEnd;                        // + 0 for front, 1 for back
inline constexpr Move kWheelStop = kSideUp + 2;                   // + the stop
inline constexpr Move kBonusDrawn = kWheelStop + kAreas;          // + the kind
inline constexpr Move kTileDrawn = kBonusDrawn + kMaxBonusKinds;  // + the tile
inline constexpr Move kOutcomesEnd = kTileDrawn + kMaxTiles;

// The generator's streams.
enum Stream : u8 { kBagStream, kSideStream, kWheelStream, kBonusStream };

}  // namespace lowlands::tipperary
