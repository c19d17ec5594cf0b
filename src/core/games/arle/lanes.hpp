// Comparisons of sixteen bytes at once, each giving a bit for every byte.
#pragma once

#include <cstring>

#include "lowlands/base/bits.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace lowlands::arle {

using Lanes = u8 __attribute__((vector_size(16)));

inline Lanes load_lanes(const u8* bytes) {
  Lanes lanes;
  std::memcpy(&lanes, bytes, sizeof lanes);
  return lanes;
}

// Of the result of a comparison.
inline u32 lane_bits(auto flags) {
#ifdef __SSE2__
  return _mm_movemask_epi8(std::bit_cast<__m128i>(flags));
#else
  const auto gather = [](u64 word) { return ((word & kByteOnes) * 0x0102040810204080) >> 56; };
  const auto words = std::bit_cast<std::array<u64, 2> >(flags);
  return static_cast<u32>(gather(words[0]) | gather(words[1]) << 8);
#endif
}

inline u32 nonzero(const u8* bytes) { return lane_bits(load_lanes(bytes) != 0); }

inline u32 differing(const u8* left, const u8* right) {
  return lane_bits(load_lanes(left) != load_lanes(right));
}

}  // namespace lowlands::arle
