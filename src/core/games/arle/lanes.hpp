// Comparisons of sixteen bytes at once, each giving a bit for every byte.
#pragma once

#include <cstring>

#include "lowlands/base/lanes.hpp"

namespace lowlands::arle {

using Lanes = u8 __attribute__((vector_size(16)));

inline Lanes load_lanes(const u8* bytes) {
  Lanes lanes;
  std::memcpy(&lanes, bytes, sizeof lanes);
  return lanes;
}

inline u32 nonzero(const u8* bytes) { return lane_signs(load_lanes(bytes) != 0); }

inline u32 differing(const u8* left, const u8* right) {
  return lane_signs(load_lanes(left) != load_lanes(right));
}

}  // namespace lowlands::arle
