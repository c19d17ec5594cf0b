// The placement rules: where a piece may go.
#pragma once

#include <utility>

#include "lowlands/games/tipperary/rules/rules.hpp"

namespace lowlands::tipperary {

// The occupied spaces of up to `Rows` rows of a display, a word to a row. One strip finds the
// places in 56 columns, which is enough for any display that has not been stretched on purpose.
template <unsigned Rows>
class Strip {
 public:
  static constexpr int kColumns = 56;

  // Calls `visit(strip)` for each strip that it takes to cover a display, from row `top` down.
  static void for_each(const Display& display, int top, auto&& visit) {
    for (int left = display.low.column - kTileSize; left <= display.high.column + 1;
         left += kColumns) {
      visit(Strip(display, left, top - 1));
    }
  }

  int left() const { return left_; }

  // Calls `visit(row, places)`, with bit i set if the shape's left may be in column `left() + i`.
  // A piece is adjacent to the display exactly if one step would make it overlap.
  void fit(const Shape& shape, int top, int bottom, auto&& visit) const {
    u64 above = overlaps(shape, top - 1);
    u64 here = overlaps(shape, top);
    for (int row = top; row <= bottom; ++row) {
      const u64 below = overlaps(shape, row + 1);
      visit(row, ((above | below | here << 1 | here >> 1) & ~here) >> 1 & low_bits(kColumns));
      above = std::exchange(here, below);
    }
  }

 private:
  // Bit 0 is the column before `left`.
  Strip(const Display& display, int left, int first_row) : left_(left), first_row_(first_row) {
    for (const Cell cell : display.occupied()) {
      const auto x = static_cast<unsigned>(cell.column + 1 - left);
      const auto y = static_cast<unsigned>(cell.row - first_row);
      rows_[y % Rows] |= u64{(x / 64 | y / Rows) == 0} << (x % 64);
    }
  }

  u64 overlaps(const Shape& shape, int row) const {
    u64 columns = 0;
    for (const Shape::Part part : shape.parts) {
      columns |= rows_[row - first_row_ + part.down] >> part.right;
    }
    return columns;
  }

  int left_;
  int first_row_;
  std::array<u64, Rows> rows_{};
};

// The first has room for the places in one row, and the second for those in all.
using RowStrip = Strip<kTileSize + 2>;
using WholeStrip = Strip<std::bit_ceil(unsigned{kMaxWidthPlusHeight + 2 * (kTileSize + 1)})>;

// Calls `visit(placement, shape)` for every way to finish what the seat is placing.
void for_each_placement(const Components& c, const State& state, auto&& visit) {
  const bool any_row = state.row == kNone;
  for (const Cell cell : meadows_on_offer(state)) {
    if (any_row || cell.row == state.row) visit(Placement{kNone, cell}, piece(c, state, kNone));
  }
  if (state.prompt == Prompt::kWoodenSheep) return;
  const Display& display = state.player().display;
  WholeStrip::for_each(display, display.low.row - kTileSize, [&](const WholeStrip& strip) {
    const auto visit_choice = [&](u8 choice) {
      const Shape& shape = piece(c, state, choice);
      const int top = any_row ? display.low.row - shape.height : state.row;
      strip.fit(shape, top, any_row ? display.high.row + 1 : top, [&](u8 row, u64 places) {
        for (const int index : Bits(places)) {
          visit(Placement{choice, {static_cast<u8>(strip.left() + index), row}}, shape);
        }
      });
    };
    if (!state.is_choosing_tile()) return visit_choice(state.choice);
    for (const int choice : Bits(tile_choices(c, state))) visit_choice(choice);
  });
}

// The choice, the row and the column, with kNoMove for a step that is not, or no longer, needed.
inline std::array<Move, 3> moves_to(const State& state, Placement placement) {
  return {state.is_choosing_tile() ? move_of(Verb::kTile, placement.choice) : kNoMove,
          state.row == kNone ? move_of(Verb::kRow, placement.corner.row) : kNoMove,
          move_of(Verb::kColumn, placement.corner.column)};
}

// A placement spelled out for searchers. Python's PLACEMENT has the same layout.
struct ListedPlacement {
  std::array<i16, 3> moves;  // From `moves_to`.
  i16 tile;                  // In the component set, or -1 for a piece that is no landscape tile.
  i16 x;
  i16 y;
  i16 size;
  // Past `size`, the first cell is repeated and the space is 0.
  std::array<std::array<i16, 2>, kTileSize> cells;
  std::array<u8, kTileSize> spaces;  // 1 + the Space.
};
static_assert(std::has_unique_object_representations_v<ListedPlacement>);
std::vector<ListedPlacement> list_placements(const Components& c, const State& state);

}  // namespace lowlands::tipperary
