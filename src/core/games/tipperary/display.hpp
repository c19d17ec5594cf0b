// A display: the list of its occupied spaces. It has no edge, only as many entries as one seat
// could ever fill, and the rules draw bitboards from it as they need them.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "lowlands/base/bits.hpp"

namespace lowlands::tipperary {

inline constexpr int kTileSize = 6;
inline constexpr int kHometownSize = 9;
// The most spaces that one seat can add: 12 landscape tiles, 12 bonus tiles and 12 towers.
inline constexpr int kReach = 12 * kTileSize + 12 + 12;
inline constexpr int kMaxSpaces = kHometownSize + kReach;
// A hometown's width and height add up to 7, as it has 18 surrounding spaces, and each new space
// adds 1 at most.
inline constexpr int kMaxWidthPlusHeight = 7 + kReach;
// A hometown is at most 5 long, so no x or y is further than this from 0.
inline constexpr int kOrigin = 4 + kReach;
inline constexpr int kCoordinates = 2 * kOrigin + 1;

// What a rule treats alike is adjacent: the free meadows, and the pastures.
enum Space : u8 {
  kMeadow,
  kBonusMeadow,  // The one bonus tile that differs from its landscape: it cannot be covered.
  kWoodenSheep,
  kPasture,
  kDoublePasture,
  kGrainField,
  kDistillery,
  kRuin,
  kBog,
  kInnerTown,
  kTower,
  kStoneCircle,  // Worth 1. Those worth 2 to 9 follow.
  kNumSpaces = kStoneCircle + 9,
};

constexpr bool is_pasture(Space space) { return space >= kWoodenSheep && space <= kDoublePasture; }
constexpr int sheep_on(Space space) { return space == kDoublePasture ? 2 : is_pasture(space); }
constexpr int stone_points(Space space) { return std::max(0, space - kStoneCircle + 1); }

struct Cell {
  u8 column;  // x + kOrigin
  u8 row;     // y + kOrigin

  static constexpr Cell at(int x, int y) { return Cell{kOrigin, kOrigin}.moved(x, y); }
  constexpr int x() const { return column - kOrigin; }
  constexpr int y() const { return row - kOrigin; }
  constexpr Cell moved(int right, int down) const {
    return {static_cast<u8>(column + right), static_cast<u8>(row + down)};
  }
  // This number ascends in reading order.
  constexpr int order() const { return row << 8 | column; }
  constexpr bool operator==(const Cell&) const = default;
};

constexpr bool are_adjacent(Cell one, Cell other) {
  const int right = one.column - other.column;
  const int down = one.row - other.row;
  return right * right + down * down == 1;
}

// Moves the corners of a box out until it holds the cell.
constexpr void widen(Cell& low, Cell& high, Cell cell) {
  low = {std::min(low.column, cell.column), std::min(low.row, cell.row)};
  high = {std::max(high.column, cell.column), std::max(high.row, cell.row)};
}

struct Display {
  // The cells are sorted by what is on them and then in reading order. The rest are zero.
  std::array<Cell, kMaxSpaces> cells;
  // The cells that show `space` are from starts[space] to starts[space + 1].
  std::array<u8, kNumSpaces + 1> starts;
  // The corners of the bounding box.
  Cell low;
  Cell high;

  int size() const { return starts[kNumSpaces]; }
  int width() const { return high.column - low.column + 1; }
  int height() const { return high.row - low.row + 1; }

  // Bitboards rely on this. A hometown and what one seat can add to it always have such a box.
  bool has_possible_box() const {
    return width() > 1 && height() > 1 && width() + height() <= kMaxWidthPlusHeight;
  }

  std::span<const Cell> showing(Space first, Space last) const {
    return {cells.data() + starts[first], cells.data() + starts[last + 1]};
  }
  std::span<const Cell> showing(Space space) const { return showing(space, space); }
  std::span<const Cell> occupied() const { return {cells.data(), cells.data() + size()}; }
  std::span<const Cell> free_meadows() const { return showing(kMeadow, kBonusMeadow); }
  std::span<const Cell> pastures() const { return showing(kWoodenSheep, kDoublePasture); }
  int count(Space space) const { return starts[space + 1] - starts[space]; }

  bool shows(Cell cell, Space space) const {
    const auto group = showing(space);
    return std::ranges::find(group, cell) != group.end();
  }
  void for_each(auto&& visit) const {
    // The last group to begin at each index. A loop for each group would mispredict every exit.
    std::array<u8, kMaxSpaces + 1> begun{};
#pragma GCC unroll 32
    for (u8 space = 1; space < kNumSpaces; ++space) begun[starts[space]] = space;
    const int end = size();
    for (int index = starts[0], space = 0; index < end; ++index) {
      space = std::max<int>(space, begun[index]);
      visit(cells[index], Space(space));
    }
  }

  // The cell is empty.
  void add(Cell cell, Space space) {
    if (size() == 0) low = high = cell;
    widen(low, high, cell);
    int index = starts[space];
    for (const Cell other : showing(space)) index += other.order() < cell.order();
    std::memmove(cells.data() + index + 1, &cells[index], (size() - index) * sizeof(Cell));
    cells[index] = cell;
    for (u8 later = 1; later <= kNumSpaces; ++later) starts[later] += later > space;
  }

  // The cell shows `old`.
  void replace(Cell cell, Space old, Space space) {
    int index = starts[old];
    while (cells[index] != cell) ++index;
    std::memmove(&cells[index], cells.data() + index + 1, (size() - index - 1) * sizeof(Cell));
    for (u8 later = 1; later <= kNumSpaces; ++later) starts[later] -= later > old;
    add(cell, space);
  }
};

}  // namespace lowlands::tipperary
