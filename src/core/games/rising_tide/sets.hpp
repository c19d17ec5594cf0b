// The sizes of Rising Tide, and its bitboards: spaces, dike locations, cubes and cards.
#pragma once

#include <array>

#include "lowlands/base/bits.hpp"

namespace lowlands::rising_tide {

// Spaces are numbered low regions first, then seas, then high regions. So a Region card is its
// region's number, and all that can hold water, the basins, fit in 32 bits.
inline constexpr int kMaxLowRegions = 28;
inline constexpr int kMaxBasins = 30;
inline constexpr int kMaxSpaces = 36;
inline constexpr int kMaxLocations = 66;

inline constexpr int kMaxPlayers = 5;
inline constexpr int kColours = 4;
inline constexpr int kMaxRoles = 7;
inline constexpr int kMaxStructures = 4;
inline constexpr int kMaxEvents = 14;
inline constexpr int kMaxObjectives = 12;
inline constexpr int kMaxStorms = 8;
// Each Storm puts one more layer on the Dike Failure deck.
inline constexpr int kMaxLayers = kMaxStorms + 1;
inline constexpr int kMaxRevealed = 8;
inline constexpr int kRegionCapacity = 3;
inline constexpr int kMaxSeaLevel = 4;

// A Player card is a low region, kFirstEvent plus an event, or kStorm.
inline constexpr int kFirstEvent = kMaxLowRegions;
inline constexpr int kStorm = kFirstEvent + kMaxEvents;

using Spaces = u64;
using Basins = u32;

constexpr bool has_several(u64 word) { return (word & (word - 1)) != 0; }

// A set of dike locations. The board has two more than a word holds.
struct Locations {
  u64 low = 0;
  u64 high = 0;

  static constexpr Locations only(int location) {
    const u64 mask = bit(location & 63);
    return {location < 64 ? mask : 0, location < 64 ? 0 : mask};
  }
  constexpr bool contains(int location) const { return (*this & only(location)).any(); }
  constexpr bool any() const { return (low | high) != 0; }
  constexpr int count() const { return popcount(low) + popcount(high); }
  constexpr int first() const { return low != 0 ? lowest_bit(low) : 64 + lowest_bit(high); }
  constexpr void for_each(auto&& visit) const {
    for (const int index : Bits(low)) visit(index);
    for (const int index : Bits(high)) visit(64 + index);
  }

  constexpr Locations operator&(Locations other) const {
    return {low & other.low, high & other.high};
  }
  constexpr Locations operator|(Locations other) const {
    return {low | other.low, high | other.high};
  }
  constexpr Locations operator-(Locations other) const {
    return {low & ~other.low, high & ~other.high};
  }
  constexpr bool operator==(const Locations&) const = default;
};

// Cubes on the map. `over[n]` is the basins that hold more than n.
template <int Most>
struct Cubes {
  std::array<Basins, Most> over{};

  constexpr int at(int space) const {
    int cubes = 0;
    for (const Basins level : over) cubes += static_cast<int>(has_bit(level, space));
    return cubes;
  }
  constexpr int total(Spaces spaces = ~Spaces{0}) const {
    int cubes = 0;
    for (const Basins level : over) cubes += popcount(level & spaces);
    return cubes;
  }
  constexpr void add_one(Basins basins) {
    for (int n = Most - 1; n > 0; --n) over[n] |= over[n - 1] & basins;
    over[0] |= basins;
  }
  constexpr void remove_one(Basins basins) {
    for (int n = 0; n + 1 < Most; ++n) over[n] &= over[n + 1] | ~basins;
    over[Most - 1] &= ~basins;
  }
  constexpr void raise(Basins basins, int cubes) {
    for (int n = 0; n < Most; ++n) over[n] |= n < cubes ? basins : 0;
  }
  constexpr bool operator==(const Cubes&) const = default;
};
using Water = Cubes<kMaxSeaLevel>;
using Population = Cubes<kRegionCapacity>;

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
    u64 packed = bits & kFirsts;
    packed = (packed | (packed >> 1)) & 0x3333333333333333;
    packed = (packed | (packed >> 2)) & 0x0F0F0F0F0F0F0F0F;
    packed = (packed | (packed >> 4)) & 0x00FF00FF00FF00FF;
    packed = (packed | (packed >> 8)) & 0x0000FFFF0000FFFF;
    return static_cast<Basins>(packed | (packed >> 16));
#endif
  }

  constexpr Cards operator&(Cards other) const { return {bits & other.bits}; }
  constexpr bool operator==(const Cards&) const = default;
};

}  // namespace lowlands::rising_tide
