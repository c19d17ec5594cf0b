// A farmyard's spaces and gaps as bitboards.
//
//   space   4 * column + row, from a1 (north-west) down each column to e4
//   gap     0-19 west of that space, 20-23 east of column e,
//           24-43 north of space `gap - 24`, 44-48 south of row 4
#pragma once

#include <array>

#include "lowlands/kit/spread.hpp"

namespace lowlands::tiefland {

using Spaces = u32;
using Gaps = u64;

inline constexpr int kColumns = 5;
inline constexpr int kRows = 4;
inline constexpr int kSpaces = kColumns * kRows;
inline constexpr int kGaps = 49;
inline constexpr int kNorthGaps = 24;
inline constexpr int kSouthGaps = 44;

inline constexpr Spaces kAllSpaces = low_bits(kSpaces);
inline constexpr Spaces kNorthRow = kEveryField<kRows, kColumns>;
inline constexpr Spaces kSouthRow = kNorthRow << (kRows - 1);
inline constexpr Spaces kWestColumn = low_bits(kRows);
inline constexpr Spaces kEastColumn = kWestColumn << (kSpaces - kRows);
inline constexpr Gaps kAllGaps = low_bits(kGaps);

constexpr Spaces neighbours(Spaces spaces) {
  return (spaces << kRows | spaces >> kRows | (spaces & ~kSouthRow) << 1 |
          (spaces & ~kNorthRow) >> 1) &
         kAllSpaces;
}

// The gaps that have one of the spaces on exactly one side.
constexpr Gaps border(Spaces spaces) {
  const Gaps west = spaces ^ (spaces << kRows);
  const Gaps north = spaces ^ ((spaces & ~kSouthRow) << 1);
  // One product can gather only four columns, so the fifth is moved by itself.
  const Gaps south = gather<kRows, 4, kRows - 1>(spaces) | (spaces >> (kSpaces - 1) & 1) << 4;
  return west | north << kNorthGaps | south << kSouthGaps;
}

// The fences that it takes to enclose the spaces, among these buildings.
constexpr Gaps rim(Spaces spaces, Spaces buildings) { return border(spaces) & ~border(buildings); }

// For each end of a gap, the other gaps that end there.
inline constexpr auto kMeetingGaps = [] {
  std::array<std::array<int, 2>, kGaps> corners{};
  for (int space = 0; space < kSpaces; ++space) {
    const int north_west = space + space / kRows;
    const int north_east = north_west + kRows + 1;
    const std::array<std::array<int, 2>, 4> sides{{{north_west, north_west + 1},
                                                   {north_east, north_east + 1},
                                                   {north_west, north_east},
                                                   {north_west + 1, north_east + 1}}};
    int side = 0;
    for (const int gap : Bits(border(1U << space))) corners[gap] = sides[side++];
  }
  std::array<std::array<Gaps, 2>, kGaps> table{};
  for (int gap = 0; gap < kGaps; ++gap) {
    for (int other = 0; other < kGaps; ++other) {
      for (const int end : {0, 1}) {
        const int corner = corners[gap][end];
        const bool meets = corners[other][0] == corner || corners[other][1] == corner;
        table[gap][end] |= u64{meets && other != gap} << other;
      }
    }
  }
  return table;
}();

// Where sheep can walk, given the gaps that fences and buildings close.
class Paths {
 public:
  constexpr explicit Paths(Gaps walls) : open_(~walls) {}

  // The spaces that are one step from leaving the board.
  constexpr Spaces exits() const {
    return (open_ & kWestColumn) | (open_ >> kRows & kEastColumn) |
           (open_ >> kNorthGaps & kNorthRow) | kSouthSpaces[open_ >> kSouthGaps & 31];
  }

  // The spaces that are closed on at least two sides, and on at least three.
  constexpr std::array<Spaces, 2> corners() const {
    const Gaps walls = ~open_;
    const Spaces west = walls & kAllSpaces;
    const Spaces east = walls >> kRows & kAllSpaces;
    const Spaces north = walls >> kNorthGaps & kAllSpaces;
    const Spaces south = (north & ~kNorthRow) >> 1 | kSouthSpaces[walls >> kSouthGaps & 31];
    return {(west & east) | (north & south) | ((west | east) & (north | south)),
            (west & east & (north | south)) | (north & south & (west | east))};
  }

  constexpr Spaces reach(Spaces from) const {
    // Most floods end within two steps, and a third is cheaper than a mispredicted loop.
    Spaces reached = step(step(from));
    for (Spaces next = step(reached); next != reached; next = step(next)) reached = next;
    return reached;
  }

 private:
  static constexpr auto kSouthSpaces = [] {
    std::array<Spaces, 32> table{};
    for (unsigned gaps = 0; gaps < table.size(); ++gaps) {
      for (const int column : Bits(gaps)) table[gaps] |= 8U << (kRows * column);
    }
    return table;
  }();

  constexpr Spaces step(Spaces at) const {
    const Spaces west = open_ & (kAllSpaces & ~kWestColumn);
    const Spaces north = open_ >> kNorthGaps & (kAllSpaces & ~kNorthRow);
    at |= (at << kRows & west) | (at & west) >> kRows;
    return at | (at << 1 & north) | (at & north) >> 1;
  }

  Gaps open_;
};

// The spaces that lie in pastures: those that a flood from outside does not reach.
constexpr Spaces enclosure(Gaps fences, Spaces buildings) {
  const Paths paths(fences | border(buildings));
  return kAllSpaces & ~paths.reach(paths.exits()) & ~buildings;
}

// The enclosed spaces, split into pastures in the order of their first spaces.
class Pastures {
 public:
  Pastures(Gaps fences, Spaces buildings, Spaces enclosed) {
    const Paths paths(fences | border(buildings));
    while (enclosed != 0) {
      pastures_[size_] = paths.reach(enclosed & -enclosed);
      enclosed ^= pastures_[size_++];
    }
  }

  int size() const { return size_; }
  Spaces operator[](int index) const { return pastures_[index]; }
  const Spaces* begin() const { return pastures_.data(); }
  const Spaces* end() const { return pastures_.data() + size_; }

 private:
  int size_ = 0;
  std::array<Spaces, kSpaces> pastures_;
};

}  // namespace lowlands::tiefland
