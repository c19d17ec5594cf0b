// The placement rules: where a piece may go.
#pragma once

#include "lowlands/games/tipperary/bitboard.hpp"
#include "lowlands/games/tipperary/moves.hpp"

namespace lowlands::tipperary {

// The places for the top left corner of a piece in one display.
class Places {
 public:
  // There are none yet.
  explicit Places(const Display& display) : frame_(display), places_(frame_) {}

  // Adds those where the shape overlaps nothing and is adjacent to something.
  void add_beside(const Display& display, const Shape& shape);
  void add(std::span<const Cell> cells) { places_.add(frame_, cells); }

  void offer_rows(MoveSet<kMovesEnd>& moves) const;
  void offer_columns(int row, MoveSet<kMovesEnd>& moves) const;

  void for_each(auto&& visit) const {
    for (int line = 0; line < frame_.lines(); ++line) {
      for (const int index : Bits(places_[line])) visit(frame_.cell(line, index));
    }
  }

 private:
  Frame frame_;
  Bitboard places_;
};

// A whole placement. `choice` is the move that picks and turns a landscape tile, or kNone.
struct Placement {
  u8 choice;
  Cell corner;
};

// A placement spelled out for searchers. Python's PLACEMENT has the same layout.
struct ListedPlacement {
  // The choice, the row and the column; kNoMove for a step that is not, or no longer, needed.
  std::array<i16, 3> moves;
  i16 tile;  // In the component set, or -1 for a piece that is no landscape tile.
  i16 x;
  i16 y;
  i16 size;
  // Past `size`, the first cell is repeated and the space is 0.
  std::array<std::array<i16, 2>, kTileSize> cells;
  std::array<u8, kTileSize> spaces;  // 1 + the Space.
};
static_assert(std::has_unique_object_representations_v<ListedPlacement>);

}  // namespace lowlands::tipperary
