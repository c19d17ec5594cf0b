// A pile of resource cards, or a cost.
#pragma once

#include "lowlands/base/bits.hpp"

namespace lowlands::tiefland {

// Wood, clay and stone are resources 0, 1 and 2.
inline constexpr int kResources = 3;

// Three bits as three bytes.
constexpr u32 spread_three(u32 bits) { return (bits * 0x4081) & 0x010101; }

// A byte for each resource and then one for their total, each below 128, so that one addition
// moves any number of cards. A pile that a view hides keeps only its total.
struct Cards {
  static constexpr u32 kKinds = 0x00FFFFFF;

  u32 bytes = 0;

  static constexpr Cards of(int resource, int count = 1) {
    return {((1U << (8 * resource)) | 1U << 24) * static_cast<u32>(count)};
  }
  static constexpr Cards face_down(int count) { return {static_cast<u32>(count) << 24}; }

  constexpr int operator[](int resource) const { return bytes >> (8 * resource) & 255; }
  constexpr int total() const { return static_cast<int>(bytes >> 24); }
  constexpr bool empty() const { return bytes == 0; }

  // A bit for each resource of which there are at least `count`.
  constexpr u32 kinds(int count = 1) const {
    const u32 enough = (bytes + static_cast<u32>(128 - count) * 0x010101) & 0x808080;
    return (enough * 0x4081) >> 21 & 7;
  }
  // The resource of the card at this place, with the pile sorted.
  constexpr int nth(int place) const {
    return static_cast<int>(place >= (*this)[0]) +
           static_cast<int>(place >= (*this)[0] + (*this)[1]);
  }
  // Subtracts as far as each resource goes.
  constexpr Cards without(Cards other) const {
    const u32 difference = (bytes | 0x808080) - other.bytes;
    const u32 left = difference & (difference >> 7 & 0x010101) * 0x7F;
    return {left | ((left * 0x01010100) & ~kKinds)};
  }

  constexpr Cards operator+(Cards other) const { return {bytes + other.bytes}; }
  constexpr Cards operator-(Cards other) const { return {bytes - other.bytes}; }
  constexpr void operator+=(Cards other) { bytes += other.bytes; }
  constexpr void operator-=(Cards other) { bytes -= other.bytes; }
  constexpr bool operator==(const Cards&) const = default;
};

}  // namespace lowlands::tiefland
