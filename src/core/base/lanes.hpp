// Sixteen bytes at a time, in the compilers' portable vector notation.
#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "lowlands/base/bits.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace lowlands {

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

// Bit i is set if lane i has its top bit, which is how a comparison says true.
inline u32 lane_signs(auto lanes) {
#ifdef __SSE2__
  return static_cast<u32>(_mm_movemask_epi8(std::bit_cast<__m128i>(lanes)));
#else
  const auto halves = std::bit_cast<std::array<u64, 2> >(lanes);
  const auto gather = [](u64 half) { return ((half >> 7 & kByteOnes) * 0x0102040810204080) >> 56; };
  return static_cast<u32>(gather(halves[0]) | gather(halves[1]) << 8);
#endif
}

// Bit i is set if byte i of the sixteen is not zero, or differs.
inline u32 nonzero(const u8* bytes) { return lane_signs(load_lanes(bytes) != 0); }
inline u32 differing(const u8* left, const u8* right) {
  return lane_signs(load_lanes(left) != load_lanes(right));
}

// Counts go up to 255, so they are added and ordered without a sign.
using CountLanes = u8 __attribute__((vector_size(16)));
inline CountLanes load_counts(const u8* bytes) {
  return std::bit_cast<CountLanes>(load_lanes(bytes));
}

}  // namespace lowlands
