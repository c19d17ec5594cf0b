// The numbers of cards, and sets of them.
#pragma once

#include "lowlands/games/rising_tide/board.hpp"

namespace lowlands::rising_tide {

// A Player card is a low region, kFirstEvent plus an event, or kStorm.
inline constexpr int kFirstEvent = kMaxLowRegions;
inline constexpr int kStorm = kFirstEvent + kMaxEvents;

// Region or Dike Failure cards in no order. Bit 2r is a card of region r, and bit 2r + 1 a second.
struct Cards {
  static constexpr u64 kFirsts = 0x5555555555555555;
  u64 bits = 0;

  static constexpr Cards both(int region) { return {u64{3} << (2 * region)}; }
  constexpr int size() const { return popcount(bits); }
  constexpr bool empty() const { return bits == 0; }
  // These two take any space below 32.
  constexpr bool contains(int region) const { return has_bit(bits, 2 * region); }
  constexpr int count(int region) const { return (*this & both(region)).size(); }
  constexpr void add(int region) { bits |= ((bits << 1) | kFirsts) & both(region).bits; }
  constexpr void remove(int region) { bits &= ((bits >> 1) & kFirsts) | ~both(region).bits; }
  // The region of card number `rank`.
  int nth(int rank) const { return nth_bit(bits, rank) >> 1; }

  // The regions of which there is a card.
  Basins regions() const {
#ifdef __BMI2__
    return static_cast<Basins>(_pext_u64(bits, kFirsts));
#else
    // Each line closes the gaps between pairs of groups: of 1 bit, then 2, 4, 8 and 16.
    u64 packed = bits & kFirsts;
    packed = (packed | (packed >> 1)) & 0x3333333333333333;
    packed = (packed | (packed >> 2)) & 0x0F0F0F0F0F0F0F0F;
    packed = (packed | (packed >> 4)) & 0x00FF00FF00FF00FF;
    packed = (packed | (packed >> 8)) & 0x0000FFFF0000FFFF;
    return static_cast<Basins>(packed | (packed >> 16));
#endif
  }
  // The regions of which there are two cards.
  Basins pairs() const { return Cards{bits >> 1}.regions(); }

  constexpr Cards operator&(Cards other) const { return {bits & other.bits}; }
  constexpr bool operator==(const Cards&) const = default;
};

}  // namespace lowlands::rising_tide
