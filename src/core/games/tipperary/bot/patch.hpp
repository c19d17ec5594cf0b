// The bots look only at the 16 x 16 spaces around the hometown, which hold all that sensible play
// builds. The rules know no such limit.
#pragma once

#include "lowlands/games/tipperary/display.hpp"

namespace lowlands::tipperary {

// A set of the spaces in that window. A word holds four rows: space (x, y) is bit 16 * (y % 4) + x
// of word y / 4.
class Patch {
 public:
  static constexpr int kSide = 16;
  static constexpr int kSpaces = kSide * kSide;
  // The row and the column of the window's top left.
  static constexpr int kFirst = kOrigin - 6;

  // kSide * y + x, or kSpaces for a cell outside.
  static int index(Cell cell) {
    const auto x = static_cast<unsigned>(cell.column - kFirst);
    const auto y = static_cast<unsigned>(cell.row - kFirst);
    return (x | y) < kSide ? static_cast<int>(kSide * y + x) : kSpaces;
  }

  Patch() = default;
  explicit Patch(std::span<const Cell> cells) {
    for (const Cell cell : cells) add(index(cell));
  }
  static Patch border() {
    constexpr u64 kSides = kLeftEdge | kLeftEdge << (kSide - 1);
    return Patch(Words{kSides | kTopRow, kSides, kSides, kSides | kTopRow << kLastRow});
  }

  static Patch rectangle(int left, int top, int right, int bottom) {
    Patch patch;
    const u64 row = bit(right) - bit(left);
    for (int y = top; y < bottom; ++y) patch.words_[y / 4] |= row << (kSide * (y % 4));
    return patch;
  }

  void add(int index) {
    if (index < kSpaces) words_[index / 64] |= bit(index % 64);
  }
  u16 row(int y) const { return static_cast<u16>(words_[y / 4] >> (kSide * (y % 4))); }
  bool any() const { return (words_[0] | words_[1] | words_[2] | words_[3]) != 0; }
  int count() const {
    return popcount(words_[0]) + popcount(words_[1]) + popcount(words_[2]) + popcount(words_[3]);
  }
  // The first space alone, of a set that is not empty.
  Patch first() const {
    Patch one;
    int word = 0;
    while (words_[word] == 0) ++word;
    one.words_[word] = bit(lowest_bit(words_[word]));
    return one;
  }
  void for_each(auto&& visit) const {
    for (int word = 0; word < 4; ++word) {
      for (const int index : Bits(words_[word])) visit(64 * word + index);
    }
  }

  bool operator==(const Patch&) const = default;
  Patch operator~() const {
    return each([&](int i) { return ~words_[i]; });
  }
  Patch operator&(const Patch& other) const {
    return each([&](int i) { return words_[i] & other.words_[i]; });
  }
  Patch operator|(const Patch& other) const {
    return each([&](int i) { return words_[i] | other.words_[i]; });
  }

  // The set, moved by one space.
  Patch east() const {
    return each([&](int i) { return (words_[i] << 1) & ~kLeftEdge; });
  }
  Patch west() const {
    return each([&](int i) { return (words_[i] & ~kLeftEdge) >> 1; });
  }
  Patch south() const {
    return each(
        [&](int i) { return words_[i] << kSide | (i > 0 ? words_[i - 1] >> kLastRow : 0); });
  }
  Patch north() const {
    return each(
        [&](int i) { return words_[i] >> kSide | (i < 3 ? words_[i + 1] << kLastRow : 0); });
  }
  std::array<Patch, 4> shifts() const { return {east(), west(), south(), north()}; }
  Patch beside() const { return east() | west() | south() | north(); }
  // The spaces that have the set on two opposite sides, and on two sides that meet.
  Patch flanked() const { return (east() & west()) | (south() & north()); }
  Patch cornered() const { return (east() | west()) & (south() | north()); }

  // The bottom right space of each square of four.
  Patch squares() const {
    const Patch pairs = *this & east();
    return pairs & pairs.south();
  }
  // The number of connected groups, less the number of rings.
  int euler_number() const {
    return count() - (*this & east()).count() - (*this & south()).count() + squares().count();
  }
  // The spaces that the set does not cut off from the window's border.
  Patch outside() const { return border().spread(~*this); }

  // All of `within` that is connected to this set.
  Patch spread(const Patch& within) const {
    Patch reached = *this & within;
    for (Patch before; before != reached;) {
      before = reached;
      reached = (reached | reached.beside()) & within;
    }
    return reached;
  }

 private:
  using Words = std::array<u64, 4>;
  static constexpr int kLastRow = 3 * kSide;  // The bit at which a word's fourth row begins.
  static constexpr u64 kTopRow = low_bits(kSide);
  static constexpr u64 kLeftEdge = bit(0) | bit(kSide) | bit(2 * kSide) | bit(kLastRow);

  explicit Patch(const Words& words) : words_(words) {}
  static Patch each(auto&& word) { return Patch(Words{word(0), word(1), word(2), word(3)}); }

  Words words_{};
};

}  // namespace lowlands::tipperary
