// The sizes of Rising Tide, and the bitboards of its map: spaces, dike locations and cubes.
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

}  // namespace lowlands::rising_tide
