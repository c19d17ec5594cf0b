// Sixteen signed bytes at a time, in the compilers' portable vector notation.
#pragma once

#include <array>
#include <cstring>

#include "lowlands/base/lanes.hpp"

namespace lowlands::tiefland {

using Lanes = i8 __attribute__((vector_size(16)));
inline constexpr int kLanes = 16;
// A vector in a table.
struct alignas(kLanes) LaneRow : std::array<i8, kLanes> {};

inline Lanes load_lanes(const void* bytes) {
  Lanes lanes;
  std::memcpy(&lanes, bytes, sizeof lanes);
  return lanes;
}
inline Lanes load_lanes(const LaneRow& row) { return load_lanes(row.data()); }
inline void store_lanes(void* bytes, Lanes lanes) { std::memcpy(bytes, &lanes, sizeof lanes); }

inline Lanes every_lane(int value) { return Lanes{} + static_cast<i8>(value); }
inline Lanes lane_min(Lanes left, Lanes right) { return left < right ? left : right; }

// Lane i is true if bit i is set.
inline Lanes lane_bits(u64 bits) {
  using Words = u32 __attribute__((vector_size(16)));
  constexpr Lanes kBit{1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128};
  const auto bytes = std::bit_cast<Lanes>(Words{static_cast<u32>(bits)});
  return (__builtin_shufflevector(bytes, bytes, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1) &
          kBit) == kBit;
}

}  // namespace lowlands::tiefland
