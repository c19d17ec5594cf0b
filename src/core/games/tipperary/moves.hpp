// Move ids. A piece is placed by naming a row and then a column; a landscape tile is first chosen
// and turned. The row and column are the top and the left of the piece as it lies.
#pragma once

#include "lowlands/games/tipperary/components.hpp"
#include "lowlands/kit/move_runs.hpp"

namespace lowlands::tipperary {

enum class Verb : u8 {
  kTile,  // Its subject is a choice: kOrientations * (the area's tile, 0 or 1) + the orientation.
  kTakeBonusTile,
  kStop,
  kRow,     // Cell::row
  kColumn,  // Cell::column
  // Chance makes the rest.
  kSide,  // 0 is the front.
  kWheel,
  kDrawBonusTile,
  kDrawTile,
  kDealHometown,
  kEnd,
};

constexpr int subjects_of(Verb verb) {
  switch (verb) {
    case Verb::kTile: return 2 * kOrientations;
    case Verb::kRow:
    case Verb::kColumn: return kCoordinates;
    case Verb::kSide: return 2;
    case Verb::kWheel: return kAreas;
    case Verb::kDrawBonusTile: return kMaxBonusKinds;
    case Verb::kDrawTile: return kMaxTiles;
    case Verb::kDealHometown: return kHometowns;
    default: return 1;
  }
}

using Moves = MoveSet<move_of(Verb::kSide)>;

}  // namespace lowlands::tipperary
