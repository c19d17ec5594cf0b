// What the compilers' portable vector notation lacks, for vectors of sixteen bytes.
#pragma once

#include <array>
#include <bit>

#include "lowlands/base/bits.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace lowlands {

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

}  // namespace lowlands
