// Comparisons of sixteen bytes at once, each giving a bit for every byte.
#pragma once

#include "lowlands/base/lanes.hpp"

namespace lowlands::arle {

// Counts go up to 255, so they are added and ordered without a sign.
using CountLanes = u8 __attribute__((vector_size(16)));
inline CountLanes load_counts(const u8* bytes) {
  return std::bit_cast<CountLanes>(load_lanes(bytes));
}

inline u32 nonzero(const u8* bytes) { return lane_signs(load_lanes(bytes) != 0); }

inline u32 differing(const u8* left, const u8* right) {
  return lane_signs(load_lanes(left) != load_lanes(right));
}

}  // namespace lowlands::arle
